#include <gtest/gtest.h>

#include <cmath>

#include "core/geometry/smooth_solids.hpp"
#include "core/scene/solids.hpp"
#include "tests/support/mechanisms.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

struct Wheel {
  const char* shape;
  double radius;
  double moment;  ///< about its axis, for a mass of 1
};

constexpr std::array kWheels{
    Wheel{R"({"type": "cylinder", "radius": 0.2})", 0.2, 0.02},
    Wheel{R"({"type": "cylinder", "radius": 0.2, "bore": 0.1})", 0.2, 0.025},
    Wheel{R"({"type": "sphere", "radius": 0.2, "smooth": true})", 0.2, 0.016},
    Wheel{R"({"type": "capsule", "radius": 0.15, "height": 0.2})", 0.15, 0.45 * 0.0225},
    Wheel{R"({"type": "torus", "radius": 0.2, "tube": 0.05})", 0.25, 0.04 + 0.75 * 0.0025}};

TEST(Shapes, EachRoundOneRollsByItsMomentOnAPlaneAndOnASlab) {
  for (const auto& [shape, radius, moment] : kWheels) {
    for (
        const char* ground :
        {R"(], "planes": [{}])",
         R"({"shape": {"type": "box", "width": 20, "height": 1, "depth": 2}, "position": [0, -0.5, 0], "locked": true}])"}) {
      const Body end =
          run(falling(fmt::format(
                  R"("contact": {{"friction": 1}}, "bodies": [{{"shape": {}, "position": [0, {}, 0], "rotation": [90, 0, 0], "acceleration": [2, 0, 0], "tumbles": true}}, {})",
                  shape, radius, ground)),
              1)
              .scene.bodies[0];
      EXPECT_TRUE(near(end.position, {1 / (1 + moment / squared(radius)), radius, 0}, 1e-7))
          << shape;
    }
  }
}

TEST(Shapes, EachComesToRestOnItsTrueSurface) {
  for (const auto& [shape, height] : std::initializer_list<std::pair<const char*, double>>{
           {R"({"type": "torus", "tube": 0.05})", 0.05},
           {R"({"type": "torus", "tessellation": 8, "tube": 0.05})", 0.05},
           {R"({"type": "dumbbell"})", 0.12},
           {R"({"type": "cone", "smooth": true})", 0.125},
           {R"({"type": "cylinder", "height": 0.02})", 0.01},
           {R"({"type": "capsule"})", 0.15}}) {
    const Frame end = run(
        falling(fmt::format(
            R"("contact": {{"restitution": 0.3, "friction": 0.5, "rolling_friction": 0.01}}, "planes": [{{}}],
        "bodies": [{{"shape": {}, "position": [0, 0.5, 0], "rotation": [20, 10, 5], "tumbles": true}}])",
            shape)),
        6);
    EXPECT_NEAR(end.scene.bodies[0].position.y, height, 1e-4) << shape;
    EXPECT_EQ(end.sleepers, 1) << shape;
  }
}

TEST(Shapes, ABallFallsThroughAHoleThatItFitsAndSitsInOneThatItDoesNot) {
  const auto height = [](double radius) {
    return run(falling(fmt::format(
                   R"("contact": {{"restitution": 0, "friction": 0.5}}, "bodies": [{{"shape": {{"type": "torus", "radius": 0.3, "tube": 0.1}}, "locked": true}}],
        "balls": [{{"radius": {}, "position": [0, 0.5, 0]}}])",
                   radius)),
               1)
        .scene.balls[0]
        .position.y;
  };
  EXPECT_NEAR(height(0.199), 0.5 - 4.9, 1e-9);
  EXPECT_NEAR(height(0.4), 0.4, 1e-5);
}

