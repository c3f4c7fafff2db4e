#include <fmt/format.h>

#include "core/geometry/solid.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

std::string cube(double side, std::string_view rest) {
  return fmt::format(
      R"({{"shape": {{"type": "box", "width": {0}, "height": {0}, "depth": {0}}}, {1}}})", side,
      rest);
}

std::string scene_with(std::string_view settings, std::string_view bodies) {
  return fmt::format(R"({{{}, "bodies": [{}]}})", settings, bodies);
}

constexpr std::string_view kRoom = R"("box": {"size": [4, 4, 4]})";
constexpr std::string_view kHall = R"("box": {"size": [10, 10, 10]})";
constexpr std::string_view kTable =
    R"("box": {"size": [40, 4, 4]}, "contact": {"restitution": 0, "friction": 0.5}, "forces": [{"type": "gravity"}])";

TEST(Bodies, SpendTheRestOfTheStepAfterABounce) {
  const Frame end = run(scene_with(R"("time_step": 1, "box": {"size": [4, 4, 4]})",
                                   cube(1, R"("position": [1, 0, 0], "velocity": [1, 0, 0])")),
                        1);
  EXPECT_TRUE(near(end.scene.bodies[0].position, {1, 0, 0}));
  EXPECT_TRUE(near(end.scene.bodies[0].velocity, {-1, 0, 0}));
}

TEST(Bodies, HitWallsWithTheirOwnCorners) {
  const auto end_of = [](std::string_view body, double time) {
    return run(scene_with(R"("seed": 1)", body), time).scene.bodies[0].position;
  };
  EXPECT_TRUE(near(end_of(cube(1, R"("rotation": [0, 0, 45], "velocity": [1, 0, 0])"), 0.5),
                   {1.5 - std::sqrt(2.0), 0, 0}));
  EXPECT_TRUE(near(
      end_of(R"({"shape": {"type": "tetrahedron", "height": 0.8}, "velocity": [0, 1, 0]})", 0.5),
      {0, 0.3, 0}));
  EXPECT_TRUE(near(
      end_of(R"({"shape": {"type": "tetrahedron", "height": 0.8}, "velocity": [0, -1, 0]})", 1),
      {0, -0.6, 0}));
  EXPECT_TRUE(near(
      end_of(
          R"({"shape": {"type": "cone", "radius": 0.3, "tessellation": 5}, "tumbles": false, "velocity": [-1, 0, 0]})",
          1),
      {0.6 * std::cos(kPi / 5) - 1, 0, 0}));
  EXPECT_TRUE(near(
      end_of(R"({"shape": {"type": "sphere", "tessellation": 200}, "velocity": [1, 0, 0]})", 1),
      {0.5, 0, 0}));
}

TEST(Bodies, BounceManyTimesInOneStep) {
  EXPECT_TRUE(
      near(run(scene_with(R"("time_step": 0.1)", cube(0.5, R"("velocity": [1000, 0, 0])")), 1)
               .scene.bodies[0]
               .position,
           {0.5, 0, 0}));
}

TEST(Bodies, KeepTheirApexForAHundredBounces) {
  const Frame end =
      run(scene_with(R"("time_step": 0.07)",
                     cube(0.5, R"("position": [0, 0.05, 0], "acceleration": [0, -10, 0])")),
          80);
  EXPECT_TRUE(near(end.scene.bodies[0].position, {0, 0.05, 0}));
  EXPECT_EQ(end.tally.wall_impacts, 100U);
}

TEST(Bodies, InVelocityModeIgnoreTheirAcceleration) {
  const std::string body =
      cube(0.5, R"("velocity": [0.5, 0, 0], "acceleration": [0, -10, 0], "accelerating": false)");
  EXPECT_TRUE(near(run(scene_with(kRoom, body), 1).scene.bodies[0].position, {0.5, 0, 0}));
}

