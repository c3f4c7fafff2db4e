#include <fmt/format.h>

#include "core/base/rotation.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

Ball ball_after(std::string_view settings, std::string_view ball, double time) {
  return run(fmt::format(R"({{{}, "balls": [{}]}})", settings, ball), time).scene.balls[0];
}

constexpr std::string_view kOpen = R"("box": {"walls": "none"})";

TEST(Forces, GlobalGravityIgnoresTheTurnOfTheBoxAndLocalFollowsIt) {
  const std::string turned =
      R"("box": {"rotation": [0, 0, 90]}, "forces": [{"type": "gravity", "strength": 10, "frame": ")";
  EXPECT_TRUE(near(ball_after(turned + "global\"}]", "{}", 0.2).position, {-0.2, 0, 0}));
  EXPECT_TRUE(near(ball_after(turned + "local\"}]", "{}", 0.2).position, {0, -0.2, 0}));
}

TEST(Forces, DragSlowsExponentiallyAndNeverReverses) {
  const Frame end = run(R"({"forces": [{"type": "drag"}], "balls": [{"velocity": [1, 0, 0]}]})", 1);
  EXPECT_NEAR(end.scene.balls[0].position.x, 2 * (1 - std::exp(-0.5)), 1e-5);
  EXPECT_NEAR(end.tally.dissipated, (1 - std::exp(-1.0)) / 2, 1e-12);
  EXPECT_NEAR(ball_after(R"("forces": [{"type": "drag", "strength": 10000}])",
                         R"({"velocity": [1, 0, 0]})", 1)
                  .position.x,
              1e-4, 1e-5);
}

TEST(Forces, AnOrbitStaysOnItsCircleAtAnyStep) {
  const auto miss = [](double step) {
    const std::string well = fmt::format(
        R"({}, "time_step": {}, "forces": [{{"type": "well", "softening": 0}}])", kOpen, step);
    return distance(
        ball_after(well, R"({"position": [0.5, 0, 0], "velocity": [0, 1.4142135623731, 0]})",
                   10.5 * kPi / std::sqrt(2.0))
            .position,
        Vec3(-0.5, 0, 0));
  };
  for (const double step : {0.004, 1.0 / 120, 0.5}) EXPECT_LT(miss(step), 1e-7);
}

TEST(Forces, AWellIsCalmAtItsCentreEndsAtItsRangeAndCancelsASource) {
  EXPECT_EQ(ball_after(R"("forces": [{"type": "well", "softening": 0}])", "{}", 1).position,
            Vec3(0));
  EXPECT_EQ(
      ball_after(R"("forces": [{"type": "well", "range": 0.2}])", R"({"position": [0.5, 0, 0]})", 1)
          .position,
      Vec3(0.5, 0, 0));
  EXPECT_TRUE(near(ball_after(R"("forces": [{"type": "well"}, {"type": "source"}])",
                              R"({"position": [0.3, 0, 0], "velocity": [0.1, 0, 0]})", 1)
                       .position,
                   {0.4, 0, 0}));
}

TEST(Forces, AFallThroughAnUnsoftenedWellStopsTheRun) {
  for (const double distance : {0.1, 0.37, 0.5, 0.9})
    for (const double strength : {0.1, 1.0, 30.0})
      EXPECT_THROW(
          run(fmt::format(
                  R"({{"forces": [{{"type": "well", "strength": {}}}], "balls": [{{"position": [{}, 0, 0]}}]}})",
                  strength, distance),
              4),
          RunError);
}

TEST(Forces, AnObjectsOwnForceMovesOnlyIt) {
  const Frame end = run(
      R"({"balls": [{"position": [-0.5, 0, 0], "forces": [{"type": "gravity", "strength": 10}]}, {}]})",
      0.2);
  EXPECT_TRUE(near(end.scene.balls[0].position, {-0.5, -0.2, 0}));
  EXPECT_EQ(end.scene.balls[1].position, Vec3(0));
}

TEST(Forces, AFlyByOfAPlanetIsDeflectedAlongItsHyperbola) {
  const Vec3 from(-400, 1, 0);
  const Ball end = ball_after(
      kOpen,
      R"({"position": [-400, 1, 0], "velocity": [2, 0, 0]}, {"locked": true, "forces": [{"type": "planet", "strength": 3, "softening": 0}]})",
      400);
  const double eccentricity = std::sqrt(1 + 2 * (2 - 3 / length(from)) * squared(2 * from.y) / 9);
  EXPECT_NEAR(std::atan2(-end.velocity.y, end.velocity.x), 2 * std::asin(1 / eccentricity), 1e-3);
}

