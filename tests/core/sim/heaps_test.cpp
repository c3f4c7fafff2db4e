// The method for heaps, on heaps large enough to take substeps.

#include "core/base/random.hpp"
#include "core/scene/queries.hpp"
#include "core/sim/simulation.hpp"
#include "tests/support/mechanisms.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

std::string pile_of_balls(int count) {
  return fmt::format(
      R"({{"box": {{"size": [0.6, 2, 0.6]}}, "contact": {{"restitution": 0.3}}, "forces": [{{"type": "gravity"}}], "make": [{{"type": "gas", "count": {}, "radius": 0.04}}]}})",
      count);
}

std::string cubes_on_grid() {
  std::string cubes;
  for (int i = 0; i < 48; ++i) {
    const int layer = i / 16;
    cubes += fmt::format(
        R"({{"shape": {{"type": "box", "width": 0.2, "height": 0.2, "depth": 0.2}}, "position": [{}, {}, {}]}},)",
        0.25 * (i % 4) + 0.06 * layer - 0.49, 0.25 * layer - 0.75,
        0.25 * (i / 4 % 4) + 0.06 * layer - 0.49);
  }
  return cubes;
}

/// Objects of the two masses are thrown into a box from the points of a grid. `kind` is their list.
std::string thrown_into_box(std::string_view kind, std::string_view fields, const Vec2& masses) {
  Random random(1, 0);
  std::string objects;
  for (int i = 0; i < 128; ++i) {
    const glm::ivec3 cell(i % 4, i / 16, i / 4 % 4);
    const Vec3 place = 0.2 * (Vec3(cell) - Vec3(1.5, 3.5, 1.5));
    const Vec3 velocity = random.within(Vec3(1));
    const Vec3 angles = random.within(Vec3(360));
    objects += fmt::format(
        R"({{{}, "mass": {}, "position": [{}, {}, {}], "velocity": [{}, {}, {}], "rotation": [{}, {}, {}]}},)",
        fields, masses[(cell.x + cell.y + cell.z) % 2], place.x, place.y, place.z, velocity.x,
        velocity.y, velocity.z, angles.x, angles.y, angles.z);
  }
  return fmt::format(
      R"({{"box": {{"size": [0.81, 1.7, 0.81]}}, "time_step": 0.0166667, "contact": {{"restitution": 0.2, "friction": 0.5}}, "forces": [{{"type": "gravity"}}], "{}": [{}]}})",
      kind, objects);
}

/// Returns the last frame.
Frame expect_little_overlap(const std::string& scene) {
  Simulation simulation(*draft_of(scene).now);
  double deepest = 0;
  for (int frame = 1; frame <= 90; ++frame) {
    simulation.advance(frame / 60.0);
    deepest = std::max(deepest, deepest_overlap(simulation.sample(frame / 60.0).scene));
  }
  EXPECT_LT(deepest, 0.1);
  simulation.advance(15);
  Frame end = simulation.sample(15);
  EXPECT_TRUE(end.is_approximate());
  EXPECT_LT(deepest_overlap(end.scene), 0.005);
  return end;
}

TEST(Heaps, LightBallsBearHeavyOnes) {
  for (const double heavy : {100, 1000})
    expect_little_overlap(thrown_into_box("balls", R"("radius": 0.08)", {1, heavy}));
}

TEST(Heaps, LightCubesBearHeavyOnesAndSleep) {
  for (const double heavy : {100, 1000}) {
    const Frame end = expect_little_overlap(thrown_into_box(
        "bodies", R"("shape": {"type": "box", "width": 0.11, "height": 0.11, "depth": 0.11})",
        {1, heavy}));
    EXPECT_EQ(end.totals.kinetic, 0);
  }
}

TEST(Heaps, AnImpactThroughLightCubesMakesNoEnergy) {
  const std::string scene = thrown_into_box(
      "bodies", R"("shape": {"type": "box", "width": 0.11, "height": 0.11, "depth": 0.11})",
      {1, 1e4});
  Simulation simulation(*draft_of(scene).now);
  double least = kInfinity;
  double rise = 0;
  double top_kinetic = 0;
  for (int sample = 1; sample <= 300; ++sample) {
    simulation.advance(sample / 500.0);
    const Totals totals = simulation.sample(sample / 500.0).totals;
    least = std::min(least, totals.energy());
    rise = std::max(rise, totals.energy() - least);
    top_kinetic = std::max(top_kinetic, totals.kinetic);
  }
  EXPECT_LT(rise, 2e-3 * top_kinetic);
}

