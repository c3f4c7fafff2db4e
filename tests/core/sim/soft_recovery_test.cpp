// Soft solids that are crushed, turned inside out or pulled by a machine, and then let go.

#include <complex>

#include "core/geometry/tangles.hpp"
#include "tests/support/soft.hpp"

namespace carom {
namespace {

// It could knot where its cells turn different ways.
TEST(Soft, ASolidRecoversFromBeingFlatInsideOutOrScrambled) {
  Random random(1, 0);
  for (const char* poisson : {"0", "0.3", "0.49"})
    for (const Vec3& size : {Vec3(0.5), Vec3(0.75, 0.5, 0.375), Vec3(1.25, 0.25, 0.25)})
      for (const double scale : {0.0, -0.81, -0.85, -0.89, -0.93, -1.0, -1.15, 1.0}) {
        SCOPED_TRACE(fmt::format("{} {} {}", poisson, size.x, scale));
        const double scatter = scale == 1 ? 0.25 : 1e-9;
        const Frame first = deformed_cube(
            fmt::format(
                R"("shape": {{"type": "box", "width": {}, "height": {}, "depth": {}}}, "poisson": {}, "damping": 0.01)",
                size.x, size.y, size.z, poisson),
            [&](Vec3& position, Vec3& /*velocity*/) {
              position = position * Vec3(1, scale, 1) + scatter * random.direction();
            });
        const Frame end = run(first, size.x > 1 ? 12 : 3);  // the bar rings for longer
        EXPECT_NEAR(value_in(end, "s.volume") / (size.x * size.y * size.z), 1, 1e-3);
        EXPECT_LT(end.totals.elastic, 1);
        EXPECT_LT(std::abs(end.energy_error()), 0.15 * first.totals.elastic);
      }
}

// Its middle line doubles back, and the cells round the bend make a whole turn.
TEST(Soft, ABarThatIsTurnedLikeASockSpringsOpen) {
  for (const char* poisson : {"0", "0.3", "0.45"}) {
    const Frame first = deformed_cube(
        fmt::format(
            R"("shape": {{"type": "box", "width": 1.25, "height": 0.25, "depth": 0.25}}, "poisson": {}, "damping": 0.01)",
            poisson),
        [](Vec3& position, Vec3& /*velocity*/) {
          const std::complex across(position.x, position.y);
          const std::complex folded = across * across / (std::abs(across) + 1e-9);
          position = Vec3(folded.real(), folded.imag() / 2 + 1e-3 * position.x, position.z);
        });
    const auto is_knotted = [](const Frame& frame) {
      const SoftSolid& bar = frame.scene.solids[0];
      return has_disclination(*bar.mesh, positions_of(bar));
    };
    EXPECT_TRUE(is_knotted(first));
    const Frame end = run(first, 10);
    EXPECT_FALSE(is_knotted(end));
    EXPECT_NEAR(value_in(end, "s.volume") / (1.25 * 0.25 * 0.25), 1, 1e-3) << poisson;
    EXPECT_LT(end.totals.elastic, 1) << poisson;
  }
}

TEST(Soft, ASolidRecoversFromUnderAPiston) {
  for (const char* poisson : {"0.3", "0.49"})
    for (const double left : {0.1, 0.02}) {
      SCOPED_TRACE(fmt::format("{} {}", poisson, left));
      const Frame end = run(open_space(kG, 0,
                                       fmt::format(
                                           R"("planes": [{{}}], "contact": {{"friction": 0}},
      "solids": [{{"name": "s", "shape": {{"type": "box", "width": 0.2, "height": 0.2, "depth": 0.2}}, "cell": 0.04, "poisson": {}, "position": [0, 0.101, 0]}}],
      "bodies": [{{"name": "p", "shape": {{"type": "box", "width": 3, "height": 0.1, "depth": 3}}, "mass": 10, "position": [0, 0.3, 0]}}],
      "joints": [{{"type": "slider", "ends": [null, "p"], "axis": [0, 1, 0], "drive": "t < 2 ? -{} * sin(pi * t / 2)^2 : 0"}}])",
                                           poisson, 0.25 - 0.2 * left)),
                            4);
      EXPECT_NEAR(value_in(end, "s.volume") / 0.008, 1, 0.01);
      EXPECT_LT(end.totals.elastic, 0.2);
    }
}

TEST(Soft, ASolidThatBucklesUnderAPistonGainsNoEnergy) {
  const Frame end = run(open_space(0, 0, R"("planes": [{}],
      "solids": [{"shape": {"type": "box", "width": 0.2, "height": 0.2, "depth": 0.2}, "cell": 0.025, "position": [0, 0.1, 0]}],
      "bodies": [{"name": "p", "shape": {"type": "box", "width": 3, "height": 0.1, "depth": 3}, "position": [0, 0.25, 0]}],
      "joints": [{"type": "slider", "ends": [null, "p"], "axis": [0, 1, 0], "drive": "t < 1 ? -0.13 * sin(pi * t / 2)^2 : -0.13"}])"),
                        2);
  EXPECT_LT(end.energy_error(), 0.001 * end.tally.input);
}

/// A cube whose base is fixed, and whose top is pinned to a small grip on a driven slider.
std::string gripped_cube(double grip_x, const std::string& drive) {
  return open_space(
      0, 0,
      fmt::format(
          R"("solids": [{{"name": "s", "shape": {{"type": "box", "width": 0.2, "height": 0.2, "depth": 0.2}}, "cell": 0.05, "young": 3e4, "poisson": 0,
      "damping": 0.005, "pins": [{{"within": [[-1, -1, -1], [1, -0.099, 1]]}}, {{"within": [[-1, 0.099, -1], [1, 1, 1]], "to": "h"}}]}}],
      "bodies": [{{"name": "h", "shape": {{"type": "box", "width": 0.02, "height": 0.02, "depth": 0.02}}, "position": [{}, 0.12, 0]}}],
      "joints": [{{"type": "slider", "ends": [null, "h"], "axis": [0, 1, 0], "drive": "{}"}}])",
          grip_x, drive));
}

TEST(Soft, AJointedGripStretchesASolidFromAnywhere) {
  constexpr double kStored = 3e4 * 0.2 / 2 * 0.002 * 0.002;
  for (const double grip_x : {0.0, 0.3, 3.0}) {
    const Frame end = run(gripped_cube(grip_x, "0.002 * t^2"), 1);
    EXPECT_NEAR(end.totals.elastic, kStored, 0.01 * kStored) << grip_x;
    EXPECT_NEAR(end.energy_error(), 0, 1e-3 * kStored) << grip_x;
  }
}

TEST(Soft, ASolidThatIsPulledThroughItselfComesBack) {
  const Frame end = run(gripped_cube(0.8, "t < 2 ? -0.3 * sin(pi * t / 2)^2 : 0"), 3);
  EXPECT_NEAR(value_in(end, "s.volume"), 0.008, 1e-6);
  EXPECT_LT(end.totals.elastic, 1e-6);
}

TEST(Soft, AGripThatIsDrivenIntoFixedPinsStopsTheRunWithAReason) {
  try {
    run(gripped_cube(0, "-0.3 * sin(pi * t / 2)^2"), 1);
    ADD_FAILURE();
  } catch (const RunError& error) {
    EXPECT_TRUE(mentions(error.what(), {"driven into the pinned vertices"}));
  }
}

}  // namespace
}  // namespace carom