TEST(Bodies, SlideAlongAWallWithoutJitter) {
  for (const char* tumbles : {"false", "true"}) {
    const Frame end = run(
        scene_with(
            kRoom,
            cube(
                0.5,
                fmt::format(
                    R"("position": [0, -1.75, 0], "velocity": [0.5, 0, 0], "acceleration": [0, -10, 0], "tumbles": {})",
                    tumbles))),
        2);
    EXPECT_TRUE(near(end.scene.bodies[0].position, {1, -1.75, 0}, 1e-7));
    EXPECT_EQ(end.tally.wall_impacts, 0U);
  }
}

TEST(Bodies, MeetEdgeToEdge) {
  const Frame end =
      run(scene_with(
              kHall,
              cube(1, R"("position": [-2, 0, 0], "velocity": [1, 0, 0], "rotation": [0, 0, 45])") +
                  "," + cube(1, R"("rotation": [0, 45, 0])")),
          1);
  EXPECT_TRUE(near(end.scene.bodies[0].position, {-std::sqrt(2.0), 0, 0}));
  EXPECT_TRUE(near(end.scene.bodies[1].velocity, {1, 0, 0}));
}

TEST(Bodies, DoNotPassThroughAThinPlate) {
  const std::string plate = R"({"shape": {"type": "box", "width": 0.01, "height": 1, "depth": 1}})";
  EXPECT_TRUE(near(
      run(scene_with(kHall,
                     cube(0.1, R"("position": [-2, 0, 0], "velocity": [300, 0, 0])") + "," + plate),
          0.01)
          .scene.bodies[0]
          .position,
      {-0.055, 0, 0}));
}

TEST(Bodies, PassThroughOneThatIsUncheckedOrWhenCollisionsAreOff) {
  const std::string mover = cube(1, R"("position": [-2, 0, 0], "velocity": [4, 0, 0])") + ",";
  EXPECT_TRUE(near(
      run(scene_with(kHall, mover + cube(1, R"("enabled": false)")), 1).scene.bodies[0].position,
      {2, 0, 0}));
  EXPECT_TRUE(near(run(scene_with(std::string(kHall) + R"(, "contact": {"pairs": false})",
                                  mover + cube(1, R"("mass": 1)")),
                       1)
                       .scene.bodies[0]
                       .position,
                   {2, 0, 0}));
}

TEST(Bodies, AFlatHitStartsNoSpin) {
  const std::string target = cube(1, R"("tumbles": true)");
  for (const char* rotation :
       {"[0, 0, 0]", "[30, 0, 0]", "[0, 0, 45]"}) {  // face on face, twisted, and edge on face
    const Frame end = run(
        scene_with(
            kHall,
            cube(
                1,
                fmt::format(
                    R"("position": [-2, 0, 0], "velocity": [2, 0, 0], "tumbles": true, "rotation": {})",
                    rotation)) +
                "," + target),
        1);
    EXPECT_TRUE(near(end.scene.bodies[1].velocity, {2, 0, 0}, 1e-7)) << rotation;
    EXPECT_TRUE(near(abs(end.scene.bodies[0].spin) + abs(end.scene.bodies[1].spin), Vec3(0), 1e-6))
        << rotation;
    EXPECT_EQ(end.tally.pair_impacts, 1U);
  }
  const Frame cone = run(
      scene_with(
          kRoom,
          R"({"shape": {"type": "cone", "tessellation": 100}, "velocity": [0, -4, 0], "tumbles": true})"),
      0.6);
  EXPECT_TRUE(near(cone.scene.bodies[0].spin, Vec3(0), 1e-6));
}

TEST(Bodies, ATiltedCubeLandsOnItsEdgeAndSpins) {
  const Frame end = run(
      scene_with(
          kRoom,
          cube(
              1,
              R"("position": [0, -1, 0], "velocity": [0, -1, 0], "rotation": [0, 0, 30], "tumbles": true)")),
      0.347);
  const double arm = (std::cos(kPi / 6) - 0.5) / 2;
  const double impulse = 2 / (1 + 6 * arm * arm);
  EXPECT_TRUE(near(end.scene.bodies[0].velocity, {0, impulse - 1, 0}));
  EXPECT_TRUE(near(end.scene.bodies[0].spin * kDegree, {0, 0, -6 * impulse * arm}));
}