TEST(Heaps, CansThatLieAcrossEachOtherDoNotSinkIn) {
  expect_little_overlap(thrown_into_box(
      "bodies", R"("shape": {"type": "cylinder", "radius": 0.06, "height": 0.15})", {1, 1}));
}

TEST(Heaps, CoinsDoNotTipIntoEachOther) {
  expect_little_overlap(thrown_into_box(
      "bodies", R"("shape": {"type": "cylinder", "radius": 0.09, "height": 0.02})", {1, 1}));
}

TEST(Heaps, BallsOfManySizesSleepThoughOneNowAndThenTwitches) {
  const Frame end = run(R"({"box": {"size": [1, 3, 1]}, "forces": [{"type": "gravity"}],
    "contact": {"friction": 0.5, "restitution": 0.6, "rolling_friction": 0.02, "twisting_friction": 0.05},
    "make": [{"type": "gas", "count": 100, "radius": 0.075, "mass": 1.8, "speed": 0.5},
             {"type": "gas", "count": 100, "radius": 0.05, "mass": 0.5, "speed": 0.5},
             {"type": "gas", "count": 100, "radius": 0.03, "mass": 0.1, "speed": 0.5}]})",
                        12);
  EXPECT_EQ(end.totals.kinetic, 0);
}

TEST(Heaps, SmoothBodiesGainNoSpinAboutTheirAxesAndComeToRest) {
  for (const std::string shape : {"capsule", "cylinder"}) {
    Random random(2, 0);
    std::string bodies;
    for (int i = 0; i < 45; ++i) {
      const Vec3 place = 0.11 * Vec3(glm::ivec3(i % 3 - 1, i / 9 - 2, i / 3 % 3 - 1));
      const Vec3 angles = random.within(Vec3(360));
      bodies += fmt::format(
          R"({{"shape": {{"type": "{}", "radius": 0.0225, "height": 0.05}}, "position": [{}, {}, {}], "rotation": [{}, {}, {}]}},)",
          shape, place.x, place.y, place.z, angles.x, angles.y, angles.z);
    }
    const Frame end = run(
        R"({"box": {"size": [0.33, 0.6, 0.33]}, "forces": [{"type": "gravity"}], "contact": {"restitution": 0.3}, "bodies": [)" +
            bodies + "]}",
        10);
    EXPECT_TRUE(end.is_approximate());
    for (const Body& body : end.scene.bodies)
      EXPECT_NEAR(dot(body.spin, matrix_from_angles(body.rotation)[1]), 0, 1) << shape;
    EXPECT_LT(end.totals.kinetic, 1e-4 * end.tally.dissipated) << shape;
  }
}

TEST(Heaps, ATallPyramidStandsAndSleeps) {
  constexpr int kRows = 20;
  std::string cubes;
  for (int row = 0; row < kRows; ++row)
    for (int i = 0; i < kRows - row; ++i)
      cubes += fmt::format(R"({{"shape": {{"type": "box"}}, "position": [{}, {}, 0]}},)",
                           0.525 * (i + row / 2.0), 0.275 + 0.525 * row);
  const Frame end = run(
      falling(
          R"("time_step": 0.0166667, "contact": {"restitution": 0, "friction": 0.6}, "planes": [{}], "bodies": [)" +
          cubes + "]"),
      2);
  EXPECT_TRUE(end.is_approximate());
  EXPECT_EQ(end.sleepers, end.scene.bodies.size());
  EXPECT_TRUE(near(end.scene.bodies.back().position,
                   {0.525 * (kRows - 1) / 2, 0.5 * kRows - 0.25, 0}, 0.04));
}

