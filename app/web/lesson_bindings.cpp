// What the student's view may call: `Lessons` in page/lesson/model.ts.

#include "app/web/bindings.hpp"
#include "app/web/student_view.hpp"
#include "core/lesson/typed_answer.hpp"
#include "core/reflect/pointer.hpp"
#include "core/workbench/shown_graph.hpp"
#include "core/workbench/sliders.hpp"

namespace carom {
namespace {

using emscripten::val;

/// The script may still be showing a lesson that has just gone. Returns why it was refused, if it
/// was.
template <auto Action, class... Arguments>
std::string in_lesson(Page& page, Arguments... arguments) {
  page.wake();
  try {
    if (page.bench().shows_lesson()) Action(page, arguments...);
  } catch (const Error& error) {
    return error.diagnostic().cause;
  }
  return "";
}

double typed_number(Page& page, Text typed, std::string_view unit) {
  const Language language = page.language();
  const std::vector<double> readings = read_answer(typed, unit, language.decimal_mark()).readings;
  if (readings.empty())
    throw InputError({}, Problem::Value,
                     language.say("That is not a number: {0}", printable(typed)));
  return readings[0];
}

void hand_in_number(Page& page, std::size_t question, Text typed) {
  page.bench().homework().answer(question, typed, page.language());
}

void hand_in_choice(Page& page, std::size_t question, std::size_t choice) {
  page.bench().homework().choose(question, choice);
}

const Parameter& slid_parameter(Page& page, std::size_t index) {
  if (std::ranges::count(slider_parameters(page.bench()), index) == 0)
    throw InputError({}, Problem::Unknown, "that slider has gone");
  return page.bench().scene().parameters[index];
}

void move_slider(Page& page, std::size_t index, double value, bool continues = false) {
  Workbench& bench = page.bench();
  if (value == bench.scene().parameters[index].value) return;
  Change change = slider_change(bench.scene(), index, value);
  change.continues = continues;
  if (bench.edit(std::move(change))) bench.start_unasked();
}

void drag_slider(Page& page, std::size_t index, double share, bool continues) {
  if (const std::optional<Interval> range = slid_parameter(page, index).range)
    move_slider(page, index, SliderScale{*range}.value_at(share), continues);
}

void step_slider(Page& page, std::size_t index, int steps) {
  if (const Parameter& parameter = slid_parameter(page, index); parameter.range)
    move_slider(page, index, SliderScale{*parameter.range}.stepped(parameter.value, steps));
}

void type_slider(Page& page, std::size_t index, Text typed) {
  move_slider(page, index, typed_number(page, typed, slid_parameter(page, index).unit));
}

void place_point(Page& page, std::size_t instrument, std::size_t point, int axis, Text typed) {
  const SharedList<Instrument>& all = page.bench().scene().instruments;
  if (instrument >= all.size() || point >= points_of(all[instrument]).size()) return;
  Vec3 place = points_of(all[instrument])[point];
  place[std::clamp(axis, 0, 2)] = typed_number(page, typed, "m");
  page.bench().edit(
      {"Move instrument",
       {Edit::set(fmt::format("/instruments/{}/points/{}", instrument, point), place)}});
}

void remove_instrument(Page& page, std::size_t index) {
  page.bench().edit({"Remove instrument", {Edit::remove(child_pointer("/instruments", index))}});
}

void press_stopwatch(Page& page) {
  if (std::optional<SceneStopwatch>& watch = page.bench().tab().stopwatch)
    watch->press(page.bench().scene().time);
}

void set_switch(Page& page, Text pointer, bool is_on) {
  page.bench().edit({"Change what is shown", {Edit::set(pointer, is_on)}});
}

void press_graph(Page& page, std::size_t index) {
  if (index < page.bench().scene().graphs.size()) act_on_graph(page.bench(), index);
}

void use_graph_tool(Page& page, int tool, std::size_t index) {
  if (index < page.bench().scene().graphs.size())
    page.shell().use_graph_tool(static_cast<GraphTool>(tool), index);
}

val command_model(Page& page, Text id) {
  const Command& command = page.bench().command(id);
  val model = val::object();
  model.set("label", page.language().translated(command.label));
  model.set("isEnabled", page.bench().is_enabled(command));
  if (command.checked) model.set("isChecked", command.checked(page.bench()));
  return model;
}

/// A copy of its pixels, as RGBA.
val thumbnail(Page& page, std::size_t card, int width, int height) {
  const Picture picture = page.thumbnail(card, {width, height});
  return val::global("Uint8ClampedArray")
      .new_(emscripten::typed_memory_view(picture.bytes.size(), picture.bytes.data()));
}

void bind_words(const emscripten::class_<Page>& type) {
  type.function("lesson", lesson_model)
      .function("graph", graph_model)
      .function("cards", card_models)
      .function("thumbnail", thumbnail)
      .function("command", command_model)
      .function(
          "say", +[](Page& page, Text english) { return page.language().translated(english); })
      .function(
          "language", +[](Page& page) { return page.language().code(); })
      .function(
          "isRightToLeft", +[](Page& page) { return page.language().is_right_to_left(); })
      .function(
          "isLight", +[](Page& page) { return page.preferences().light_theme; });
}

}  // namespace

void bind_lessons(const emscripten::class_<Page>& type) {
  using Index = std::size_t;
  bind_words(type);
  type.function("answer", in_lesson<hand_in_number, Index, Text>)
      .function("chooseAnswer", in_lesson<hand_in_choice, Index, Index>)
      .function("dragSlider", in_lesson<drag_slider, Index, double, bool>)
      .function("stepSlider", in_lesson<step_slider, Index, int>)
      .function("typeSlider", in_lesson<type_slider, Index, Text>)
      .function("placePoint", in_lesson<place_point, Index, Index, int, Text>)
      .function("removeInstrument", in_lesson<remove_instrument, Index>)
      .function("pressStopwatch", in_lesson<press_stopwatch>)
      .function("setSwitch", in_lesson<set_switch, Text, bool>)
      .function("pressGraph", in_lesson<press_graph, Index>)
      .function("useGraphTool", in_lesson<use_graph_tool, int, Index>)
      .function("openCard", &Page::open_card_at)
      .function(
          "run",
          +[](Page& page, Text id) {
            page.bench().run(page.bench().command(id));
            page.wake();
          })
      .function(
          "newSandbox",
          +[](Page& page) {
            page.shell().new_sandbox();
            page.wake();
          })
      .function(
          "welcome", +[](Page& page) { page.shell().welcome(); })
      .function(
          "reduceMotion", +[](Page& page, bool reduces) {
            page.bench().reduces_motion = reduces;
            if (reduces) page.bench().tab().running = false;
          });
}

}  // namespace carom
