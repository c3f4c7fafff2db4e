#include <fmt/format.h>

#include "core/sim/ledger.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

constexpr std::string_view kRearEnd =
    R"("balls": [{"position": [-0.5, 0, 0], "velocity": [2, 0, 0]}, {"velocity": [1, 0, 0]}])";

TEST(Events, HeadOnBallsSwapVelocities) {
  const Frame end = run(
      R"({"balls": [{"position": [-0.5, 0, 0], "velocity": [1, 0, 0]}, {"position": [0.5, 0, 0], "velocity": [-1, 0, 0]}]})",
      1);
  EXPECT_TRUE(near(end.scene.balls[0].position, {-0.6, 0, 0}));
  EXPECT_EQ(end.tally.pair_impacts, 1U);
  EXPECT_EQ(end.solver, SolverKind::Events);
}

TEST(Events, TheImpulseRuleKeepsMomentum) {
  const Frame end = run(fmt::format("{{{}}}", kRearEnd), 0.5);
  EXPECT_TRUE(near(end.scene.balls[0].position, {0.4, 0, 0}));
  EXPECT_TRUE(near(end.scene.balls[1].velocity, {2, 0, 0}));
  EXPECT_TRUE(near(end.totals.momentum, {3, 0, 0}));
}

TEST(Events, TheMirrorRuleKeepsSpeedsButNotMomentum) {
  const Frame end = run(fmt::format(R"({{"contact": {{"rule": "mirror"}}, {}}})", kRearEnd), 0.5);
  EXPECT_TRUE(near(end.scene.balls[0].velocity, {-2, 0, 0}));
  EXPECT_TRUE(near(end.scene.balls[1].position, {0.3, 0, 0}));
  EXPECT_TRUE(near(end.tally.momentum_made, {-6, 0, 0}));
}

TEST(Events, AGlancingHitSendsEqualBallsOffAtRightAngles) {
  const Frame end = run(
      R"({"balls": [{"position": [-0.5, 0, 0], "velocity": [1, 0, 0]}, {"position": [0, 0.06, 0]}]})",
      0.6);
  EXPECT_TRUE(near(end.scene.balls[0].velocity, {0.36, -0.48, 0}));
  EXPECT_TRUE(near(end.scene.balls[1].velocity, {0.64, 0.48, 0}));
}

TEST(Events, AFastBallMissesNoWall) {
  const Frame end = run(R"({"balls": [{"velocity": [1000, 0, 0]}]})", 1);
  EXPECT_TRUE(near(end.scene.balls[0].position, {0.6, 0, 0}, 1e-8));
  EXPECT_EQ(end.tally.wall_impacts, 526U);
}

TEST(Events, ACornerIsThreeWallsAtOnce) {
  const Frame end = run(R"({"balls": [{"velocity": [1, 1, 1]}]})", 1.9);
  EXPECT_TRUE(near(end.scene.balls[0].position, Vec3(0)));
  EXPECT_TRUE(near(end.scene.balls[0].velocity, Vec3(-1)));
}

TEST(Events, AStalePredictionIsDropped) {
  const Frame end = run(R"({"balls": [{"position": [-0.3, -0.5, 0], "velocity": [0, 2, 0]},
      {"position": [-0.5, 0, 0], "velocity": [1, 0, 0]}, {"position": [0.3, 0, 0]}]})",
                        0.8);
  EXPECT_TRUE(near(end.scene.balls[1].velocity, {1, -2, 0}));
  EXPECT_EQ(end.scene.balls[2].velocity, Vec3(0));
  EXPECT_EQ(end.tally.pair_impacts, 1U);
}

TEST(Events, ACradleOfTouchingBallsPassesTheBlowAlong) {
  std::string balls = R"({"position": [-0.5, 0, 0], "velocity": [1, 0, 0], "radius": 0.0625})";
  for (int i = 0; i < 4; ++i)
    balls += fmt::format(R"(, {{"position": [{}, 0, 0], "radius": 0.0625}})", 0.125 * i);
  const Frame end = run(R"({"balls": [)" + balls + "]}", 0.5);
  EXPECT_TRUE(near(end.scene.balls[3].velocity, Vec3(0)));
  EXPECT_TRUE(near(end.scene.balls[4].position, {0.5, 0, 0}));
}

TEST(Events, BallsMeetAcrossAWrappingWall) {
  const Frame end = run(
      R"({"box": {"walls": "wrap"}, "balls": [{"position": [0.5, 0, 0], "velocity": [1, 0, 0]}, {"position": [-0.8, 0, 0]}]})",
      1);
  EXPECT_TRUE(near(end.scene.balls[0].position, {-0.9, 0, 0}));
  EXPECT_TRUE(near(end.scene.balls[1].position, {-0.4, 0, 0}));
}

