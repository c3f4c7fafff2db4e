// A face or an edge that rests on something, as one contact with a linear pressure.

#include "tests/support/mechanisms.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

/// One body of unit mass on a floor with a kinetic friction of 0.25, and a static one of 0.4.
Frame on_the_floor(const std::string& body, double seconds) {
  return run(
      falling(
          R"("planes": [{}], "contact": {"restitution": 0, "friction": 0.25, "static_friction": 0.4}, "bodies": [{)" +
          body + "}]"),
      seconds);
}

TEST(Patches, ACrateHoldsUpToItsStaticLimitAndThenBreaksAwayAsAWhole) {
  const auto pushed = [](double share) {
    return on_the_floor(
               fmt::format(
                   R"js("shape": {{"type": "box", "width": 0.5, "height": 0.4, "depth": 0.5}}, "position": [0, 0.2, 0],
  "forces": [{{"type": "formula", "force": ["{}*0.4*9.8*min(t, 1)", "0", "0"]}}])js",
                   share),
               3)
        .scene.bodies[0];
  };
  EXPECT_TRUE(near(pushed(0.9999).position, {0, 0.2, 0}));
  // It breaks away at 0.8 s.
  EXPECT_NEAR(pushed(1.25).velocity.x, 4.9 * (1 - 0.64) / 2 + 4.9 * 2 - 2.45 * 2.2, 1e-6);
}

TEST(Patches, TwistingIsResistedAtTheMeanDistanceFromTheCentre) {
  const auto slowing = [](const std::string& shape) {
    const Frame end =
        on_the_floor(shape + R"(, "position": [0, 0.01, 0], "spin": [0, 2000, 0])", 0.1);
    return (2000 - end.scene.bodies[0].spin.y) * kDegree / (0.1 * 0.25 * 9.8);
  };
  EXPECT_NEAR(slowing(R"("shape": {"type": "cylinder", "radius": 0.1, "height": 0.02})") * 0.005,
              0.2 / 3, 1e-8);
  EXPECT_NEAR(
      slowing(R"("shape": {"type": "box", "width": 0.2, "height": 0.02, "depth": 0.2})") * 0.04 / 6,
      0.2 * (std::sqrt(2.0) + std::asinh(1.0)) / 6, 1e-7);
}

// Farkas, Bartels, Unger and Wolf (2003).
TEST(Patches, APuckStopsSlidingAndSpinningTogether) {
  const std::string puck =
      R"("shape": {"type": "cylinder", "radius": 0.1, "height": 0.002}, "position": [0, 0.001, 0], "velocity": [1, 0, 0], "spin": [0, 900, 0])";
  double stop = 0.4;
  while (length(on_the_floor(puck, stop).scene.bodies[0].velocity) > 0.02) stop += 0.005;
  const Body late = on_the_floor(puck, stop).scene.bodies[0];
  EXPECT_NEAR(length(late.velocity) / (0.1 * late.spin.y * kDegree), 0.653, 0.01);
}

TEST(Patches, ADroppedPlateMakesNoEnergy) {
  const Frame end = on_the_floor(
      R"("shape": {"type": "cylinder", "radius": 0.1, "height": 0.015}, "position": [0, 0.2, 0], "rotation": [25, 0, 0], "spin": [0, 250, 80])",
      10);
  EXPECT_NEAR(end.energy_error(), 0, 1e-5);
}

TEST(Patches, ARingTipsOverAnEdgeWithoutSinkingIntoIt) {
  const Frame end =
      run(falling(R"("planes": [{}], "contact": {"restitution": 0, "friction": 0.5}, "bodies": [
  {"shape": {"type": "box", "width": 1.4, "height": 0.05, "depth": 0.6}, "position": [0, 0.3, 0], "rotation": [0, 0, -10.998], "locked": true},
  {"shape": {"type": "torus", "radius": 0.12, "tube": 0.04}, "position": [-0.4, 0.75, 0], "rotation": [34.58, 161.925, 127.07]}])"),
          2.5);
  EXPECT_NEAR(end.energy_error(), 0, 2e-5);
}

}  // namespace
}  // namespace carom