// With no friction, the floor's impulse is all that the weight has not turned into momentum.
TEST(Heaps, TheFloorFeelsTheLandingAndThenTheWeight) {
  const Frame first = *draft_of(pile_of_balls(200)).now;
  double mass = 0;
  for (const Ball& ball : first.scene.balls) mass += ball.mass;
  for (const double seconds : {0.71, 1.5, 6.0}) {
    const Frame end = run(first, seconds);
    ASSERT_TRUE(end.is_approximate());
    const double expected = mass * 9.8 * seconds + end.totals.momentum.y - first.totals.momentum.y;
    EXPECT_NEAR((end.tally.wall_impulses.of[2] - end.tally.wall_impulses.of[3]) / expected, 1, 3e-3)
        << seconds;
  }
}

// Three layers of cubes slide round a box that wraps, so each in turn crosses its wall.
TEST(Heaps, BodiesThatWrapKeepTheirContacts) {
  Simulation simulation(
      *draft_of(R"({"box": {"size": [1, 2, 1], "walls": "wrap"}, "time_step": 0.0166667,
      "contact": {"restitution": 0.1, "friction": 0}, "planes": [{"point": [0, -0.9, 0], "size": [3, 3]}],
      "forces": [{"type": "gravity"}, {"type": "gravity", "direction": [1, 0, 0], "strength": 1}],
      "bodies": [)" +
                cubes_on_grid() + "]}")
           .now);
  double deepest = 0;
  for (int frame = 20; frame < 60; ++frame) {
    simulation.advance(0.05 * frame);
    deepest = std::max(deepest, deepest_overlap(simulation.sample(0.05 * frame).scene));
  }
  EXPECT_TRUE(simulation.sample(2.95).is_approximate());
  EXPECT_LT(deepest, 0.05);
}

// The impulses of contacts that are hardly loaded shrink until they would overflow as divisors.
TEST(Heaps, APileWithRollingFrictionKeepsAFiniteLedger) {
  const Frame end = run(R"({"box": {"size": [0.8, 2, 0.8]}, "forces": [{"type": "gravity"}],
      "contact": {"restitution": 0.2, "friction": 0.5, "rolling_friction": 0.05},
      "make": [{"type": "gas", "count": 300, "radius": [0.035, 0.05]}]})",
                        6);
  EXPECT_LT(std::abs(end.energy_error()), 0.06 * end.tally.dissipated);
}

TEST(Heaps, NoBallsOverlapFarBetweenTwoSteps) {
  Simulation simulation(*draft_of(pile_of_balls(200)).now);
  double nearest = kInfinity;
  for (int frame = 1; frame < 140; ++frame) {
    simulation.advance(0.007 * frame);
    const Scene scene = simulation.sample(0.007 * frame).scene;
    for (std::size_t i = 0; i < scene.balls.size(); ++i)
      for (std::size_t j = 0; j < i; ++j)
        nearest = std::min(nearest, distance(scene.balls[i].position, scene.balls[j].position));
  }
  EXPECT_GT(nearest, 0.95 * 0.08);
}

// At this time bodies strike the first layers at 5 m/s, and their edges slide and turn over them.
TEST(Heaps, NoBodiesOverlapFarAsADeepHeapLands) {
  const Frame end = run(R"({"box": {"size": [2.5, 3.2, 2.5]}, "time_step": 0.016666666666666666,
      "contact": {"restitution": 0.2, "friction": 0.5}, "forces": [{"type": "gravity"}],
      "make": [{"type": "bodies", "count": 1000, "size": 0.15}]})",
                        0.5);
  EXPECT_TRUE(end.is_approximate());
  EXPECT_LT(deepest_overlap(end.scene), 0.1);
}

// Friction alone brings it to rest, where each impact would otherwise be solved for the whole pile.
TEST(Heaps, AnElasticPileWithFrictionBecomesAHeapAndSettles) {
  const Frame end = run(
      R"({"box": {"size": [0.6, 2, 0.6]}, "contact": {"friction": 0.5}, "forces": [{"type": "gravity"}],
      "make": [{"type": "gas", "count": 200, "radius": 0.04}]})",
      4);
  EXPECT_TRUE(end.is_approximate());
  EXPECT_LT(end.totals.kinetic, 1e-4 * end.tally.dissipated);
  EXPECT_LT(std::abs(end.energy_error()), 0.02 * end.tally.dissipated);
}

