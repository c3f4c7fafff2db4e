// However a scene was reached, it moves exactly as the same scene does when it is loaded fresh.

#include <fmt/format.h>

#include "core/io/scene_files.hpp"
#include "core/reflect/json/writer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/names.hpp"
#include "core/sim/analysis/sweep.hpp"
#include "core/workbench/editing.hpp"
#include "tests/support/lessons.hpp"
#include "tests/support/property.hpp"

namespace carom {
namespace {

constexpr double kSecondsCompared = 0.25;

/// Its sliders reach shapes, a compound's parts, masses, joints, a recipe, a force and a material.
constexpr const char* kAllSliders = R"({"box": {"size": [6, 6, 6]},
  "parameters": [{"name": "w", "value": 0.5, "range": [0.3, 0.8]}, {"name": "k", "value": 20, "range": [5, 50]},
                 {"name": "n", "value": 3, "range": [1, 6]}, {"name": "half", "value": "=w/2"}],
  "measures": [{"name": "top", "formula": "bar.wz^2 + hoop.wz^2 + pair.wx^2", "take": "max"}, {"name": "heat", "formula": "dissipated"}],
  "contact": {"friction": "=w", "restitution": 0.4}, "forces": [{"type": "gravity"}, {"type": "drag", "quadratic": "=w/10"}],
  "balls": [{"name": "bob", "position": [-2, 1, 0], "radius": "=w/4", "mass": "=k/10"}],
  "bodies": [{"name": "bar", "shape": {"type": "box", "width": "=w", "height": 0.05, "depth": 0.05}, "position": ["=half", 2, 0]},
             {"name": "hoop", "shape": {"type": "cylinder", "radius": 0.3, "height": 0.1, "bore": "=w/4"},
              "position": [0, -2.7, 2], "rotation": [90, 0, 0], "velocity": [1, 0, 0]},
             {"name": "pair", "position": [2, -2.5, -2], "spin": [90, 20, 0], "shape": {"type": "compound", "parts": [
               {"shape": {"type": "box", "width": "=w"}}, {"shape": {"type": "capsule", "radius": "=w/5"}, "position": [0, 0, 0.3]}]}}],
  "joints": [{"type": "hinge", "ends": [null, "bar"], "point": [0, 2, 0]},
             {"type": "spring", "ends": [null, "bob"], "points": [[-2, 2, 0], null], "stiffness": "=k"}],
  "make": [{"type": "gas", "count": "=n", "radius": "=w/8", "size": [1, 1, 1]},
           {"type": "gas", "count": 3, "radius": 0.15, "size": [1, 1, 1]}]})";

template <class List>
const auto& any_of_these(const List& list) {
  return list[static_cast<std::size_t>(any::integer(0, static_cast<int>(list.size()) - 1))];
}

NamedNumber any_slider_value(const Scene& scene) {
  std::vector<Parameter> sliders(scene.parameters.begin(), scene.parameters.end());
  std::erase_if(sliders, [](const Parameter& each) { return !each.range; });
  const Parameter& slider = any_of_these(sliders);
  return {slider.name, any::number(slider.range->low, slider.range->high)};
}

void change_an_object(Workbench& bench) {
  const Scene scene = bench.scene();
  if (object_count(scene) == 0) return;
  const auto index =
      static_cast<std::size_t>(any::integer(0, static_cast<int>(object_count(scene)) - 1));
  const std::string object = object_pointer(scene, index);
  bench.document().selection.select(object_at(scene, index).id);
  switch (any::integer(0, 3)) {
    case 0:
      bench.edit({"Weigh", {Edit::set(object + "/mass", any::number(0.5, 3))}});
      break;
    case 1:
      bench.edit(
          {"Size",
           {Edit::set(object + (body_at(scene, index) != nullptr ? "/shape/height" : "/radius"),
                      any::number(0.05, 0.2))}});
      break;
    case 2: {
      Scene moved = selected_fragment(bench.document());
      edit_object(moved, 0).position += any::vector(0.3);
      bench.edit(motion_change(bench, moved, "Drag"));
      break;
    }
    default:
      delete_selection(bench);
  }
}

