// Cloths and soft solids that start overlapping something.

#include "core/base/random.hpp"
#include "tests/support/crossings.hpp"
#include "tests/support/soft.hpp"

namespace carom {
namespace {

constexpr const char* kJelly =
    R"("solids": [{"name": "jelly", "shape": {"type": "sphere", "radius": 0.2}, "cell": 0.08, "young": 30000}])";
constexpr const char* kCoarseCloth = R"("cloths": [{"cells": [2, 2], "thickness": 0.02}])";

std::string in_a_box(const std::string& first, const std::string& second) {
  return fmt::format(R"({{"box": {{"size": [3, 3, 3]}}, {}, {}}})", first, second);
}

/// With no forces, whatever energy a run finds has come from an overlap.
void expect_clear_and_still(const std::string& scene) {
  constexpr double kRounding = 1e-12;  // J
  const Frame last = run(scene, 0.02);
  EXPECT_EQ(count_crossings(last.scene), 0) << scene;
  EXPECT_GT(least_gap_to_rigid(last.scene), 0) << scene;
  EXPECT_LT(value_in(last, "kinetic + elastic + dissipated"), kRounding) << scene;
}

TEST(SoftOverlap, ASolidIsLiftedJustOutOfAFloor) {
  const std::string scene = in_a_box(kJelly, R"("planes": [{}])");
  EXPECT_TRUE(mentions(warnings_of(scene), {"/solids/0", "through /planes/0", "moved"}));
  const SoftSolid solid = draft_of(scene).opening.solids[0];
  EXPECT_NEAR(bounds_of(solid).low.y, 0, 1e-3);
  EXPECT_TRUE(near(solid.position, {0, 0.2, 0}, 0.01));
  expect_clear_and_still(scene);
}

TEST(SoftOverlap, WhatOnlyTouchesIsLeftAlone) {
  for (const char* other :
       {R"("planes": [{}])", R"("planes": [{"size": [0.5, 0.5]}])",
        R"("balls": [{"radius": 0.25, "position": [0, 0.25, 0]}])",
        R"("balls": [{"radius": 0.25, "position": [0, -0.25, 0], "locked": true}])"}) {
    const std::string scene = in_a_box(kCoarseCloth, other);
    EXPECT_EQ(warnings_of(scene), "") << other;
    EXPECT_EQ(draft_of(scene).opening.cloths[0].position, Vec3(0)) << other;
  }
}

TEST(SoftOverlap, AFreeObjectGivesWayAndAFixedOneDoesNot) {
  const auto with_ball = [](const char* more) {
    return in_a_box(
        kCoarseCloth,
        fmt::format(R"("balls": [{{"radius": 0.05, "position": [0.3, -0.03, 0.1]{}}}])", more));
  };
  EXPECT_TRUE(mentions(warnings_of(with_ball("")), {"/balls/0", "overlapped /cloths/0"}));
  const Scene free = draft_of(with_ball("")).opening;
  EXPECT_EQ(free.cloths[0].position, Vec3(0));
  EXPECT_TRUE(near(free.balls[0].position, {0.3, -0.06, 0.1}));
  const Scene locked = draft_of(with_ball(R"(, "locked": true)")).opening;
  EXPECT_TRUE(near(locked.cloths[0].position, {0, 0.03, 0}));
  EXPECT_EQ(locked.balls[0].position, Vec3(0.3, -0.03, 0.1));
}

TEST(SoftOverlap, WhatIsWhollyInsideASolidIsTakenOut) {
  const std::string scene = in_a_box(kJelly, R"("balls": [{"radius": 0.03}])");
  EXPECT_GT(length(draft_of(scene).opening.balls[0].position), 0.22);
  const Scene nested =
      draft_of(in_a_box(kJelly, R"("cloths": [{"size": [0.1, 0.1], "cells": [2, 2]}])")).opening;
  EXPECT_GT(distance(nested.solids[0].position, nested.cloths[0].position), 0.19);
}

TEST(SoftOverlap, ARingRoundASolidIsNotInsideIt) {
  EXPECT_EQ(
      warnings_of(in_a_box(
          kJelly, R"("bodies": [{"shape": {"type": "torus", "radius": 0.4, "tube": 0.05}}])")),
      "");
}

TEST(SoftOverlap, PinsMayBeBuiltIntoAWall) {
  EXPECT_EQ(
      warnings_of(in_a_box(
          R"("cloths": [{"cells": [4, 4], "pins": [{"within": [[-1, -1, -1], [-0.2, 1, 1]]}]}])",
          R"("planes": [{"point": [-0.1, 0, 0], "normal": [1, 0, 0]}])")),
      "");
}

TEST(SoftOverlap, APinThatIsClearOfSomethingExcusesNoOverlapWithIt) {
  expect_clear_and_still(in_a_box(
      R"("cloths": [{"cells": [1, 1], "pins": [{"within": [[-1, -1, -1], [-0.2, 1, 1]]}]}])",
      R"("balls": [{"radius": 0.1, "locked": true}])"));
}

TEST(SoftOverlap, VerticesInsideWhatItIsPinnedToArePinnedToo) {
  const std::string scene =
      in_a_box(R"("cloths": [{"cells": [10, 10], "pins": [{"at": [0, 0, 0], "to": "bead"}]}])",
               R"("balls": [{"name": "bead", "radius": 0.12}])");
  EXPECT_TRUE(mentions(warnings_of(scene), {"/cloths/0/pins", "4 vertices", "/balls/0"}));
  EXPECT_LT(value_in(run(scene, 0.05), "kinetic + elastic + dissipated"), 1e-12);
}

TEST(SoftOverlap, ARoundSolidThatJustFitsUnderALidStaysThere) {
  for (const char* shape : {R"("type": "cylinder", "radius": 0.1, "height": 0.2, "bore": 0.07)",
                            R"("type": "sphere", "radius": 0.1, "smooth": true)"}) {
    const std::string scene = in_a_box(
        fmt::format(R"("solids": [{{"name": "s", "shape": {{{}}}, "position": [0, -1.4, 0]}}])",
                    shape),
        R"("bodies": [{"locked": true, "position": [0, -1.28, 0], "shape": {"type": "box", "height": 0.04}}])");
    EXPECT_EQ(warnings_of(scene), "") << shape;
    EXPECT_NEAR(value_in(run(scene, 0.1), "s.y"), -1.4, 1e-3) << shape;
  }
}

TEST(SoftOverlap, WhatCannotFitIsRefused) {
  EXPECT_TRUE(mentions(error_of(R"({"cloths": [{"size": [100, 100]}]})"),
                       {"/cloths/0", "outside the box", "no room"}));
  EXPECT_EQ(warnings_of(R"({"box": {"size": [1, 1, 1]}, "cloths": [{"size": [1, 1]}]})"), "");
}

TEST(SoftOverlap, ClothsOnOneSpotAreStackedAndCrossedOnesAreParted) {
  const std::string stacked = R"({"cloths": [{"cells": [4, 4]}, {"cells": [4, 4]}]})";
  EXPECT_EQ(warnings_of(stacked), "");
  expect_clear_and_still(stacked);
  EXPECT_TRUE(mentions(warnings_of(R"({"cloths": [{}, {"rotation": [30, 0, 0]}]})"),
                       {"/cloths/1", "crossed /cloths/0"}));
}

TEST(SoftOverlap, RandomOverlapsMakeNoEnergy) {
  constexpr std::array kOthers{
      R"("planes": [{"normal": [1, 2, 0]}])",
      R"("planes": [{"size": [0.6, 0.6]}])",
      R"("planes": [{"point": [0, -0.1, 0]}], "balls": [{"radius": 0.3, "position": [0, -1, 0], "locked": true}])",
      R"("balls": [{"radius": 0.15}, {"radius": 0.1, "position": [0, 0.3, 0]}])",
      R"("bodies": [{"shape": {"type": "box", "width": 0.4, "height": 0.3, "depth": 0.4}}])",
      R"("bodies": [{"shape": {"type": "cylinder", "radius": 0.2, "height": 0.3}, "locked": true}])",
      R"("bodies": [{"shape": {"type": "torus", "radius": 0.2, "tube": 0.06}}])",
      R"("balls": [{"name": "bob", "radius": 0.15}], "joints": [{"type": "rod", "ends": [null, "bob"], "points": [[0, 1, 0], null]}])"};
  Random random(7, 0);
  const auto placing = [&] {
    const Vec3 position = 0.08 * random.direction();
    const Vec3 rotation = 90.0 * random.direction();
    return fmt::format(R"("position": [{}, {}, {}], "rotation": [{}, {}, {}])", position.x,
                       position.y, position.z, rotation.x, rotation.y, rotation.z);
  };
  for (const char* other : kOthers) {
    const std::string cloth = fmt::format(R"("cloths": [{{"cells": [5, 5], {}}}])", placing());
    const std::string solid = fmt::format(
        R"("solids": [{{"shape": {{"type": "sphere", "radius": 0.2}}, "cell": 0.1, {}}}])",
        placing());
    for (const std::string& soft : {cloth, solid, fmt::format("{}, {}", cloth, solid)})
      expect_clear_and_still(in_a_box(soft, other));
  }
}

}  // namespace
}  // namespace carom
