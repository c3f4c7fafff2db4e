#include "core/sim/analysis/forecast.hpp"

#include "core/sim/analysis/force_report.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

TEST(Forecasts, TheFirstInTheQueueIsWhatTheSolverDoesNext) {
  for (
      const char* scene :
      {"viewer",
       R"({"box": {"walls": "wrap"}, "make": [{"type": "gas", "count": 40, "radius": 0.15}]})",
       R"({"make": [{"type": "gas", "count": 600, "radius": [0.02, 0.06], "density": 9}]})",
       R"({"forces": [{"type": "gravity"}], "planes": [{"point": [0, -0.5, 0], "normal": [1, 2, 0], "size": [1, 1]}], "balls": [{"radius": 0.3, "locked": true}], "make": [{"type": "gas", "count": 20}]})"}) {
    const auto bench = bench_with(scene);
    for (int event = 0; event < 60; ++event) {
      const Prediction next = forecast_of(bench->document().frame()).queue.at(0);
      const double seconds = next.impact.time - bench->scene().time;
      if (next.quadratic) {
        EXPECT_NEAR(dot(*next.quadratic, Vec3(seconds * seconds, seconds, 1)), 0, 1e-9);
      }
      press(*bench, "F10");
      const Impact& done = bench->document().frame().impacts.back();
      ASSERT_NEAR(done.time, next.impact.time, 1e-9) << scene;
      EXPECT_TRUE(near(done.position, next.impact.position, 1e-8) ||
                  bench->scene().box.walls == Walls::Wrap);
      EXPECT_TRUE(near(done.a.id == next.impact.a.id ? done.a.after : done.b.after,
                       next.impact.a.after, 1e-7));
      EXPECT_EQ(forecast_of(bench->document().frame()).last.value().surface, next.surface);
    }
  }
}

TEST(Forecasts, ADroppedPredictionNamesWhatMadeItStale) {
  const auto bench = bench_with(
      R"({"balls": [{"position": [-0.3, 0, 0], "velocity": [1, 0, 0]}, {}, {"position": [0, 0.6, 0], "velocity": [0, -1, 0]}]})");
  const Forecast before = forecast_of(bench->document().frame());
  ASSERT_EQ(before.queue.size(), 2);
  EXPECT_TRUE(near(*before.queue[0].quadratic, {1, -0.6, 0.08}));
  EXPECT_EQ(before.queue[1].spoiler, 0U);
  press(*bench, "F10");
  const Forecast after = forecast_of(bench->document().frame());
  ASSERT_EQ(after.dropped.size(), 1);
  EXPECT_NEAR(after.dropped[0].impact.time, before.queue[1].impact.time, 1e-9);
  EXPECT_TRUE(mentions(parties_of(after.last.value(), bench->scene()), {"Ball 0", "Ball 1"}));
}

TEST(ForceReports, TheForcesOnARestingBallBalance) {
  const Frame frame = run(
      R"({"contact": {"restitution": 0}, "forces": [{"type": "gravity"}], "balls": [{"mass": 2}]})",
      1);
  const std::vector<NamedForce> forces = forces_on(frame, 0);
  ASSERT_EQ(forces.size(), 2);
  EXPECT_EQ(forces[0].name, "Weight");
  EXPECT_TRUE(near(forces[0].force, {0, -19.6, 0}));
  EXPECT_TRUE(near(forces[1].force, {0, 19.6, 0}, 1e-6));
}

}  // namespace

}  // namespace carom