TEST(Events, ABallIsBackAtItsApexAfterAThousandBounces) {
  const Frame end = run(
      R"({"forces": [{"type": "gravity", "strength": 9.81}], "balls": [{"position": [0, 0.05, 0]}]})",
      2000 * std::sqrt(2 / 9.81));
  EXPECT_TRUE(near(end.scene.balls[0].position, {0, 0.05, 0}));
  EXPECT_EQ(end.tally.wall_impacts, 1000U);
}

TEST(Events, AFallingBallGlancesOffALockedOne) {
  const Frame end = run(
      R"({"forces": [{"type": "gravity", "strength": 10}], "balls": [{"position": [0.06, 0.28, 0]}, {"locked": true}]})",
      0.25);
  EXPECT_TRUE(near(end.scene.balls[0].velocity,
                   {1.92, 0.56 - 0.5, 0}));  // it hits at 0.2 s, along (0.6, 0.8)
  EXPECT_EQ(end.scene.balls[1].position, Vec3(0));
}

TEST(Events, GalperinsBilliardCountsTheDigitsOfPi) {
  for (const auto& [mass, count] : {std::pair(1e2, 31U), {1e4, 314U}, {1e8, 31415U}}) {
    const Frame end =
        run(fmt::format(R"({{"box": {{"size": [40, 2, 2]}}, "balls": [{{"position": [-19, 0, 0]}},
        {{"position": [-18, 0, 0], "velocity": [-1, 0, 0], "mass": {}}}]}})",
                        mass),
            20);
    EXPECT_EQ(end.tally.pair_impacts + end.tally.wall_impacts, count);
  }
}

TEST(Events, ALongRunStaysClean) {
  const Frame end = run(R"({"make": [{"type": "gas", "count": 100}]})", 1000);
  EXPECT_NEAR(static_cast<double>(end.tally.pair_impacts), 44500, 6000);
  EXPECT_NEAR(end.totals.kinetic / end.at_start.kinetic, 1, 1e-11);
  EXPECT_LE(worst_overlap(end.scene), 1e-8);
  EXPECT_LE(worst_outside(end.scene), 1e-10);
}

Frame run_hard_spheres(double packing, double restitution) {
  return run(
      fmt::format(
          R"({{"box": {{"size": [{0}, {0}, {0}], "walls": "wrap"}}, "contact": {{"restitution": {1}}},
      "make": [{{"type": "gas", "count": 4000, "radius": 0.5, "speed": {2}}}]}})",
          std::cbrt(4000 * sphere_volume(0.5) / packing), restitution, std::sqrt(3.0)),
      50);
}

/// Collisions of one ball per second at unit temperature, from the Carnahan–Starling pressure.
double enskog_rate(double packing) {
  return 24 * packing * (1 - packing / 2) / std::pow(1 - packing, 3) / std::sqrt(kPi);
}

TEST(Events, AHardSphereGasCollidesAtEnskogsRate) {
  EXPECT_NEAR(static_cast<double>(run_hard_spheres(0.3, 1).tally.pair_impacts) /
                  (2000 * 50 * enskog_rate(0.3)),
              1, 0.01);
}

TEST(Events, AnInelasticGasCoolsByHaffsLaw) {
  const Frame end = run_hard_spheres(0.05, 0.95);
  EXPECT_NEAR(end.totals.kinetic / end.at_start.kinetic,
              1 / squared(1 + (1 - 0.95 * 0.95) * enskog_rate(0.05) * 50 / 6), 0.015);
  EXPECT_NEAR(end.energy_error(), 0, 1e-8);
}

TEST(Events, ADenseGasWithNoBounceDoesNotCollapse) {
  const Frame end = run(
      R"({"contact": {"restitution": 0}, "make": [{"type": "gas", "count": 200, "radius": 0.14}]})",
      20);
  EXPECT_LT(end.totals.kinetic, 0.01 * end.at_start.kinetic);
  EXPECT_LE(worst_overlap(end.scene), 1e-8);
}

TEST(Events, JammedBallsStopWithAReason) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "its twenty million events take minutes under sanitizers";
#endif
  EXPECT_THROW(
      run(R"({"balls": [{"radius": 0.5, "position": [-0.5, 0, 0], "velocity": [1, 0, 0]}, {"radius": 0.5, "position": [0.5, 0, 0]}]})",
          1),
      RunError);
}

TEST(Events, ADenseGasOnNeighbourListsAgreesWithTheStepsSolver) {
  for (const char* walls : {"solid", "wrap"}) {
    Scene scene =
        run(fmt::format(
                R"({{"box": {{"walls": "{}"}}, "make": [{{"type": "gas", "count": 500, "radius": 0.117}}]}})",
                walls),
            3)
            .scene;
    EXPECT_LT(std::max(worst_overlap(scene), worst_outside(scene)), 1e-9) << walls;
    const Frame events = run(opening_frame(scene), 0.1);
    scene.solver = SolverChoice::Steps;
    const Frame steps = run(opening_frame(scene), 0.1);
    EXPECT_GT(events.tally.pair_impacts, 500U);
    EXPECT_EQ(events.tally.pair_impacts, steps.tally.pair_impacts) << walls;
  }
}

}  // namespace

}  // namespace carom