TEST(Bodies, ASymmetricTopPrecessesAtItsClosedFormRate) {
  const Frame end = run(
      scene_with(
          kHall,
          R"({"shape": {"type": "box", "width": 1, "height": 2, "depth": 1}, "spin": [60, 200, 0], "tumbles": true})"),
      3);
  const Vec3 momentum = Vec3(5, 2, 5) / 12.0 * Vec3(60, 200, 0) * kDegree;
  EXPECT_TRUE(near(from_angles(end.scene.bodies[0].rotation) * Vec3(0, 1, 0),
                   from_rotation_vector(3.0 * momentum / (5.0 / 12)) * Vec3(0, 1, 0)));
}

TEST(Bodies, OnlyTheMiddleAxisFlipsTheRacket) {
  Frame frame = *draft_of("racket").now;
  Vec3 least(1);
  for (int i = 0; i < 100; ++i) {
    frame = run(frame, 0.05);
    for (const auto& [body, axis] : {std::pair(0, 1), {1, 0}, {2, 2}})
      least[body] =
          std::min(least[body], matrix_from_angles(frame.scene.bodies[body].rotation)[axis][axis]);
  }
  EXPECT_TRUE(near(least, {1, -1, 1}, 0.01));
  EXPECT_NEAR(frame.energy_error(), 0, 1e-5);
}

TEST(Bodies, FrictionStopsASlideAtTheClosedFormDistance) {
  const Frame end = run(
      scene_with(kTable,
                 cube(0.5, R"("position": [0, -1.75, 0], "velocity": [3, 0, 0], "tumbles": true)")),
      2);
  EXPECT_TRUE(near(end.scene.bodies[0].position, {9 / (2 * 0.5 * 9.8), -1.75, 0}, 1e-3));
  EXPECT_EQ(end.scene.bodies[0].velocity, Vec3(0));
}

TEST(Bodies, AStackStands) {
  const auto at = [](double y) {
    return cube(0.5, fmt::format(R"("position": [0, {}, 0], "tumbles": true)", y));
  };
  const Frame end = run(scene_with(kTable, at(-1.75) + "," + at(-1.25) + "," + at(-0.75)), 10);
  EXPECT_TRUE(near(end.scene.bodies[2].position, {0, -0.75, 0}, 1e-3));
  EXPECT_EQ(end.sleepers, 3U);
}

TEST(Bodies, ABallStrikesABox) {
  const Frame end =
      run(scene_with(std::string(kHall) +
                         R"(, "balls": [{"position": [-2, 0, 0], "velocity": [2, 0, 0]}])",
                     cube(1, R"("mass": 1)")),
          1);
  EXPECT_TRUE(near(end.scene.balls[0].position, {-0.55, 0, 0}));
}

TEST(Bodies, MeetThePlatformAsAFinitePlane) {
  const Frame end = run(
      scene_with(
          R"("box": {"walls": "none"}, "platform": {"size": [2, 2]}, "contact": {"restitution": 0}, "forces": [{"type": "gravity"}])",
          cube(0.5, R"("position": [0, 1, 0])") + "," + cube(0.5, R"("position": [2, 1, 0])")),
      1);
  EXPECT_NEAR(end.scene.bodies[0].position.y, 0.25, 1e-3);
  EXPECT_NEAR(end.scene.bodies[1].position.y, 1 - 4.9, 1e-9);
}

TEST(Bodies, ABadShapeIsRefusedByName) {
  EXPECT_TRUE(mentions(error_of(scene_with(kRoom, cube(5, R"("mass": 1)"))),
                       {"/bodies/0/shape", "does not fit"}));
  EXPECT_TRUE(
      mentions(error_of(scene_with(kRoom, cube(0, R"("mass": 1)"))), {"/bodies/0/shape/width"}));
  EXPECT_TRUE(
      mentions(error_of(scene_with(kRoom, R"({"shape": {"type": "cone", "tessellation": 2}})")),
               {"/bodies/0/shape/tessellation", "3"}));
  EXPECT_TRUE(mentions(error_of(scene_with(kRoom, R"({"shape": {"type": "torus", "tube": 1}})")),
                       {"/bodies/0/shape/tube"}));
}

