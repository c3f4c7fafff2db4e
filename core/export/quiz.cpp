#include "core/export/quiz.hpp"

#include <set>

#include "core/base/words.hpp"
#include "core/export/markup.hpp"
#include "core/io/bundle.hpp"
#include "core/io/picture_files.hpp"
#include "core/lesson/narration.hpp"
#include "core/lesson/typeset.hpp"
#include "core/scene/named_formulas.hpp"
#include "core/scene/prose.hpp"
#include "core/sim/analysis/observable.hpp"
#include "core/sim/forces/force_field.hpp"
#include "core/sim/ledger.hpp"
#include "core/sim/settle.hpp"
#include "core/view/framing.hpp"
#include "core/view/graphs.hpp"

namespace carom {
namespace {

constexpr Vec2 kQuizPicture{560, 350};

/// Course sites look in plain text for TeX and for tokens of their own. An invisible word joiner
/// after each sign that begins one keeps it plain.
std::string inert_html(std::string_view words) {
  std::string html;
  for (const char letter : xml_text(words)) {
    html += letter == '\n' ? "<br/>" : std::string(1, letter);
    if (letter == '$' || letter == '\\' || letter == '@' || letter == '`') html += "&#8288;";
  }
  return html;
}

std::string html_of(std::string_view text, const Scene& start, const Language& language) {
  std::string html;
  for (const Span& span : typeset(text, start.parameters, language))
    html += span.tex.empty() ? inert_html(span.text) : "\\(" + xml_text(span.tex) + "\\)";
  return html;
}

std::string paragraph_of(const std::string& html, const Language& language) {
  return html.empty()
             ? ""
             : fmt::format("<p{}>{}</p>", language.is_right_to_left() ? " dir=\"rtl\"" : "", html);
}

/// The values that an answer rests on and that no text states, since a quiz has no sliders.
std::string givens_for(const Question& question, const Scene& start, const Scene& opening,
                       const Language& language) {
  const std::string texts = start.description + " " + start.lesson->text + " " + question.text;
  const std::vector<std::string_view> stated = names_in_prose(texts);
  const std::vector<std::string> used = names_in(question.value.text);
  const bool needs_run =
      question.kind() == QuestionKind::Number &&
      !Observable(question.value.text, opening, "", answer_context(opening)).is_constant();
  std::string list;
  for (std::size_t i = 0; i < start.parameters.size(); ++i) {
    const Parameter& each = start.parameters[i];
    const bool matters = std::ranges::count(used, each.name) > 0 ||
                         ((each.draw || needs_run) && affects_run(start, each.name));
    if (matters && !is_derived(start, i) && std::ranges::count(stated, each.name) == 0)
      list += fmt::format("<li>{}: {}</li>", inert_html(label_of(each)),
                          inert_html(value_with_unit(each, language)));
  }
  const double gravity = length(uniform_gravity(opening));
  if (gravity > 0 && question.kind() == QuestionKind::Number &&
      std::ranges::count(start.parameters, gravity, &Parameter::value) == 0)
    list += fmt::format("<li>g: {}</li>", language.quantity(gravity, "m/s²"));
  const bool is_pictured = std::ranges::none_of(start.parameters, [&](const Parameter& each) {
    return each.draw && std::ranges::count(used, each.name) > 0 && !affects_run(start, each.name);
  });
  if (!is_pictured)
    list += fmt::format("<li>{}</li>", language.say("The picture is not drawn to these numbers."));
  return list.empty() ? "" : "<ul>" + list + "</ul>";
}

/// Different ones, for as long as there are any.
std::vector<Constants> draws_of_variants(const Scene& start, std::size_t count) {
  constexpr std::size_t kTriesForEach = 20;
  std::vector<Constants> draws;
  std::set<std::vector<double>> seen;
  for (std::size_t i = 0; draws.size() < count && i < kTriesForEach * count; ++i) {
    Constants drawn = draws_for(start, fmt::format("variant {}", i + 1));
    std::vector<double> values(drawn.size());
    std::ranges::transform(drawn, values.begin(), &NamedNumber::value);
    if (seen.insert(values).second) draws.push_back(std::move(drawn));
  }
  for (std::size_t i = 0; has_draws(start) && draws.size() < count; ++i) draws.push_back(draws[i]);
  return draws;
}

}  // namespace

QuizMaker::QuizMaker(std::vector<Scene> lessons, std::size_t variants, Painter paint,
                     Warnings& warnings)
    : lessons_(std::move(lessons)), paint_(std::move(paint)) {
  for (std::size_t i = 0; i < lessons_.size(); ++i) {
    const Scene& start = lessons_[i];
    const std::string title =
        start.title.empty() ? fmt::format("Lesson {}", i + 1) : printable(start.title, 150);
    if (!start.lesson || std::ranges::none_of(start.lesson->questions, &Question::is_marked))
      throw InputError(at_source(title), Problem::Conflict, "it has no marked question",
                       "give a question a value or choices");
    if (!has_draws(start) && variants > 1)
      warnings.push_back({at_source(title), Problem::Conflict,
                          "no parameter is drawn, so there is only one variant",
                          "give one \"draw\": true"});
    for (Constants& draws : draws_of_variants(start, variants))
      variants_.push_back({i, quiz_.groups.size(), std::move(draws)});
    const Language language(start.lesson->language);
    const bool is_taken = std::ranges::count(quiz_.groups, title, &QuizGroup::lesson) > 0;
    for (std::size_t number = 1; const Question& question : start.lesson->questions) {
      if (question.is_marked())
        quiz_.groups.push_back({is_taken ? fmt::format("{} ({})", title, i + 1) : title,
                                language.say("Question {0}", number), question, language});
      ++number;
    }
    quiz_.title += (i > 0 ? "; " : "") + title;
  }
}

double QuizMaker::advance() {
  if (done_ == variants_.size()) return 1;
  const Variant& variant = variants_[done_];
  if (!key_) key_.emplace(lessons_[variant.lesson], variant.draws);
  if (key_->advance()) {
    if (const std::optional<Diagnostic> gap = key_->gap())
      throw InputError(gap->within(quiz_.groups[variant.first_group].lesson));
    add_items(variant);
    key_.reset();
    ++done_;
  }
  return static_cast<double>(done_) / static_cast<double>(variants_.size());
}

// The start has no labels, which could give an answer away.
std::size_t QuizMaker::add_picture(const Scene& opening, const Language& language) {
  std::string png = png_bytes(
      paint_(opening_frame(opening), {.camera = placed_camera(opening, LabStyle().heading),
                                      .size = kQuizPicture,
                                      .background = {0.915, 0.93, 0.955},
                                      .is_annotated = false}));
  const auto same = std::ranges::find(quiz_.pictures, png, &QuizPicture::png);
  if (same != quiz_.pictures.end()) return same - quiz_.pictures.begin();
  quiz_.pictures.push_back(
      {fmt::format("carom-{:08x}.png", checksum_of(png)), png, summary_of(opening, language)});
  return quiz_.pictures.size() - 1;
}

void QuizMaker::add_items(const Variant& variant) {
  const Scene start = with_parameters(lessons_[variant.lesson], variant.draws);
  Warnings unseen;
  const Scene opening = prepare(start, unseen);
  const Language language(start.lesson->language);
  const auto html = [&](std::string_view text) { return html_of(text, start, language); };
  const std::size_t picture = add_picture(opening, language);
  std::size_t group = variant.first_group;
  for (std::size_t i = 0; i < start.lesson->questions.size(); ++i) {
    const Question& question = start.lesson->questions[i];
    if (!question.is_marked()) continue;
    QuizItem item{
        .explanation = html(question.answer), .solution = key_->solutions()[i], .picture = picture};
    item.text = paragraph_of(html(start.description), language) +
                paragraph_of(html(start.lesson->text), language) +
                givens_for(question, start, opening, language) +
                paragraph_of(html(question.text), language);
    for (const std::string& choice : question.choices) item.choices.push_back(html(choice));
    for (const Hint& hint : question.hints) item.hints.push_back(html(hint.text));
    quiz_.groups[group++].items.push_back(std::move(item));
  }
}

std::string request_for_number(const Language& language, const std::string& unit) {
  return paragraph_of(
      inert_html(unit.empty() ? language.say("Give only a number.")
                              : language.say("Give only a number, in {0}.", printable(unit))),
      language);
}

std::string item_html(const Quiz& quiz, const QuizItem& item, std::string_view picture_folder,
                      const std::string& request) {
  const QuizPicture& picture = quiz.pictures[item.picture];
  return fmt::format(R"(<p><img src="{}/{}" alt="{}" width="{}" height="{}"/></p>{}{})",
                     picture_folder, picture.name, inert_html(picture.description), kQuizPicture.x,
                     kQuizPicture.y, item.text, item.choices.empty() ? request : "");
}

}  // namespace carom
