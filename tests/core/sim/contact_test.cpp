#include <fmt/format.h>

#include "core/sim/simulation.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

/// Under a gravity of 10, with no walls.
std::string outdoors(double restitution, double friction, std::string_view rest) {
  return fmt::format(
      R"({{"box": {{"walls": "none"}}, "forces": [{{"type": "gravity", "strength": 10}}], "contact": {{"restitution": {}, "friction": {}}}, {}}})",
      restitution, friction, rest);
}

std::string block(const Vec3& at, std::string_view rest = R"("mass": 1)") {
  return fmt::format(
      R"({{"shape": {{"type": "box", "width": 0.2, "height": 0.2, "depth": 0.2}}, "tumbles": true, "position": [{}, {}, {}], {}}},)",
      at.x, at.y, at.z, rest);
}

TEST(Contact, ABoxSlidesOverSeams) {
  for (const double restitution : {0.0, 0.5, 1.0}) {
    const Frame end = run(
        outdoors(
            restitution, 0,
            fmt::format(
                R"("planes": [{{"size": [1, 1]}}, {{"point": [1, 0, 0], "size": [1, 1]}}, {{"point": [2, 0, 0], "size": [1, 1]}}], "bodies": [{}])",
                block({0, 0.1, 0}, R"("velocity": [2, 0, 0])"))),
        1);
    EXPECT_TRUE(near(end.scene.bodies[0].position, {2, 0.1, 0}, 1e-4)) << restitution;
  }
}

TEST(Contact, ABoxOnASlopeHoldsOrSlidesAtTheThreshold) {
  const Vec3 normal(0.6, 0.8, 0);
  for (const double friction : {0.751, 0.74}) {
    const Frame end =
        run(outdoors(0, friction,
                     fmt::format(R"("planes": [{{"normal": [3, 4, 0]}}], "bodies": [{}])",
                                 block(0.1 * normal, fmt::format(R"("rotation": [0, 0, {}])",
                                                                 -std::asin(0.6) / kDegree)))),
            4);
    EXPECT_NEAR(distance(end.scene.bodies[0].position, 0.1 * normal),
                std::max(6 - 8 * friction, 0.0) * 8, 1e-4);
  }
}

TEST(Contact, SlowBallsOnATableBounce) {
  const Frame end = run(
      outdoors(
          0.9, 0,
          R"("planes": [{}], "balls": [{"position": [-0.11, 0.05, 0], "velocity": [0.01, 0, 0]}, {"position": [0, 0.05, 0]}])"),
      2);
  EXPECT_TRUE(near(end.scene.balls[1].velocity, {0.0095, 0, 0}, 1e-7));
}

TEST(Contact, NothingSleepsThatWouldMove) {
  const Frame end =
      run(outdoors(
              0, 0,
              R"("planes": [{}], "balls": [{"position": [0, 0.05, 0], "velocity": [1e-5, 0, 0]}])"),
          10);
  EXPECT_NEAR(end.scene.balls[0].position.x, 1e-4, 1e-10);
}

TEST(Contact, ATonneRestsOnALightTower) {
  std::string tower;
  for (int i = 0; i < 5; ++i)
    tower += block({0.01 * (i % 2), 0.1 + 0.2 * i, 0}, i == 4 ? R"("mass": 1000)" : R"("mass": 1)");
  const Frame end =
      run(outdoors(0.2, 0.5, fmt::format(R"("planes": [{{}}], "bodies": [{}])", tower)), 3);
  EXPECT_TRUE(near(end.scene.bodies[4].position, {0, 0.9, 0}, 1e-6));
  EXPECT_NEAR(end.tally.dissipated, 0, 1e-3);
  EXPECT_EQ(end.sleepers, 5U);
}

TEST(Contact, TheSandboxsBodiesComeToRest) {
  const Frame end = run("sandbox", 9);
  for (const Body& body : end.scene.bodies)
    EXPECT_TRUE(near(abs(body.velocity) + abs(body.spin), {}, 0));
}

TEST(Contact, ABouncingBallKeepsItsEnergyUnderAWell) {
  const Frame end = run(
      R"({"box": {"walls": "none"}, "forces": [{"type": "well", "strength": 10, "softening": 0}],
   "balls": [{"radius": 1, "locked": true}, {"position": [1.5, 0, 0]}]})",
      30);
  EXPECT_GT(end.tally.pair_impacts, 20U);
  EXPECT_NEAR(end.energy_error(), 0, 3e-4);
}

