// Every lesson at both ends of every slider, and every sweep, against theory.

#include <fmt/format.h>

#include <thread>

#include "core/io/scene_files.hpp"
#include "core/sim/analysis/observable.hpp"
#include "core/workbench/sweep_job.hpp"
#include "tests/support/predictions.hpp"

namespace carom {
namespace {

Readings given_in(const Scene& scene, double seconds) {
  Readings given{{"t", seconds}};
  for (const Parameter& parameter : scene.parameters) given[parameter.name] = parameter.value;
  return given;
}

void expect_as_predicted(double found, double expected, double tolerance) {
  if (std::isnan(expected))
    EXPECT_TRUE(std::isnan(found)) << found;
  else
    EXPECT_NEAR(found, expected, tolerance);
}

/// A nudged figure of eight and a gyroscope that is dropped have no closed form, so they are held
/// to what they conserve.
bool leaves_the_theory(const NamedNumber& slider) {
  return (slider.name == "nudge" && slider.value > 0) ||
         (slider.name == "push" && slider.value < 1);
}

void expect_at_slider(const ExpectedMeasure& prediction, const NamedNumber& slider) {
  SCOPED_TRACE(fmt::format("{} of {} with {} = {}", prediction.measure, prediction.lesson,
                           slider.name, slider.value));
  const Frame end = lesson_at(prediction.lesson, {slider}, prediction.seconds);
  if (leaves_the_theory(slider)) {
    EXPECT_NEAR(end.energy_error(), 0, 1e-5);
    EXPECT_NEAR(end.tally.dissipated, 0, 1e-9);
    return;
  }
  const Readings readings = readings_of(end);
  expect_as_predicted(
      readings.contains(prediction.measure) ? readings.at(prediction.measure)
                                            : Observable(prediction.measure, end.scene, "")(end),
      prediction.value(given_in(end.scene, prediction.seconds)), prediction.tolerance);
}

/// A translation has the physics of its original, as their pinned hashes show.
std::vector<std::string> lesson_names() {
  std::vector<std::string> names;
  for (const std::string_view name : built_in_scene_names())
    if (const SceneFile scene = built_in_scene(name);
        scene.lesson && scene.lesson->language.empty())
      names.emplace_back(name);
  return names;
}

TEST(Sliders, EveryLessonAgreesWithTheoryAtBothEndsOfEverySlider) {
  const std::vector<ExpectedMeasure> all = predictions();
  for (const std::string& name : lesson_names())
    EXPECT_GT(std::ranges::count(all, name, &ExpectedMeasure::lesson), 0) << name;
  for (const ExpectedMeasure& prediction : all)
    for (const SceneFile lesson = built_in_scene(prediction.lesson);
         const Parameter& slider : lesson.parameters)
      if (slider.range && !slider.name.starts_with("your_"))  // which only a question reads
        for (const double end : {slider.range->low, slider.range->high})
          expect_at_slider(prediction, {slider.name, end});
}

/// The pendulum's curve is for small swings and the piston's for an ideal gas, and those lessons
/// are about the difference.
void expect_on_curve(const std::string& name, const SweepGraph& graph) {
  const std::vector<ExpectedMeasure> all = predictions();
  const auto prediction = std::ranges::find_if(all, [&](const ExpectedMeasure& each) {
    return each.lesson == name && each.measure == graph.measure;
  });
  ASSERT_NE(prediction, all.end()) << name;
  const auto bench = bench_with(name);
  const SweepJob job(graph, bench->document().draft().start, Runner::Mode::Threaded);
  while (job.is_running()) std::this_thread::sleep_for(std::chrono::milliseconds(2));
  const Sweep& sweep = job.sweep();
  const SharedList<Measure>& measures = sweep.start().measures;
  const auto column = std::ranges::find(measures, graph.measure, &Measure::name) - measures.begin();
  const std::vector<SweepRow> rows = sweep.rows();
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Constants values = sweep.values_of(i);
    SCOPED_TRACE(fmt::format("{} at {}", name, values[0].value));
    EXPECT_EQ(rows[i].failure + rows[i].warning, "");
    Readings given = given_in(with_parameters(sweep.start(), values), graph.seconds);
    const double found = rows[i].measures.at(column).value_or(std::nan(""));
    expect_as_predicted(found, prediction->value(given), prediction->tolerance);
    given["x"] = values[0].value;
    if (!graph.theory.text.empty() && name != "pendulum" && name != "piston")
      expect_as_predicted(found, by_formula(graph.theory.text)(given),
                          std::max(prediction->tolerance, 1e-4));
  }
}

TEST(Sliders, EverySweepLiesOnItsTheory) {
  int count = 0;
  for (const std::string& name : lesson_names())
    for (const SceneFile lesson = built_in_scene(name); const Graph& graph : lesson.graphs)
      if (const auto* sweep = std::get_if<SweepGraph>(&graph)) {
        expect_on_curve(name, *sweep);
        ++count;
      }
  EXPECT_GE(count, 20);
}

}  // namespace
}  // namespace carom