TEST(Bodies, OnesThatOverlapOrPokeOutAreMovedClear) {
  const std::string json =
      scene_with(kRoom, cube(1, R"("position": [3, 0, 0])") + "," +
                            cube(1, R"("position": [0, 0.2, 0])") + "," + cube(1, R"("mass": 1)"));
  EXPECT_TRUE(
      mentions(warnings_of(json), {"/bodies/0: poked outside", "/bodies/2: overlapped /bodies/1"}));
  const Scene scene = draft_of(json).now->scene;
  EXPECT_TRUE(near(scene.bodies[0].position, {1.5, 0, 0}));
  EXPECT_GE(largest(abs(scene.bodies[1].position - scene.bodies[2].position)), 1);
}

TEST(Bodies, ThirtyElasticOnesKeepTheirEnergyForAMinute) {
  for (const auto& [tumbles, tolerance] : {std::pair("false", 1e-9), {"true", 1e-3}}) {
    for (const char* forces : {"[]", R"([{"type": "gravity", "strength": 3}])"}) {
      const Frame end = run(
          fmt::format(
              R"({{"forces": {}, "make": [{{"type": "bodies", "count": 30, "size": 0.22, "tumbles": {}}}]}})",
              forces, tumbles),
          60);
      EXPECT_NEAR(end.totals.energy(), end.at_start.energy(), tolerance * end.at_start.kinetic)
          << tumbles << forces;
      EXPECT_GT(end.tally.pair_impacts, 1000U);
    }
  }
}

TEST(Bodies, InelasticTumblersRollOffEachOtherWithoutChatter) {
  const Frame end = run(R"({"box": {"walls": "none"}, "contact": {"restitution": 0}, "bodies": [
      {"shape": {"type": "cone", "radius": 0.2, "height": 0.4, "tessellation": 16},
       "position": [-0.035336, -0.521471, 0.138096], "velocity": [0.404639, -2.080685, 1.03757],
       "rotation": [-15, 11, 140], "tumbles": true},
      {"shape": {"type": "tetrahedron", "height": 0.4},
       "position": [0.136883, -1.084152, 0.763149], "velocity": [0.603043, -0.154617, -1.488347],
       "rotation": [47, -14, 123], "tumbles": true}]})",
                        2);
  EXPECT_GT(end.tally.pair_impacts, 0U);
  EXPECT_LT(end.tally.pair_impacts, 50U);
  EXPECT_NEAR(end.energy_error(), 0, 1e-6 * end.at_start.kinetic);
}

TEST(Bodies, ADisabledBodyDoesNotWrapIntoTheWay) {
  const Frame end = run(R"({"solver": "steps", "box": {"walls": "wrap"},
      "balls": [{"position": [-0.8, 0, 0], "velocity": [1, 0, 0]}],
      "bodies": [{"enabled": false, "position": [2, 0, 0]}]})",
                        1.5);
  EXPECT_TRUE(near(end.scene.balls[0].position, {0.7, 0, 0}));
}

TEST(Bodies, ATallStackAndAHeavyLoadComeToRest) {
  for (const auto& [count, top_mass] : {std::pair(8U, 1), {2U, 100}}) {
    std::string stack;
    for (unsigned i = 0; i < count; ++i)
      stack += cube(0.3, fmt::format(R"("position": [0, {}, 0], "tumbles": true, "mass": {})",
                                     0.3 * i - 1.85, i + 1 == count ? top_mass : 1)) +
               ",";
    const Frame end = run(scene_with(kTable, stack), 3);
    EXPECT_EQ(end.sleepers, count);
    EXPECT_TRUE(near(end.scene.bodies.back().position, {0, 0.3 * count - 2.15, 0}, 2e-3));
  }
}

}  // namespace

}  // namespace carom