TEST(Contact, TheLedgerClosesOnABallSqueezedIntoThePlatform) {
  const Frame end =
      run(outdoors(0.3, 0.5, R"("platform": {}, "balls": [{"radius": 0.1, "position": [0, 0.1, 0]}],
   "bodies": [{"shape": {"type": "box", "width": 1, "height": 0.3, "depth": 1}, "position": [0, 0.4, 0], "mass": 50}])"),
          5);
  EXPECT_NEAR(end.energy_error(), 0, 0.005 * end.tally.dissipated);
  EXPECT_LT(top_speed(end.scene), 0.01);
}

TEST(Contact, ThePlatformsUndersideStopsAFastBallFromEitherSide) {
  for (const double side : {1.0, -1.0}) {
    const Frame end = run(
        fmt::format(
            R"({{"box": {{"walls": "none"}}, "platform": {{}}, "balls": [{{"radius": 0.3, "position": [0, {}, 0], "velocity": [0, {}, 0]}}]}})",
            3 * side, -400 * side),
        1);
    // From above it sinks the platform's whole metre, and gets back half of that energy.
    const double lost = side > 0 ? end.scene.platform->stiffness / 4 : 0;
    EXPECT_NEAR(side * end.scene.balls[0].velocity.y, std::sqrt(400 * 400 - 2 * lost), 4);
    EXPECT_NEAR(end.energy_error(), 0, 0.02 * end.at_start.kinetic);
  }
}

TEST(Contact, FinitePlanesWrapInBothSolvers) {
  for (const char* solver : {"events", "steps"}) {
    const Frame end = run(
        fmt::format(
            R"({{"solver": "{}", "box": {{"walls": "wrap"}}, "planes": [{{"point": [0.9, 0, 0], "size": [1, 1]}}], "balls": [{{"position": [-0.8, 0.5, 0], "velocity": [0, -1, 0]}}]}})",
            solver),
        1);
    EXPECT_TRUE(near(end.scene.balls[0].position, {-0.8, 0.6, 0})) << solver;
  }
}

TEST(Contact, APlanetPullsByTheNearestImage) {
  const Frame end = run(R"({"box": {"walls": "wrap"}, "balls": [{"position": [0.9, 0, 0]},
   {"position": [-0.9, 0, 0], "forces": [{"type": "planet", "strength": 0.04, "softening": 0}]}]})",
                        0.001);
  EXPECT_NEAR(end.scene.balls[0].velocity.x, 0.001, 1e-7);
}

TEST(Contact, AGasWithNoRoomOneWayRunsFlatAndSaysSo) {
  for (const char* depth : {"0.1", "0.1000001"}) {
    const std::string json = fmt::format(
        R"({{"box": {{"size": [2, 2, {}]}}, "make": [{{"type": "gas", "count": 20}}]}})", depth);
    EXPECT_TRUE(mentions(warnings_of(json), {"no room to move along z", "/box/size"}));
    const Frame end = run(json, 10);
    EXPECT_GT(end.tally.pair_impacts, 20U);
    EXPECT_NEAR(end.energy_error(), 0, 1e-10);
    for (const Ball& ball : end.scene.balls) EXPECT_EQ(ball.velocity.z, 0);
  }
}

TEST(Contact, ACloudInAHugeBoxMovesAsInTheOpenAsItSpreads) {
  const auto end_in = [](std::string_view walls) {
    return run(
        fmt::format(
            R"({{"box": {{"size": [1000, 1000, 1000], "walls": "{}"}}, "make": [{{"type": "gas", "count": 1500, "size": [4, 4, 4], "centre": [30, 0, 0]}}]}})",
            walls),
        0.5);
  };
  const Frame open = end_in("none");
  EXPECT_GT(open.tally.pair_impacts, 100U);
  for (const char* walls : {"solid", "wrap"}) {
    const Frame end = end_in(walls);
    EXPECT_EQ(end.tally.pair_impacts, open.tally.pair_impacts) << walls;
    EXPECT_LT(worst_overlap(end.scene), 1e-9);
  }
}

TEST(Contact, AHeavyStepCanBeInterrupted) {
  Simulation simulation(
      *draft_of(R"({"solver": "steps", "make": [{"type": "gas", "count": 200, "speed": 1e6}]})")
           .now);
  EXPECT_FALSE(simulation.advance(1, 1000));
  EXPECT_LT(simulation.time(), 1e-4);
}

TEST(Contact, ACarriedBallPushesAStillOneAsideUnderTheMirrorRule) {
  const Frame end = run(
      R"({"box": {"walls": "none"}, "contact": {"rule": "mirror"}, "balls": [{"position": [-0.5, 0, 0]}, {}], "glide": {"ball": 0, "to": [0.5, 0, 0], "seconds": 1}})",
      0.9);
  EXPECT_TRUE(near(end.scene.balls[1].velocity, {2, 0, 0}));
  EXPECT_NEAR(end.energy_error(), 0, 1e-12);
}

}  // namespace
}  // namespace carom
