#include <gtest/gtest.h>

#include <cmath>

#include "core/scene/material.hpp"
#include "core/sim/simulation.hpp"
#include "tests/support/mechanisms.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

TEST(Materials, APairTakesTheLesserStatedValueAndAnExceptionOverridesIt) {
  const MaterialTable table(
      run(R"({"contact": {"restitution": 0.1, "friction": 0.2, "exceptions": [{"ends": ["a", "c"], "friction": 2}]},
      "balls": [{"name": "a", "material": {"restitution": 0.9}}, {"position": [0.5, 0, 0], "material": {"restitution": 0.6, "static_friction": 0.1}},
                {"name": "c", "position": [0, 0.5, 0]}]})",
          0)
          .scene);
  EXPECT_EQ(table.between(0, 1).restitution, 0.6);
  EXPECT_EQ(table.between(0, 1).static_friction, 0.2);
  EXPECT_EQ(table.between(2, 0).restitution, 0.9);
  EXPECT_EQ(table.between(2, 0).friction, 2);
  EXPECT_EQ(table.against(2, SurfaceId::Walls).restitution, 0.1);
}

TEST(Materials, SteelBouncesBesideClayAndTheEventsSolverKeepsThem) {
  const Frame end = run(R"({"balls": [{"velocity": [1, 0, 0], "material": {"restitution": 0.9}},
      {"position": [0, 0.5, 0], "velocity": [1, 0, 0], "material": {"restitution": 0.2}}]})",
                        1.5);
  EXPECT_EQ(end.solver, SolverKind::Events);
  EXPECT_NEAR(end.scene.balls[0].velocity.x, -0.9, 1e-12);
  EXPECT_NEAR(end.scene.balls[1].velocity.x, -0.2, 1e-12);
}

TEST(Materials, StaticFrictionHoldsWhatKineticFrictionWouldLetSlide) {
  const auto speed = [](double push, double start) {
    return run(falling(fmt::format(
                   R"("contact": {{"friction": 0.3, "static_friction": 0.6}}, "planes": [{{}}],
        "bodies": [{{"position": [0, 0.25, 0], "velocity": [{}, 0, 0], "acceleration": [{}, 0, 0]}}])",
                   start, push * 9.8)),
               1)
        .scene.bodies[0]
        .velocity.x;
  };
  EXPECT_NEAR(speed(0.59, 0), 0, 1e-8);
  EXPECT_NEAR(speed(0.61, 0), 0.31 * 9.8, 1e-6);
  EXPECT_NEAR(speed(0.4, 1), 1 + 0.1 * 9.8, 1e-6);
}

TEST(Materials, RollingFrictionSlowsABallSteadilyAndThenHoldsIt) {
  const std::string scene = falling(
      fmt::format(R"("contact": {{"friction": 1, "rolling_friction": 0.07}}, "planes": [{{}}],
      "balls": [{{"radius": 0.1, "position": [0, 0.1, 0], "velocity": [1, 0, 0], "spin": [0, 0, {}]}}])",
                  -10 / kDegree));
  EXPECT_NEAR(run(scene, 1).scene.balls[0].velocity.x, 1 - 0.49, 1e-6);
  EXPECT_NEAR(run(scene, 4).scene.balls[0].position.x, 1 / (2 * 0.49), 1e-4);
}

TEST(Materials, RollingFrictionLetsBallsStandInAHeap) {
  const Frame end = run(
      falling(
          R"("contact": {"restitution": 0.1, "friction": 0.6, "rolling_friction": 0.3, "twisting_friction": 0.1}, "planes": [{}],
      "make": [{"type": "gas", "count": 250, "radius": 0.05, "size": [0.6, 2.4, 0.6], "centre": [0, 1.3, 0], "speed": 0}])"),
      2.5);
  EXPECT_GT(end.tally.heap_steps, 0);
  EXPECT_LT(end.totals.kinetic, 1e-4 * end.tally.dissipated);
  EXPECT_GT(std::ranges::max(end.scene.balls, {}, [](const Ball& ball) { return ball.position.y; })
                .position.y,
            0.2);
}

TEST(Materials, HotWallsBringAFlatGasToTheirTemperatureInBothSolvers) {
  for (const char* solver : {"events", "steps"}) {
    Simulation simulation(
        *draft_of(
             fmt::format(
                 R"({{"solver": "{}", "planar": true, "box": {{"material": {{"temperature": 2}}}},
        "make": [{{"type": "gas", "count": 100, "radius": 0.01, "mass": 1, "speed": 1}}]}})",
                 solver))
             .now);
    double sum = 0;
    for (int time = 11; time <= 30; ++time) {
      simulation.advance(time);
      sum += simulation.sample(time).totals.kinetic;
    }
    EXPECT_NEAR(sum / 20 / 100, 2, 0.25) << solver;
    const Frame end = simulation.sample(30);
    EXPECT_NEAR(end.energy_error(), 0, 1e-8) << solver;
    EXPECT_TRUE(std::ranges::all_of(end.scene.balls,
                                    [](const Ball& ball) { return ball.position.z == 0; }));
  }
}

TEST(Materials, APlanarBodyStaysAtItsDepthAndTurnsAboutZAlone) {
  const Frame end = run(
      falling(
          R"("planar": true, "contact": {"restitution": 0.5, "friction": 0.5}, "planes": [{"normal": [0.2, 1, 0.3]}],
      "bodies": [{"position": [0, 1, 0.2], "rotation": [20, 0, 30], "velocity": [0, 0, 1], "spin": [50, 0, 0], "tumbles": true}])"),
      1);
  EXPECT_GT(end.tally.wall_impacts, 0);
  EXPECT_EQ(end.scene.bodies[0].position.z, 0.2);
  EXPECT_NEAR(end.scene.bodies[0].rotation.x, 20, 1e-9);
}

TEST(Materials, ALockedBodyStandsAndAnExceptionLetsOneBallThrough) {
  const Scene end =
      run(R"({"contact": {"exceptions": [{"ends": ["ghost", "wall"], "collide": false}]}, "bodies": [{"name": "wall", "locked": true}],
      "balls": [{"name": "ghost", "position": [-0.8, 0.1, 0], "velocity": [1, 0, 0]}, {"position": [-0.8, -0.1, 0], "velocity": [1, 0, 0]}]})",
          1)
          .scene;
  EXPECT_EQ(end.bodies[0].position, Vec3(0));
  EXPECT_NEAR(end.balls[0].position.x, 0.2, 1e-12);
  EXPECT_NEAR(end.balls[1].position.x, -0.8, 1e-9);
}

}  // namespace
}  // namespace carom
