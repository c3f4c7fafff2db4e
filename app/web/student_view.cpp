#include "app/web/student_view.hpp"

#include "core/export/charts.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/view/graphs.hpp"
#include "core/workbench/lesson_sheet.hpp"
#include "core/workbench/shown_graph.hpp"
#include "core/workbench/sliders.hpp"

namespace carom {
namespace {

using emscripten::val;

/// One field of an object.
struct Member {
  template <class Value>
  Member(const char* key, const Value& held) : name(key), value(held) {}

  const char* name;
  val value;
};

val object_of(std::initializer_list<Member> members) {
  val object = val::object();
  for (const Member& member : members) object.set(member.name, member.value);
  return object;
}

template <class Items, class Convert>
val array_of(const Items& items, const Convert& convert) {
  val array = val::array();
  for (const auto& item : items) array.call<void>("push", val(convert(item)));
  return array;
}

val prose_model(const Prose& prose) {
  return array_of(prose, [](const Span& span) {
    return object_of({{"text", span.text}, {"tex", span.tex}});
  });
}

val readouts_model(const std::vector<Readout>& readouts) {
  return array_of(readouts, [](const Readout& each) {
    return object_of({{"label", each.label}, {"value", each.value}});
  });
}

val table_model(const TextTable& table) {
  return array_of(
      table, [](const std::vector<std::string>& row) { return array_of(row, std::identity()); });
}

val question_model(const SheetQuestion& question) {
  constexpr std::array kMarks{"none", "right", "wrong", "refused"};
  return object_of(
      {{"isMarked", question.kind != QuestionKind::Unmarked},
       {"heading", question.heading},
       {"terms", question.terms},
       {"text", prose_model(question.text)},
       {"choices", array_of(question.choices, prose_model)},
       {"unit", question.unit},
       {"isOpen", question.is_open},
       {"lastAnswer", question.last_answer},
       {"lastChoice", question.last_choice ? static_cast<int>(*question.last_choice) : -1},
       {"mark", std::string(kMarks.at(static_cast<std::size_t>(question.mark)))},
       {"verdict", question.verdict},
       {"hint", prose_model(question.hint)},
       {"explanation", prose_model(question.explanation)}});
}

val sliders_model(const Workbench& bench, const Language& language) {
  return array_of(slider_parameters(bench), [&](std::size_t index) {
    const Parameter& parameter = bench.scene().parameters[index];
    const bool slides = parameter.range && parameter.range->high > parameter.range->low;
    return object_of(
        {{"index", index},
         {"label", label_of(parameter)},
         {"number", exact_or_rounded(parameter.value, language)},
         {"unit", printable(parameter.unit)},
         {"share",
          slides ? val(SliderScale{*parameter.range}.share_of(parameter.value)) : val::null()}});
  });
}

std::string clock_text(double seconds, const Language& language) {
  return language.quantity(
      with_decimal_mark(fmt::format("{:.3f}", seconds), language.decimal_mark()), "s");
}

val clock_model(const Workbench& bench, const Language& language) {
  const Frame& frame = bench.document().frame();
  const auto [first, last] = timeline_range(bench);
  const bool has_result =
      !bench.tab().running && !bench.document().is_busy() && frame.scene.time > first;
  return object_of(
      {{"isRunning", bench.tab().running},
       {"time", frame.scene.time},
       {"text", clock_text(frame.scene.time, language)},
       {"first", first},
       {"last", last},
       {"speed", language.number(bench.tab().speed) + "×"},
       {"status", frame.fault                                    ? language.say("Cannot go on")
                  : frame.in_heaps + soft_count(frame.scene) > 0 ? language.say("Approximate")
                                                                 : ""},
       {"result", has_result ? result_of(frame, language) : ""}});
}

val instrument_model(const Instrument& instrument, const Scene& scene, const Language& language) {
  const bool is_ruler = std::holds_alternative<Ruler>(instrument);
  const double reading = std::visit([](const auto& kind) { return reading_of(kind); }, instrument);
  const auto coordinates = [&](const Vec3& point) {
    std::vector<std::string> numbers{language.number(point.x), language.number(point.y)};
    if (!scene.planar) numbers.push_back(language.number(point.z));
    return array_of(numbers, std::identity());
  };
  return object_of({{"label", is_ruler ? language.say("Ruler") : language.say("Protractor")},
                    {"reading", language.quantity(reading, is_ruler ? "m" : "°")},
                    {"points", array_of(points_of(instrument), coordinates)}});
}

val stopwatch_model(const Workbench& bench, const Language& language) {
  const std::optional<SceneStopwatch>& watch = bench.tab().stopwatch;
  if (!watch) return val::null();
  return object_of({{"reading", clock_text(watch->reading(bench.scene().time), language)},
                    {"isTiming", watch->is_timing()}});
}

val switches_model(const Scene& scene, const Language& language) {
  constexpr std::array kPointers{"/look/velocities",     "/look/accelerations", "/look/free_body",
                                 "/look/forces",         "/look/contacts",      "/look/trails",
                                 "/look/centre_of_mass", "/look/grid"};
  return array_of(kPointers, [&](const std::string& pointer) {
    const View value = *find_value(view_of(scene), pointer);
    return object_of({{"pointer", pointer},
                      {"label", language.translated(value.field->label)},
                      {"isOn", value.number() != 0}});
  });
}

val course_model(Page& page, const Language& language) {
  const std::optional<std::size_t> place = page.course().place_of(page.bench());
  const std::size_t count = page.course().cards().size();
  if (!place || count < 2) return val::null();
  return object_of({{"place", language.say("Lesson {0} of {1}", *place + 1, count)},
                    {"score", score_text(page.course().score_for(page.bench().student), language)},
                    {"next", (*place + 1) % count}});
}

}  // namespace

val lesson_model(Page& page) {
  const Workbench& bench = page.bench();
  if (!bench.shows_lesson()) return val::null();
  const Language language = bench.language();
  const LessonSheet sheet = sheet_of(bench, language);
  const Scene& scene = bench.scene();
  const Frame& frame = bench.document().frame();
  const bool has_results = !bench.hides_results();
  return object_of(
      {{"opening", fmt::format("{} {}", scene.lab, bench.tab().openings)},
       {"textLanguage", bench.homework().lesson().language},
       {"title", valid_utf8(scene.title)},
       {"paragraphs", array_of(sheet.paragraphs, prose_model)},
       {"givens", readouts_model(sheet.givens)},
       {"questions", array_of(sheet.questions, question_model)},
       {"score", sheet.score},
       {"advice", sheet.advice},
       {"course", course_model(page, language)},
       {"sliders", sliders_model(bench, language)},
       {"clock", clock_model(bench, language)},
       {"readouts",
        readouts_model(has_results ? readouts_of(frame, language) : std::vector<Readout>())},
       {"ledger",
        readouts_model(has_results ? ledger_of(frame, language) : std::vector<Readout>())},
       {"graphCount", has_results ? scene.graphs.size() : 0},
       {"summary", summary_of(scene, language)},
       {"objects", has_results ? table_model(table_of(scene, language)) : val::array()},
       {"switches", has_results ? switches_model(scene, language) : val::array()},
       {"instruments",
        array_of(scene.instruments,
                 [&](const Instrument& each) { return instrument_model(each, scene, language); })},
       {"stopwatch", stopwatch_model(bench, language)}});
}

val graph_model(Page& page, std::size_t index, double width, double height) {
  constexpr Color kDarkPanel{0.102, 0.114, 0.141};
  Workbench& bench = page.bench();
  if (index >= bench.scene().graphs.size() || bench.hides_results()) return val::null();
  const Language language = bench.language();
  const ShownGraph shown = shown_graph(bench, index, language);
  const bool is_drawn = shown.state != ShownGraph::State::NotRun;
  return object_of(
      {{"svg", is_drawn ? chart_svg(shown.chart, {width, height},
                                    page.preferences().light_theme ? kPaper : kDarkPanel)
                        : ""},
       {"summary", is_drawn ? summary_of(shown.chart, language) : shown.subject},
       {"table", is_drawn ? table_model(table_of(shown.chart, language)) : val::array()},
       {"action", shown.action},
       {"trouble", shown.trouble},
       {"canBeFitted", can_be_fitted(bench.scene(), index)}});
}

val card_models(Page& page) {
  const Language language = page.language();
  return array_of(page.cards(), [&](const Card& card) {
    const SceneFile& scene = card.scene;
    const bool is_begun =
        scene.lesson &&
        std::ranges::any_of(page.bench().student.progress_in(start_of(scene)).questions,
                            [](const Attempts& each) { return each.tries > 0; });
    return object_of(
        {{"title", scene.title.empty() ? language.say("Untitled") : valid_utf8(scene.title)},
         {"description", prose_model(typeset(scene.description, scene.parameters, language))},
         {"textLanguage", scene.lesson ? scene.lesson->language : ""},
         {"heading", language.translated(card.heading)},
         {"score", is_begun ? score_text(score_on(card, page.bench().student), language) : ""}});
  });
}

}  // namespace carom