// The friction is too slight to take anything, so all that the sweeps lose must show as error.
// One ball sits in the tip, where it touches a whole ring. Nothing can set the rest turning.
TEST(Heaps, SmoothBallsInAFunnelNeitherRattleNorSwirl) {
  std::string balls = R"({"radius": 0.04, "mass": 0.1, "position": [0.002, -0.43, 0]},)";
  for (int i = 0; i < 96; ++i) {
    const glm::ivec3 cell(i % 4, i / 16, i / 4 % 4);
    const Vec3 place = 0.1 * Vec3(cell) + Vec3(-0.15 + 0.001 * (i % 7), 0.2, -0.15);
    balls += fmt::format(R"({{"radius": 0.04, "mass": 0.1, "position": [{}, {}, {}]}},)", place.x,
                         place.y, place.z);
  }
  const std::string scene = falling(
      R"("contact": {"restitution": 0.3}, "surfaces": [{"profile": ["s", "s - 0.5"], "range": [0, 1], "sweep": "revolve"}], "balls": [)" +
      balls + "]");
  const Frame early = run(scene, 5);
  const Frame late = run(scene, 30);
  EXPECT_TRUE(late.is_approximate());
  EXPECT_LT(late.totals.kinetic, 1e-3);
  EXPECT_NEAR(late.energy_error(), early.energy_error(), 0.02);
  EXPECT_NEAR(late.scene.balls[0].position.y, 0.04 * std::numbers::sqrt2 - 0.5, 4e-4);
}

TEST(Heaps, NoJointedObjectGetsBeyondAWall) {
  std::string bodies;
  std::string joints;
  for (int i = 0; i < 36; ++i) {
    const glm::ivec3 cell(i % 3, i / 9, i / 3 % 3);
    const Vec3 place = Vec3(0.21, 0.25, 0.2) * Vec3(cell) + Vec3(-0.21, -0.3, 0.02 * cell.y - 0.23);
    bodies += fmt::format(
        R"({{"name": "b{}", "shape": {{"type": "box", "width": 0.2, "height": 0.1, "depth": 0.1}}, "position": [{}, {}, {}], "velocity": [0, {}, 1], "mass": {}}},)",
        i, place.x, place.y, place.z, -cell.x, 1 + 9 * (i % 2));
    if (cell.x > 0)
      joints +=
          fmt::format(R"({{"type": "pivot", "ends": ["b{}", "b{}"], "point": [{}, {}, {}]}},)",
                      i - 1, i, place.x - 0.105, place.y, place.z);
  }
  const Vec3 half(0.35, 0.6, 0.3);
  Simulation simulation(
      *draft_of(
           fmt::format(
               R"({{"box": {{"size": [0.7, 1.2, 0.6]}}, "contact": {{"restitution": 0.2, "friction": 0.4}}, "forces": [{{"type": "gravity"}}], "bodies": [{}], "joints": [{}]}})",
               bodies, joints))
           .now);
  double furthest = -1;
  Frame frame;
  for (int sample = 1; sample <= 100; ++sample) {
    simulation.advance(0.013 * sample);
    frame = simulation.sample(0.013 * sample);
    for (const Body& body : frame.scene.bodies) {
      const Mat3 axes = matrix_from_angles(body.rotation);
      const Vec3 reach = 0.1 * abs(axes[0]) + 0.05 * (abs(axes[1]) + abs(axes[2]));
      if (frame.in_heaps == frame.scene.bodies.size())
        furthest = std::max(furthest, largest(abs(body.position) + reach - half));
    }
  }
  EXPECT_TRUE(frame.is_approximate());
  EXPECT_NEAR(furthest, 0, 1e-6);
}

TEST(Heaps, WhatTheSweepsLoseIsNotHeat) {
  std::string cubes;
  for (int layer = 0; layer < 5; ++layer)
    for (const double z : {0.0, 0.5, 1.0})
      for (const double x : {0.0, 0.5, 1.0})
        cubes += fmt::format(
            R"({{"shape": {{"type": "box"}}, "position": [{}, {}, {}], "velocity": [0, -0.5, 0]}},)",
            x, 0.26 + 0.5 * layer, z);
  const Frame end = run(
      falling(R"("contact": {"friction": 1e-9}, "planes": [{}], "bodies": [)" + cubes + "]"), 2);
  ASSERT_TRUE(end.is_approximate());
  EXPECT_LT(end.tally.dissipated, 1e-5);
}

}  // namespace
}  // namespace carom
