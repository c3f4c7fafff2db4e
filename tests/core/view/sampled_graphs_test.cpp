// Sections, bifurcation diagrams, spectra and bars, and graphs in a turning frame.

#include <set>

#include "core/sim/analysis/rest_frame.hpp"
#include "core/view/frame_camera.hpp"
#include "core/view/graphs.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

Chart chart_in(const Draft& draft, const Graph& graph) {
  const SweepRequest request = request_of(graph).value();
  Sweep sweep(draft.start, request.axes_in(draft.start), request.seconds, request.plan);
  sweep.run();
  return chart_of_runs(graph, *draft.now, sweep);
}

/// x = 0.3 cos 3t, and y = 0.1 cos 10t.
Chart lissajous(const std::string& graph) {
  const Draft draft = draft_of(
      R"({"balls": [{"name": "b", "position": [0.3, 0.1, 0]}], "forces": [{"type": "formula", "force": ["-9*x", "-100*y", "0"]}], "graphs": [)" +
      graph + "]}");
  return chart_in(draft, draft.start.graphs[0]);
}

TEST(SampledGraphs, ASpectrumGivesEachSinesFrequencyAndAmplitude) {
  const Chart chart = lissajous(R"({"type": "spectrum", "y": "b.x + b.y + 5", "seconds": 40})");
  ASSERT_EQ(chart.peaks.size(), 2);
  EXPECT_TRUE(near({chart.peaks[0], 0}, {3 / (2 * kPi), 0.3, 0}, 2e-5));
  EXPECT_TRUE(near({chart.peaks[1], 0}, {10 / (2 * kPi), 0.1, 0}, 2e-5));
}

TEST(SampledGraphs, KapitzasSpectrumHasTheSlowSwingAndTheShakingOnEitherSideOfItsRate) {
  const Draft draft = draft_of("kapitza");
  const std::vector<Vec2> peaks = chart_in(draft, draft.start.graphs[1]).peaks;
  ASSERT_EQ(peaks.size(), 3);
  EXPECT_NEAR((peaks[1].x + peaks[2].x) / 2, 180 / (2 * kPi), 1e-3);
  EXPECT_NEAR(std::abs(peaks[1].x - peaks[2].x) / 2, peaks[0].x, 1e-3);
}

TEST(SampledGraphs, ASectionIsTakenAtEvenTimesOrOnTheTrueCrossing) {
  const Chart even = lissajous(
      R"({"type": "section", "x": "t", "y": "b.x", "every": "pi/4", "from": 1, "seconds": 4})");
  ASSERT_EQ(even.xs.size(), 4);
  EXPECT_NEAR(even.series[0].values[3], 0.3 * std::cos(15 * kPi / 4), 1e-9);
  const Chart crossed =
      lissajous(R"({"type": "section", "x": "t", "y": "b.vy", "when": "b.y", "seconds": 4})");
  ASSERT_EQ(crossed.xs.size(), 6);
  EXPECT_NEAR(crossed.xs[5], (1.5 + 10) * kPi / 10, 1e-9);
  EXPECT_NEAR(crossed.series[0].values[5], 1, 1e-9);
}

// The thresholds are 1.0663 and 1.0793 (Taylor, Classical Mechanics, chapter 12).
TEST(SampledGraphs, TheDrivenPendulumDoublesItsPeriodTwice) {
  Draft draft = draft_of("driven");
  draft.start.parameters.edit()[0].range = {1.061, 1.081};
  BifurcationGraph graph;
  std::tie(graph.parameter, graph.y.text, graph.runs, graph.from, graph.seconds) =
      std::tuple("strength", "pin.spin", 3, 110, 120);
  const Chart chart = chart_in(draft, graph);
  std::map<double, std::set<double>> branches;
  for (std::size_t i = 0; i < chart.xs.size(); ++i)
    branches[chart.xs[i]].insert(std::round(chart.series[0].values[i]));
  EXPECT_EQ(branches[1.061].size(), 1);
  EXPECT_EQ(branches[1.071].size(), 2);
  EXPECT_EQ(branches[1.081].size(), 4);
}

TEST(SampledGraphs, BarsShowTheEnergyNow) {
  const auto bench = bench_with(
      R"({"forces": [{"type": "gravity"}], "balls": [{}], "graphs": [{"type": "bars"}]})");
  bench->document().seek(0.3);
  const Chart chart = chart_of(std::get<BarGraph>(bench->scene().graphs[0]),
                               bench->document().frame(), bench->document().history());
  EXPECT_EQ(chart.categories[0], "Kinetic");
  EXPECT_NEAR(chart.series[0].values[0], squared(9.8 * 0.3) / 2, 1e-9);
}

TEST(SampledGraphs, CurvesAreSampledBetweenSlowFrames) {
  const auto bench = bench_with(R"({"balls": [{}], "graphs": [{"type": "curves"}]})");
  for (int frame = 0; frame < 3; ++frame) bench->document().play(0.25);
  EXPECT_GT(bench->document().history().moments().size(), 29);
}

// A ball that rests at x = 1 is seen from a table that spins up from rest at 2 rad/s².
TEST(TurningFrames, GiveTheMotionAndTheForcesThatTheirObserverWouldFind) {
  const auto bench = bench_with(
      R"({"planar": true, "box": {"walls": "none"}, "look": {"frame": "body", "observer": "table"}, "balls": [{"name": "b", "position": [1, 0, 0]}],
    "bodies": [{"name": "table", "shape": {"type": "cylinder"}, "rotation": [90, 0, 0], "inertia": [1, 1, 1]}], "joints": [{"type": "hinge", "ends": [null, "table"], "torque": 2}],
    "graphs": [{"type": "curves", "relative": true, "x": "b.x", "curves": [{"y": "b.vy"}, {"y": "b.ax"}]}]})");
  Document& document = bench->document();
  document.seek(1);
  const Chart chart = chart_of(std::get<CurveGraph>(bench->scene().graphs[0]), document.frame(),
                               document.history(), nullptr);
  EXPECT_NEAR(chart.xs.back(), std::cos(1), 1e-9);  // cos t²
  EXPECT_NEAR(chart.series[0].values.back(), -2 * std::cos(1), 1e-9);
  EXPECT_NEAR(chart.series[1].values.back(), -2 * std::sin(1) - 4 * std::cos(1), 1e-6);
  const std::vector<NamedForce> forces =
      FictitiousForces(document.frame()).on(bench->scene().balls[0]);
  EXPECT_TRUE(near(forces[0].force, {-8, 0, 0}));
  EXPECT_TRUE(near(forces[1].force, {4, 0, 0}));
}

TEST(TurningFrames, CarryTheCameraRound) {
  const Scene scene = run(R"({"look": {"frame": "turning", "frame_spin": [0, 0, 90]}})", 1).scene;
  const Camera own{.eye = {1, 0, 4}, .target = {1, 0, 0}};
  const Camera world = in_world(own, scene);
  EXPECT_TRUE(near(world.eye, {0, 1, 4}));
  EXPECT_TRUE(near(basis_of(world).right, {0, 1, 0}));
  EXPECT_TRUE(near(basis_of(in_rest_frame(world, scene)).right, {1, 0, 0}));
}

}  // namespace
}  // namespace carom