TEST(Shapes, ABallRollsInsideATubeWithThePeriodOfItsClosedForm) {
  const Frame end = run(falling(fmt::format(R"("contact": {{"restitution": 0, "friction": 1}},
      "bodies": [{{"shape": {{"type": "cylinder", "radius": 1.1, "bore": 1}}, "rotation": [90, 0, 0], "locked": true}}],
      "balls": [{{"radius": 0.1, "position": [{}, {}, 0]}}])",
                                            0.9 * std::sin(0.2), -0.9 * std::cos(0.2))),
                        5 * std::comp_ellint_1(std::sin(0.1)) * std::sqrt(0.9 * 1.4 / 9.8));
  EXPECT_TRUE(near(end.scene.balls[0].position, {0, -0.9, 0}, 3e-4));
}

TEST(Shapes, OneRingHangsInAnother) {
  const Scene end = run(falling(R"("contact": {"restitution": 0, "friction": 0.4}, "bodies": [
      {"shape": {"type": "torus", "tube": 0.05}, "rotation": [90, 0, 0], "locked": true},
      {"shape": {"type": "torus", "tube": 0.05}, "rotation": [90, 90, 0], "position": [0, -0.25, 0], "tumbles": true}])"),
                        0.4)
                        .scene;
  EXPECT_TRUE(near(end.bodies[1].position, {0, -0.3, 0}, 1e-3));
}

TEST(Shapes, ACompoundIsCentredAndHasItsPartsInertia) {
  const Scene scene =
      run(R"({"bodies": [{"tumbles": true, "mass": 4, "shape": {"type": "compound", "parts": [
      {"shape": {"type": "sphere", "radius": 0.1, "smooth": true}, "density": 3},
      {"shape": {"type": "sphere", "radius": 0.1, "smooth": true}, "position": [0.8, 0, 0]}]}}]})",
          0)
          .scene;
  EXPECT_NEAR(reach_along(placed(scene, 0), {1, 0, 0}), 0.7, 1e-12);
  EXPECT_TRUE(near(inertia_of(scene, 0).angular_momentum_from(Vec3(1), {1, 0, 0, 0}),
                   {0.016, 0.496, 0.496}));
}

TEST(Shapes, AFineMeshRocksWithoutMakingEnergy) {
  Polyhedron egg = sphere_surface(0.5, 96);
  for (Vec3& vertex : egg.vertices) vertex *= Vec3(1, 0.6, 0.8);
  Frame start = run(
      falling(
          R"("contact": {"restitution": 0.3, "friction": 0.5}, "planes": [{}], "bodies": [{"position": [0, 0.5, 0], "rotation": [25, 10, 15], "tumbles": true}])"),
      0);
  start.scene.bodies.edit()[0].solid = std::make_shared<const Solid>(faceted(egg), 0);
  const Frame end = run(start, 2);
  EXPECT_NEAR(reach_along(placed(end.scene, 0), {0, -1, 0}), end.scene.bodies[0].position.y, 3e-4);
  EXPECT_LT(std::abs(end.energy_error()), 0.005 * end.tally.dissipated);
}

TEST(Shapes, ARingRestsRoundAPegThatItDoesNotTouch) {
  for (const char* ring : {R"("torus", "radius": 0.2, "tube": 0.05)",
                           R"("cylinder", "radius": 0.25, "height": 0.1, "bore": 0.15)"}) {
    const std::string scene = R"({"forces": [{"type": "gravity"}], "contact": {"restitution": 0},
      "box": {"size": [2, 2, 2]},
      "bodies": [{"position": [0.01, -0.95, 0], "tumbles": true, "shape": {"type": )" +
                              std::string(ring) + R"(}},
        {"position": [0, -0.9, 0], "locked": true, "shape": {"type": "box", "width": 0.1, "height": 0.4, "depth": 0.1}}]})";
    EXPECT_TRUE(near(run(scene, 0.2).scene.bodies[0].position, {0.01, -0.95, 0}, 1e-4)) << ring;
  }
}

}  // namespace
}  // namespace carom