TEST(Forces, APlanetAndATractorBeamArePulledBack) {
  for (const char* force : {R"({"type": "planet"})", R"({"type": "tractor", "target": 1})"}) {
    const Frame end = run(
        fmt::format(
            R"({{{}, "balls": [{{"mass": 4, "forces": [{}]}}, {{"position": [1, 0, 0], "velocity": [0, 1, 0]}}]}})",
            kOpen, force),
        10);
    EXPECT_TRUE(near(end.totals.momentum, {0, 1, 0}));
    EXPECT_NEAR(end.totals.energy(), end.at_start.energy(), 1e-3);
    EXPECT_LT(distance(end.scene.balls[0].position, end.scene.balls[1].position), 1.01);
  }
  EXPECT_TRUE(near(
      ball_after(
          kOpen,
          R"({"position": [2, 0, 0]}, {"locked": true, "forces": [{"type": "tractor", "target": 0, "strength": 2}]})",
          1)
          .position,
      {1, 0, 0}));
}

TEST(Forces, OffCentreThrustGivesTheClosedFormSpin) {
  const Frame end = run(
      R"({"box": {"walls": "none"}, "bodies": [{"shape": {"type": "box", "width": 1, "height": 2, "depth": 1}, "mass": 3, "tumbles": true,
      "forces": [{"type": "thrust", "strength": 2, "offset": [0.25, -1, 0]}]}]})",
      1.5);
  const double angular_acceleration = 0.25 * 2 / (5.0 / 12);
  EXPECT_TRUE(near(end.scene.bodies[0].spin * kDegree, {0, 0, angular_acceleration * 1.5}));
  EXPECT_NEAR(end.scene.bodies[0].rotation.z * kDegree, angular_acceleration * 1.5 * 1.5 / 2, 1e-9);
  EXPECT_NEAR(end.tally.input / end.totals.kinetic, 1, 1e-3);
}

TEST(Forces, ABadOneIsRefusedByName) {
  EXPECT_TRUE(mentions(error_of(R"({"forces": [{"type": "planet"}]})"), {"/forces/0", "carry"}));
  EXPECT_TRUE(mentions(error_of(R"({"balls": [{"forces": [{"type": "tractor", "target": 0}]}]})"),
                       {"/balls/0/forces/0/target"}));
  EXPECT_TRUE(
      mentions(error_of(R"({"planes": [{"normal": [0, 0, 0]}]})"), {"/planes/0/normal", "zero"}));
}

TEST(Planes, TurnABallUnderEitherSolver) {
  for (const std::string solver : {R"("solver": "events")", R"("solver": "steps")"}) {
    EXPECT_TRUE(
        near(ball_after(solver + R"(, "planes": [{"point": [0.5, 0, 0], "normal": [-1, 1, 0]}])",
                        R"({"velocity": [1, 0, 0]})", 0.6)
                 .velocity,
             {0, 1, 0}));
    const std::string finite =
        solver + R"(, "planes": [{"normal": [1, 0, 0], "size": [0.4, 0.4]}])";
    const auto from = [&](double y, double z) {
      return ball_after(
          finite, fmt::format(R"({{"position": [-0.5, {}, {}], "velocity": [1, 0, 0]}})", y, z),
          0.7);
    };
    EXPECT_TRUE(near(from(0, 0).position, {-0.3, 0, 0}));
    EXPECT_TRUE(near(from(0.6, 0).position, {0.2, 0.6, 0}));
    EXPECT_TRUE(near(from(0.23, 0).velocity, {-0.28, 0.96, 0}, 1e-7)) << "the rim";
    EXPECT_TRUE(near(from(0.218, 0.224).velocity, {-0.28, 0.576, 0.768}, 1e-7)) << "a corner";
  }
}

TEST(Steps, BallsOfUnequalMassObeyTheImpactLaw) {
  const Frame end = run(
      R"({"solver": "steps", "balls": [{"position": [-0.5, 0, 0], "velocity": [1, 0, 0], "radius": 0.2, "mass": 9}, {}]})",
      0.5);
  EXPECT_TRUE(near(end.scene.balls[0].velocity, {0.8, 0, 0}));
  EXPECT_TRUE(near(end.scene.balls[1].position, {0.45, 0, 0}));
}

TEST(Steps, AgreeWithEventsOnAGas) {
  for (const char* settings : {R"("contact": {"rule": "mirror"})",
                               R"("box": {"walls": "wrap"}, "contact": {"restitution": 0.8})",
                               R"("forces": [{"type": "gravity"}])"}) {
    const auto by = [&](const char* solver) {
      return run(
          fmt::format(
              R"({{{}, "solver": "{}", "make": [{{"type": "gas", "count": 100, "radius": 0.07}}]}})",
              settings, solver),
          0.8);
    };
    const Frame events = by("events");
    const Frame steps = by("steps");
    EXPECT_EQ(steps.tally.pair_impacts, events.tally.pair_impacts) << settings;
    for (std::size_t i = 0; i < 100; ++i)
      ASSERT_TRUE(near(steps.scene.balls[i].position, events.scene.balls[i].position, 1e-6))
          << settings;
  }
}