void do_anything(Workbench& bench) {
  Document& document = bench.document();
  Warnings unseen;
  switch (any::integer(0, 7)) {
    case 0:
    case 1:
      return move_slider(document, any_slider_value(document.scene()), unseen);
    case 2:
      return change_an_object(bench);
    case 3:
      return bench.run(bench.command(any::flag() ? "place-ball" : "place-gravity"));
    case 4:
      return document.undo_label() ? document.undo() : void();
    case 5:
      return document.redo_label() ? document.redo() : void();
    case 6:
      bench.tab().running = any::flag();
      return;
    default:
      return document.seek(any::number(0, 0.1));
  }
}

/// Every position, velocity and measure, to the bit.
std::string state_of(const Frame& frame) {
  std::string text;
  for (std::size_t i = 0; i < object_count(frame.scene); ++i)
    for (const Object& object = object_at(frame.scene, i);
         const Vec3& vector : {object.position, object.velocity, object.rotation, object.spin})
      text += fmt::format("{} {} {} ", vector.x, vector.y, vector.z);
  for (const auto& [name, value] : readings_of(frame)) text += fmt::format(" {}={}", name, value);
  return text;
}

void require_as_if_fresh(Document& document) {
  document.restart();
  const Frame fresh = run(scene_text(view_of(document.start_as_file())), kSecondsCompared);
  document.seek(kSecondsCompared);
  require(state_of(document.frame()) == state_of(fresh),
          "the same motion:\n" + state_of(document.frame()) + "\n" + state_of(fresh));
}

void require_sweep_as_if_fresh(Workbench& bench) {
  Document& document = bench.document();
  if (document.scene().measures.empty()) return;  // they went with what was deleted
  const NamedNumber slider = any_slider_value(document.scene());
  Sweep sweep(document.draft().start, {{slider.name, {slider.value}}}, kSecondsCompared);
  sweep.run();
  const SweepRow row = sweep.rows()[0];
  Warnings unseen;
  if (!bench.attempt([&] { move_slider(document, slider, unseen); }))
    return require(!row.failure.empty(), "the same refusal");
  const Frame fresh = run(scene_text(view_of(document.start_as_file())), kSecondsCompared);
  for (std::size_t i = 0; i < fresh.readings.size(); ++i)
    require(row.measures[i] == fresh.readings[i].value,
            fmt::format("the same measure in a sweep of {}: {} and {}", slider.name,
                        row.measures[i].value_or(0), fresh.readings[i].value.value_or(0)));
}

TEST(FreshScenes, SlidersEditsUndosAndSweepsLeaveNothingStale) {
  const std::vector<std::string> scenes{kAllSliders, kAllSliders, kAllSliders, "race",
                                        "carts",     "atwood",    "crank",     "incline",
                                        "pendulum",  "balance",   "coupled",   "terminal"};
  for_all(150, [&] {
    const auto bench = bench_with(any_of_these(scenes));
    for (int steps = any::integer(1, 10); steps > 0; --steps)
      bench->attempt([&] { do_anything(*bench); });
    require_as_if_fresh(bench->document());
    require_sweep_as_if_fresh(*bench);
  });
}

TEST(FreshScenes, SlidersGiveWhatTypingTheirValuesIntoTheFileDoes) {
  for_all(30, [] {
    const auto bench = bench_with(kAllSliders);
    Warnings unseen;
    SceneFile typed = read_scene(kAllSliders, unseen);
    for (int moves = any::integer(1, 5); moves > 0; --moves) {
      const NamedNumber slider = any_slider_value(typed);
      move_slider(bench->document(), slider, unseen);
      typed.parameters.edit()[parameter_index(typed, slider.name)].value = slider.value;
    }
    bench->document().seek(kSecondsCompared);
    const Frame fresh = run(scene_text(view_of(typed)), kSecondsCompared);
    require(state_of(bench->document().frame()) == state_of(fresh), "the same motion");
  });
}

}  // namespace
}  // namespace carom
