#include "core/lesson/progress.hpp"

#include <fmt/format.h>

#include <map>

#include "core/base/diagnostic.hpp"
#include "core/base/words.hpp"
#include "core/io/bundle.hpp"
#include "core/io/platform.hpp"
#include "core/scene/parameters.hpp"

namespace carom {
namespace {

int count_in(std::string_view text) {
  constexpr double kMost = 1e6;
  return static_cast<int>(std::clamp(parse_number(text).value_or(0), 0.0, kMost));
}

Attempts attempts_in(std::string_view text, const Question& question) {
  const std::size_t state = text.find_first_of("orc");
  if (state == std::string_view::npos) return {};
  Attempts attempts{count_in(text.substr(0, state)), static_cast<Attempts::State>(text[state]),
                    parse_number(text.substr(std::min(state + 2, text.size())))};
  if (attempts.state == Attempts::State::Open && attempts.tries >= question.tries)
    attempts.state = Attempts::State::Closed;
  return attempts;
}

std::string text_if_there(const FilePath& path) {
  try {
    return read_file(path);
  } catch (const InputError&) {
    return "";
  }
}

}  // namespace

LessonProgress LessonProgress::from_text(std::string_view text, const Lesson& lesson) {
  const auto take = [&] {
    const std::string_view part = text.substr(0, text.find(';'));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    return part;
  };
  LessonProgress progress{count_in(take())};
  for (const Question& question : lesson.questions)
    progress.questions.push_back(question.is_marked() ? attempts_in(take(), question) : Attempts());
  return progress;
}

std::string LessonProgress::text(const Lesson& lesson) const {
  std::string text = std::to_string(round);
  for (std::size_t i = 0; i < questions.size(); ++i) {
    if (!lesson.questions[i].is_marked()) continue;
    text += fmt::format(";{}{}", questions[i].tries, static_cast<char>(questions[i].state));
    if (questions[i].answer) text += fmt::format("={:.10g}", *questions[i].answer);
  }
  return text;
}

Score score_of(const Lesson& lesson, const LessonProgress& progress) {
  Score score;
  for (std::size_t i = 0; i < lesson.questions.size(); ++i) {
    if (!lesson.questions[i].is_marked()) continue;
    score.out_of += lesson.questions[i].points;
    if (progress.questions[i].state == Attempts::State::Right)
      score.points += lesson.questions[i].points;
    if (progress.questions[i].state == Attempts::State::Open) score.is_finished = false;
  }
  return score;
}

std::string progress_key(const Scene& start) {
  std::string facts = start.title;
  for (std::size_t i = 0; i < start.parameters.size(); ++i)
    if (const Parameter& each = start.parameters[i]; each.draw)
      facts += fmt::format("|{} {} {} {}", each.name, each.range->low, each.range->high,
                           each.step.value_or(0));
    else if (!is_derived(start, i))
      facts += fmt::format("|{} {}", each.name, each.value);
  for (const Measure& each : start.measures)
    facts += fmt::format("|{} {} {} {}", each.formula.text, static_cast<int>(each.take),
                         each.when.text, start.lesson->duration.value_or(0));
  for (const Question& each : start.lesson->questions)
    if (each.is_marked())
      facts += fmt::format("|{} {} {} {}", each.value.text, each.unit, each.choices.size(),
                           each.correct);
  return fmt::format("{:08x}", checksum_of(facts));
}

Student passing_student(std::string id) {
  const auto kept = std::make_shared<std::map<std::string, std::string>>();
  return {std::move(id), false, [kept](const std::string& key) { return (*kept)[key]; },
          [kept](const std::string& key, const std::string& progress) { (*kept)[key] = progress; }};
}

Student stored_student(const FilePath& folder) {
  if (folder.empty()) return passing_student(random_name());
  const FilePath place = folder / "homework";
  const auto load = [place](const std::string& key) {
    return text_if_there(place / (key + ".txt"));
  };
  const auto save = [place](const std::string& key, const std::string& text) {
    make_folders(place);
    write_file(place / (key + ".txt"), text);
  };
  std::string id(trimmed(load("student")));
  try {
    if (id.empty()) save("student", id = random_name());
  } catch (const RunError&) {
    return {id, false, load, save};  // the first answer will say that nothing can be kept
  }
  return {id, false, load, save};
}

}  // namespace carom