TEST(Steps, ABallBouncesLowerAndComesToRest) {
  const std::string settings =
      R"("contact": {"restitution": 0.5}, "forces": [{"type": "gravity", "strength": 9.81}])";
  EXPECT_TRUE(near(
      ball_after(settings, R"({"position": [0, 0.05, 0]})", 1.5 * std::sqrt(2 / 9.81)).position,
      {0, -0.7, 0}));
  EXPECT_TRUE(
      near(ball_after(settings, R"({"position": [0, 0.05, 0]})", 3).position, {0, -0.95, 0}));
}

TEST(Steps, ASlidingBallRollsOnAtFiveSeventhsOfItsSpeed) {
  const Ball end = ball_after(
      R"("box": {"size": [40, 2, 2]}, "contact": {"restitution": 0, "friction": 0.3}, "forces": [{"type": "gravity"}])",
      R"({"position": [0, -0.95, 0], "velocity": [1.4, 0, 0]})", 2);
  EXPECT_TRUE(near(end.velocity, {1, 0, 0}, 1e-6));
  EXPECT_NEAR(end.spin.z * kDegree, -20, 1e-4);
}

TEST(Steps, TakeOverFromEventsWithoutAJumpWhenABallRests) {
  const std::string flying = R"({"position": [0.5, 0.3, 0.5], "velocity": [0, 0, 0.7]})";
  const std::string gravity = R"("forces": [{"type": "gravity"}])";
  const Frame end =
      run(fmt::format(
              R"({{{}, "balls": [{}, {{"position": [0, -0.95, 0], "velocity": [-0.2, 0, 0]}}]}})",
              gravity, flying),
          3);
  EXPECT_EQ(end.solver, SolverKind::Steps);
  EXPECT_TRUE(near(end.scene.balls[0].position, ball_after(gravity, flying, 3).position));
  EXPECT_TRUE(near(end.scene.balls[1].position, {-0.6, -0.95, 0}));
}

TEST(Steps, AnEditHandsOverBothWaysWithoutAJump) {
  const std::string gas =
      R"({"forces": [{"type": "gravity"}], "make": [{"type": "gas", "count": 20}]})";
  const auto bench = bench_with(gas);
  for (const auto& [time, solver] :
       {std::pair(0.31, SolverChoice::Steps), {0.62, SolverChoice::Events}}) {
    bench->document().seek(time);
    bench->edit({"Solver", {Edit::set("/solver", solver)}});
  }
  bench->document().seek(1);
  for (std::size_t i = 0; i < 20; ++i)
    EXPECT_TRUE(near(bench->scene().balls[i].position, run(gas, 1).scene.balls[i].position));
}

TEST(Steps, APileSettlesSleepsAndPoursWhenTheBoxTurns) {
  const auto bench = bench_with(
      R"({"lab": "forces", "contact": {"restitution": 0.5, "friction": 0.3}, "forces": [{"type": "gravity"}, {"type": "drag"}],
      "make": [{"type": "gas", "count": 400, "radius": 0.08}]})");
  bench->document().seek(12);
  EXPECT_LT(worst_overlap(bench->scene()), 0.05);
  EXPECT_LT(worst_outside(bench->scene()), 1e-9);
  EXPECT_LT(top_speed(bench->scene()), 0.05);
  bench->document().seek(25);
  EXPECT_EQ(bench->document().frame().sleepers, 400U);
  for (int i = 0; i < 18; ++i) press(*bench, "Left");
  bench->document().seek(29);
  EXPECT_TRUE(std::ranges::all_of(bench->scene().balls,
                                  [](const Ball& ball) { return ball.position.x < -0.2; }));
}

TEST(Steps, AHeavyBallDoesNotBounceOffALightOneThatItPins) {
  for (const double mass : {30, 1000}) {
    const std::string balls = fmt::format(
        R"("contact": {{"restitution": 0}}, "balls": [{{"position": [0, -0.9, 0], "radius": 0.1}}, {{"radius": 0.1, "mass": {}, "velocity": [0, -3, 0]}}])",
        mass);
    EXPECT_NEAR(
        run(R"({"forces": [{"type": "gravity"}], )" + balls + "}", 0.5).scene.balls[1].position.y,
        -0.7, 1e-3);
    EXPECT_LT(top_speed(run("{" + balls + "}", 0.5).scene), 0.1) << "nor under events";
  }
}

}  // namespace

}  // namespace carom
