// What cloths and soft solids do to each other and to rigid things.

#include "tests/support/crossings.hpp"
#include "tests/support/soft.hpp"

namespace carom {
namespace {

Frame expect_no_crossing(const std::string& scene, double seconds) {
  return watch_run(*draft_of(scene).now, seconds, static_cast<int>(60 * seconds),
                   [](const Frame& frame) {
                     EXPECT_EQ(count_crossings(frame.scene), 0) << "at " << frame.scene.time;
                     EXPECT_GT(least_gap_to_rigid(frame.scene), 0) << "at " << frame.scene.time;
                   });
}

constexpr const char* kFallingEdgeOn =
    R"("contact": {"friction": 0.5}, "planes": [{}], "cloths": [{"name": "c", "size": [0.3, 1], "cells": [8, 28],
  "position": [0, 0.55, 0], "rotation": [88, 0, 1], "stiffness": 200, "bending": 1e-6, "self_contact": )";

TEST(SoftContact, TheCheckerSeesCrossingsOnceSelfContactIsOff) {
  EXPECT_GT(
      count_crossings(run(open_space(kG, 0.5, kFallingEdgeOn + std::string("false}]")), 0.7).scene),
      0);
}

TEST(SoftContact, ASheetFallsEdgeOnIntoFolds) {
  const Frame end =
      expect_no_crossing(open_space(kG, 0.5, kFallingEdgeOn + std::string("true}]")), 1.2);
  EXPECT_LT(value_in(end, "c.max_y"), 0.15);
  EXPECT_LT(value_in(end, "c.max_z - c.min_z"), 0.7);
}

TEST(SoftContact, ASheetDrapesASphere) {
  const Frame end = expect_no_crossing(
      open_space(kG, 0.5,
                 R"("contact": {"friction": 0.5}, "balls": [{"radius": 0.15, "locked": true}],
    "cloths": [{"name": "c", "cells": [24, 24], "position": [0.01, 0.3, 0], "stiffness": 200, "bending": 1e-6}])"),
      1.2);
  EXPECT_NEAR(value_in(end, "c.max_y"), 0.152, 0.01);
  EXPECT_LT(value_in(end, "c.min_y"), -0.3);
}

TEST(SoftContact, ARibbonIsTwistedFourTimes) {
  const Frame end = expect_no_crossing(open_space(0, 2, R"("contact": {"friction": 0.3},
    "bodies": [{"name": "grip", "position": [0.35, 0, 0], "shape": {"type": "box", "width": 0.02, "height": 0.02, "depth": 0.2}}],
    "joints": [{"type": "hinge", "name": "h", "ends": [null, "grip"], "axis": [1, 0, 0], "motor": {"speed": 960, "torque": 100}}],
    "cloths": [{"size": [0.6, 0.15], "cells": [24, 6], "stiffness": 100,
      "pins": [{"within": [[-1, -1, -1], [-0.3, 1, 1]]}, {"within": [[0.3, -1, -1], [1, 1, 1]], "to": "grip"}]}])"),
                                       1.5);
  EXPECT_GT(value_in(end, "h.angle"), 1400);
}

TEST(SoftContact, ThreeSheetsPileOnASpinningBall) {
  const Frame end = expect_no_crossing(
      open_space(kG, 0.5, R"("contact": {"friction": 0.6}, "planes": [{"point": [0, -0.25, 0]}],
    "balls": [{"name": "ball", "radius": 0.18, "mass": 50}],
    "joints": [{"type": "hinge", "ends": [null, "ball"], "axis": [0, 1, 0], "motor": {"speed": 300, "torque": 1000}}],
    "cloths": [{"name": "a", "cells": [14, 14], "position": [0, 0.22, 0], "stiffness": 200},
               {"cells": [14, 14], "position": [0, 0.26, 0], "rotation": [0, 30, 0], "stiffness": 200},
               {"name": "c", "cells": [14, 14], "position": [0, 0.3, 0], "rotation": [0, 60, 0], "stiffness": 200}])"),
      1.5);
  EXPECT_GT(value_in(end, "c.max_y"), value_in(end, "a.max_y"));
  EXPECT_GT(motion_of(end.scene, 2).angular_momentum().y, 1e-3);
}

TEST(SoftContact, NothingSmallSharpOrFastSlipsThroughACoarseCloth) {
  const auto under_net = [](const std::string& thing) {
    return open_space(
        kG, 0,
        R"("contact": {"friction": 0.3}, "cloths": [{"name": "c", "cells": [4, 4], "pins": [{"within": [[-1, -1, -1], [-0.5, 1, 1]]},
      {"within": [[0.5, -1, -1], [1, 1, 1]]}]}], )" +
            thing);
  };
  for (
      const char* thing :
      {R"("balls": [{"name": "b", "radius": 0.005, "mass": 0.002, "position": [0.07, 0.5, 0.03], "velocity": [0, -100, 0]}])",
       R"("bodies": [{"name": "b", "mass": 0.2, "position": [0.07, 0.3, 0.03], "rotation": [170, 0, 0], "shape": {"type": "tetrahedron", "height": 0.1}}])",
       R"("bodies": [{"name": "b", "mass": 0.2, "position": [0.07, 0.3, 0.03], "rotation": [20, 0, 0], "shape": {"type": "torus", "radius": 0.05, "tube": 0.01}}])",
       R"("bodies": [{"name": "b", "mass": 0.2, "position": [0.07, 0.3, 0.03], "rotation": [180, 0, 0], "shape": {"type": "cone", "radius": 0.03, "height": 0.1, "smooth": true}}])"}) {
    SCOPED_TRACE(thing);
    const Frame end = expect_no_crossing(under_net(thing), 0.5);
    EXPECT_GT(value_in(end, "b.y"), value_in(end, "c.min_y"));
  }
}

TEST(SoftContact, AClothHangsOverAThinPlaneAndLiesInABowl) {
  for (
      const char* fixed :
      {R"("planes": [{"size": [0.3, 2]}])",
       R"("surfaces": [{"profile": ["s", "s^2 - 0.3"], "range": [0, 0.5], "sweep": "revolve"}])"}) {
    const Frame end =
        expect_no_crossing(open_space(kG, 2, std::string(fixed) + R"(, "contact": {"friction": 0.4},
      "cloths": [{"name": "c", "size": [0.5, 0.5], "cells": [7, 7], "stiffness": 200, "position": [0, 0.1, 0]}])"),
                           0.5);
    EXPECT_GT(value_in(end, "c.min_y"), -0.3) << fixed;
  }
}

TEST(SoftContact, AClothBesideAThinPlaneDoesNotFeelIt) {
  for (const double turn : {0, 20, 45}) {
    const Frame last = run(open_space(0, 0,
                                      fmt::format(R"("planes": [{{"size": [0.6, 0.6]}}],
      "cloths": [{{"name": "c", "cells": [5, 5], "position": [0.32, 0, 0], "rotation": [{}, 0, 90]}}])",
                                                  turn)),
                           0.05);
    EXPECT_LT(value_in(last, "kinetic + elastic"), 1e-12) << turn;
  }
}

TEST(SoftContact, MomentumIsKeptAtEveryMomentAmongAllKinds) {
  const Frame first =
      *draft_of(open_space(0, 0, R"("contact": {"friction": 0.4, "restitution": 0.5},
    "balls": [{"name": "b", "radius": 0.08, "position": [0.1, 0.3, 0], "velocity": [0, -3, 0.2]}, {"name": "p", "position": [0.55, 0, 0.5], "mass": 0.1},
              {"name": "q", "position": [0.9, 0, 0.5], "mass": 0.1}],
    "joints": [{"type": "rod", "ends": ["p", "q"]}],
    "bodies": [{"mass": 2, "position": [-0.1, -0.7, 0], "velocity": [0, 1, 0], "spin": [0, 90, 30], "shape": {"type": "box", "width": 0.2, "height": 0.1, "depth": 0.3}}],
    "cloths": [{"name": "c", "cells": [10, 10], "stiffness": 300, "pins": [{"at": [0.5, 0, 0.5], "to": "p"}]}],
    "solids": [{"name": "s", "shape": {"type": "sphere", "radius": 0.12}, "cell": 0.05, "density": 200, "young": 2e4, "position": [0, -0.25, 0]}])"))
           .now;
  const Frame end = watch_run(first, 1, 37, [&](const Frame& frame) {
    EXPECT_TRUE(near(frame.totals.momentum, first.totals.momentum, 1e-9));
    EXPECT_NEAR(value_in(frame, "Lz"), value_in(first, "Lz"), 3e-3);
    EXPECT_LT(frame.energy_error(), 0.01 * first.totals.kinetic);
    EXPECT_EQ(count_crossings(frame.scene), 0);
  });
  EXPECT_GT(value_in(end, "s.speed"), 0.1);
  EXPECT_GT(value_in(end, "q.speed"), 0.01);
}

TEST(SoftContact, FrictionHoldsBelowItsAngleAndSlidesAbove) {
  for (
      const char* soft :
      {R"("cloths": [{"name": "s", "size": [0.3, 0.3], "cells": [5, 5], "position": [0, 0.001, 0]}])",
       R"("solids": [{"name": "s", "shape": {"type": "box", "height": 0.1}, "cell": 0.1, "young": 1e6, "position": [0, 0.05, 0]}])"})
    for (const double tilt : {20.0, 30.0}) {
      const Frame end = run(
          fmt::format(
              R"({{"box": {{"walls": "none", "rotation": [0, 0, {}]}}, "forces": [{{"type": "gravity"}}], "planes": [{{}}],
        "contact": {{"friction": 0.45}}, {}}})",
              tilt, soft),
          1);
      EXPECT_NEAR(value_in(end, "s.speed"),
                  std::max(0.0, kG * (std::sin(tilt * kDegree) - 0.45 * std::cos(tilt * kDegree))),
                  0.02)
          << soft;
    }
}

TEST(SoftContact, TheyComeToRestAndSleepUnderALoadUntilSomethingHitsThem) {
  const Frame first =
      *draft_of(open_space(kG, 0, R"("contact": {"friction": 0.6, "restitution": 0}, "planes": [{}],
    "bodies": [{"name": "dish", "mass": 2, "position": [0, 0.2, 0], "shape": {"type": "box", "width": 0.15, "height": 0.04, "depth": 0.15}}],
    "balls": [{"name": "late", "position": [0.6, 122.8, 0], "mass": 0.001}],
    "cloths": [{"name": "c", "size": [0.5, 0.5], "cells": [10, 10], "stiffness": 200, "position": [0, 0.05, 0]}],
    "solids": [{"name": "s", "shape": {"type": "box", "width": 0.2, "height": 0.2, "depth": 0.2}, "cell": 0.07, "damping": 0.003, "position": [0.6, 0.12, 0]}])"))
           .now;
  const Frame rested = run(first, 4.8);
  EXPECT_EQ(rested.sleepers, 3);
  EXPECT_EQ(value_in(rested, "s.kinetic + c.kinetic + dish.kinetic"), 0);
  EXPECT_NEAR(value_in(rested, "dish.y"), 0.022, 1e-3);
  EXPECT_NEAR(value_in(rested, "dish.normal_force"), 2 * kG, 0.05);
  EXPECT_GT(value_in(run(first, 5.05), "s.kinetic"), 0);
}

constexpr const char* kSmallBlock =
    R"("shape": {"type": "box", "width": 0.2, "height": 0.2, "depth": 0.2}, "name": "s", "cell": 0.1, "damping": 0.02)";

TEST(SoftContact, APressThatCreepsUpOnASleepingSolidSquashesIt) {
  const Frame end = run(open_space(kG, 5,
                                   fmt::format(R"("contact": {{"friction": 0}}, "planes": [{{}}],
    "solids": [{{{}, "position": [0, 0.1005, 0]}}],
    "bodies": [{{"name": "press", "position": [0, 0.211, 0], "shape": {{"type": "box", "height": 0.02}}}}],
    "joints": [{{"type": "slider", "ends": [null, "press"], "axis": [0, 1, 0], "motor": {{"speed": -4e-4, "force": 1e4}}}}])",
                                               kSmallBlock)),
                        15);
  EXPECT_NEAR(value_in(end, "press.y"), 0.211 - 15 * 4e-4, 1e-6);
  EXPECT_NEAR(value_in(end, "s.max_y"), 0.201 - 15 * 4e-4, 6e-4);
}

TEST(SoftContact, ASleepingSolidStillWeighsOnTheFloor) {
  const Frame asleep = run(
      fmt::format(
          R"({{"box": {{"size": [1, 1, 1]}}, "forces": [{{"type": "gravity"}}, {{"type": "drag", "strength": 5}}],
    "solids": [{{{}, "position": [0, -0.399, 0]}}]}})",
          kSmallBlock),
      5);
  ASSERT_EQ(asleep.sleepers, 1);
  EXPECT_NEAR(run(asleep, 1).tally.wall_impulses.of[2] - asleep.tally.wall_impulses.of[2], 8 * kG,
              0.01 * 8 * kG);
}

TEST(SoftContact, ABeadThatIsLighterThanAVertexRidesOnItsPinAlongAnyAxis) {
  for (const char* place : {"0.12, 0.1, 0.1", "0.1, 0.12, 0.1", "0.1, 0.1, 0.12"}) {
    const Frame end = run(open_space(0, 0,
                                     fmt::format(R"("solids": [{{{}, "velocity": [0.3, 0.3, 0.3],
      "pins": [{{"within": [[0.09, 0.09, 0.09], [1, 1, 1]], "to": "bead"}}]}}],
      "balls": [{{"name": "bead", "radius": 0.01, "mass": 0.01, "position": [{}]}}])",
                                                 kSmallBlock, place)),
                          1);
    constexpr double kLostAtOnce = 0.01 * 3 * 0.3 * 0.3 / 2;
    EXPECT_LT(std::abs(end.energy_error()), kLostAtOnce) << place;
    EXPECT_NEAR(value_in(end, "bead.x - s.x"), 0.1, 0.04) << place;
  }
}

TEST(SoftContact, SolidsStackOnEachOtherAndOnALightBox) {
  const Frame end =
      run(open_space(kG, 5, R"("contact": {"friction": 0.6, "restitution": 0}, "planes": [{}],
    "bodies": [{"name": "tray", "mass": 0.2, "position": [0, 0.01, 0], "shape": {"type": "box", "height": 0.02}}],
    "solids": [{"shape": {"type": "box", "width": 0.3, "height": 0.1, "depth": 0.3}, "cell": 0.1, "young": 1e6, "position": [0, 0.07, 0]},
               {"name": "top", "shape": {"type": "box", "width": 0.2, "height": 0.1, "depth": 0.2}, "cell": 0.1, "young": 1e6, "position": [0.01, 0.17, 0]}])"),
          1.5);
  EXPECT_NEAR(value_in(end, "top.max_y"), 0.22, 2e-3);
  EXPECT_NEAR(value_in(end, "top.x"), 0.01, 1e-3);
  EXPECT_EQ(count_crossings(end.scene), 0);
}

TEST(SoftContact, AHeavyBoxThatLandsOnARugByOneCornerComesToRest) {
  for (const int mass : {8, 50}) {
    const Frame end = watch_run(
        *draft_of(
             fmt::format(
                 R"({{"forces": [{{"type": "gravity"}}], "contact": {{"friction": 0.5, "restitution": 0}},
      "cloths": [{{"size": [0.6, 0.6], "cells": [6, 6], "position": [0, -0.998, 0]}}], "bodies": [{{"name": "b", "mass": {}, "position": [0, -0.5, 0],
      "rotation": [10, 0, 20], "shape": {{"type": "box", "width": 0.2, "height": 0.2, "depth": 0.2}}}}]}})",
                 mass))
             .now,
        1, 50,
        [&](const Frame& frame) { EXPECT_LT(frame.energy_error(), 0.01 * mass * kG * 0.4); });
    EXPECT_NEAR(value_in(end, "b.y"), -0.896, 0.003);
  }
}

/// Something that is dropped 0.2 m onto layers of cloth, which lie on the floor or on a loose
/// table.
Frame dropped_on_layers(const std::string& load, int layers, bool has_table, double seconds) {
  std::string cloths;
  for (int i = 0; i < layers; ++i)
    cloths += fmt::format(
        R"({{"size": [0.6, 0.6], "cells": [6, 6], "position": [{0}, {1}, {0}], "rotation": [0, {2}, 0]}},)",
        0.007 * i, 0.0012 + 0.0024 * i, 17 * i);
  const std::string table =
      R"({"mass": 30, "position": [0, -0.05, 0], "shape": {"type": "box", "width": 1, "height": 0.1, "depth": 1}},)";
  return run(
      open_space(
          kG, 0,
          fmt::format(
              R"("contact": {{"friction": 0.5, "restitution": 0}}, "planes": [{{"point": [0, {}, 0]}}], "cloths": [{}], "bodies": [{} {}])",
              has_table ? -0.1 : 0, cloths, has_table ? table : "", load)),
      seconds);
}

TEST(SoftContact, SomethingHeavyComesToRestOnLayersOfClothAndOnATable) {
  for (
      const std::string load :
      {R"({"name": "b", "mass": 50, "position": [0, 0.3, 0], "rotation": [10, 0, 20], "shape": {"type": "box", "width": 0.2, "height": 0.2, "depth": 0.2}})",
       R"({"name": "b", "mass": 50, "position": [0.02, 0.3, 0.01], "shape": {"type": "sphere", "radius": 0.1}})"})
    for (const auto& [layers, has_table] :
         {std::pair(3, false), std::pair(1, true), std::pair(2, true)}) {
      SCOPED_TRACE(fmt::format("{} on {} layers, table {}", load, layers, has_table));
      const Frame end = dropped_on_layers(load, layers, has_table, 0.9);
      EXPECT_NEAR(value_in(end, "b.y"), 0.1 + 0.0024 * layers, 0.002);
      EXPECT_NEAR(end.tally.dissipated, 50 * kG * (0.2 - 0.0024 * layers), 2);
      EXPECT_LT(end.energy_error(), 0.2);
      EXPECT_LT(end.totals.kinetic, 0.05);
    }
}

TEST(SoftContact, ALoadPassesThroughAClothOrALightPlateOntoASolid) {
  const auto sag_under = [](const std::string& cloth, const std::string& plate, double thickness) {
    const Frame end = run(
        open_space(
            kG, 10,
            fmt::format(
                R"("contact": {{"friction": 0.5, "restitution": 0}}, "planes": [{{}}], "cloths": [{}],
      "solids": [{{"shape": {{"type": "box", "width": 0.2, "height": 0.1, "depth": 0.2}}, "position": [0, 0.0502, 0], "cell": 0.05, "damping": 0.005}}],
      "bodies": [{} {{"name": "load", "mass": 20, "position": [0, {}, 0], "shape": {{"type": "box", "width": 0.24, "height": 0.1, "depth": 0.24}}}}])",
                cloth, plate, 0.17 + thickness)),
        1);
    EXPECT_LT(end.energy_error(), 0.1 * end.tally.dissipated) << cloth << plate;
    EXPECT_LT(end.totals.kinetic, 1e-3) << cloth << plate;
    return 0.15 + thickness - value_in(end, "load.y");
  };
  const double bare = sag_under("", "", 0);
  EXPECT_NEAR(bare, 20 * kG * 0.1 / (1e5 * 0.2 * 0.2), 1e-3);
  EXPECT_NEAR(
      sag_under(R"({"size": [0.3, 0.3], "cells": [8, 8], "position": [0, 0.102, 0]})", "", 0.002),
      bare, 1e-3);
  EXPECT_NEAR(
      sag_under(
          "",
          R"({"mass": 0.1, "position": [0, 0.1055, 0], "shape": {"type": "box", "width": 0.24, "height": 0.01, "depth": 0.24}},)",
          0.01),
      bare, 1e-3);
}

// The plate is jolted by the blow, and then rocks and rattles under the load.
TEST(SoftContact, ALightPlateUnderAHeavyBlowMakesNoEnergy) {
  for (const double plate : {0.01, 0.1, 0.5})
    for (const double tilt : {0, 15}) {
      const std::string scene =
          open_space(kG, 0,
                     fmt::format(
                         R"("contact": {{"friction": 0.5, "restitution": 0.2}}, "planes": [{{}}],
      "solids": [{{"shape": {{"type": "box", "width": 0.2, "height": 0.1, "depth": 0.2}}, "position": [0, 0.051, 0], "cell": 0.05, "damping": 0.005}}],
      "bodies": [{{"mass": {}, "position": [0, 0.107, 0], "shape": {{"type": "box", "width": 0.3, "height": 0.01, "depth": 0.3}}}},
                 {{"mass": 20, "position": [0.01, 0.31, 0], "rotation": [{}, 0, {}], "shape": {{"type": "box", "width": 0.2, "height": 0.2, "depth": 0.2}}}}])",
                         plate, tilt, tilt / 2));
      constexpr double kBlow = 20 * kG * 0.1;
      watch_run(*draft_of(scene).now, 0.6, 6, [&](const Frame& frame) {
        EXPECT_LT(frame.energy_error(), 0.005 * kBlow) << plate << " " << tilt;
      });
    }
}

TEST(SoftContact, AHeavyBlockComesToRestOnAVeryLightPlate) {
  for (const double plate : {0.0004, 0.001, 0.003, 0.01}) {
    const Frame end =
        run(open_space(
                kG, 0,
                fmt::format(R"("contact": {{"friction": 0.5, "restitution": 0.3}}, "planes": [{{}}],
      "solids": [{{"shape": {{"type": "box", "width": 0.4, "height": 0.15, "depth": 0.4}}, "position": [0, 0.075, 0], "cell": 0.075, "damping": 0.005}}],
      "bodies": [{{"mass": {}, "position": [0, 0.165, 0], "shape": {{"type": "box", "width": 0.12, "height": 0.02, "depth": 0.12}}}},
                 {{"mass": 10, "position": [0, 0.24, 0], "shape": {{"type": "box", "width": 0.15, "height": 0.1, "depth": 0.15}}}}])",
                            plate)),
            10);
    EXPECT_EQ(end.totals.kinetic, 0) << plate;
    EXPECT_LT(end.energy_error(), 0) << plate;
  }
}

TEST(SoftContact, AVeryLightPlateThatSlipsFromUnderItsLoadIsNotFlung) {
  const Frame end =
      run(open_space(kG, 0, R"("contact": {"friction": 0.2, "restitution": 0.6}, "planes": [{}],
      "solids": [{"shape": {"type": "box", "width": 0.4, "height": 0.15, "depth": 0.4}, "position": [0, 0.075, 0], "cell": 0.075, "damping": 0.005}],
      "bodies": [{"mass": 0.001, "position": [0, 0.165, 0], "shape": {"type": "box", "width": 0.12, "height": 0.02, "depth": 0.12}},
                 {"mass": 15, "position": [0.02, 0.24, 0], "shape": {"type": "box", "width": 0.15, "height": 0.1, "depth": 0.15}}])"),
          1.5);
  EXPECT_LT(end.energy_error(), 0.2 * end.tally.dissipated);
}

TEST(SoftContact, AVeryLightPlateBetweenTwoSolidsStaysPut) {
  for (const double mass : {0.002, 0.05}) {
    const Frame end =
        run(open_space(kG, 0,
                       fmt::format(R"("contact": {{"friction": 0.5}}, "planes": [{{}}],
      "solids": [{{"shape": {{"type": "box", "width": 0.3, "height": 0.1, "depth": 0.3}}, "position": [0, 0.05, 0], "young": 5e4}},
                 {{"name": "top", "shape": {{"type": "box", "width": 0.2, "height": 0.1, "depth": 0.2}}, "position": [0, 0.17, 0], "young": 5e4}}],
      "bodies": [{{"mass": {}, "position": [0, 0.11, 0], "shape": {{"type": "box", "width": 0.32, "height": 0.02, "depth": 0.32}}}}])",
                                   mass)),
            2);
    EXPECT_LT(std::abs(end.energy_error()), 0.02) << mass;
    EXPECT_LT(end.totals.kinetic, 1e-4) << mass;
    EXPECT_NEAR(value_in(end, "top.x"), 0, 1e-4) << mass;
  }
}

TEST(SoftContact, ABoxThatLandsOnABallUnderACoarseClothDoesNotBounce) {
  for (int tenths = 0; tenths < 10; ++tenths) {
    const Frame end =
        run(open_space(
                kG, 0,
                fmt::format(R"("contact": {{"friction": 0.5, "restitution": 0}}, "planes": [{{}}],
    "bodies": [{{"name": "b", "mass": 20, "position": [0, {}, -0.011], "rotation": [15, 0, 7.5], "shape": {{"type": "box", "width": 0.2, "height": 0.2, "depth": 0.2}}}}],
    "cloths": [{{"size": [0.5, 0.5], "cells": [8, 8], "position": [0, 0.042, 0]}}],
    "balls": [{{"radius": 0.02, "position": [0.02, 0.02, 0], "mass": 0.01}}])",
                            0.294 + 1e-4 * tenths)),
            0.2);
    EXPECT_LT(value_in(end, "b.vy"), 0.3) << tenths;
    EXPECT_LT(end.energy_error(), 0.5) << tenths;
  }
}

TEST(SoftContact, ABallInTheDimpleOfANetComesToRest) {
  const Frame end = run(open_space(kG, 0, R"("contact": {"friction": 0.5},
    "cloths": [{"cells": [12, 12], "stiffness": 5000, "damping": 0.01, "pins": [
      {"within": [[-1, -1, -1], [-0.499, 1, 1]]}, {"within": [[0.499, -1, -1], [1, 1, 1]]},
      {"within": [[-1, -1, -1], [1, 1, -0.499]]}, {"within": [[-1, -1, 0.499], [1, 1, 1]]}]}],
    "balls": [{"mass": 5, "radius": 0.05, "position": [0, 0.053, 0]}])"),
                        15);
  EXPECT_EQ(end.totals.kinetic, 0);
  EXPECT_LT(std::abs(end.energy_error()), 5e-3 * end.tally.dissipated);
}

// A rolling ball slows at 5/7 of the coefficient times g, and a spinning one at 5/2 of the two
// coefficients times g over its radius.
TEST(SoftContact, RollingAndTwistingFrictionSlowABallAsOnAFloor) {
  for (
      const std::string mat :
      {R"("cloths": [{"size": [1.8, 0.4], "cells": [18, 4], "position": [0, 0.002, 0]}],
           "balls": [{"name": "b", "radius": 0.05, "mass": 0.1, "position": [-0.7, 0.0535, 0.02], )",
       R"("solids": [{"shape": {"type": "box", "width": 1.8, "height": 0.1, "depth": 0.4}, "cell": 0.1, "young": 1e7, "position": [0, 0.0505, 0]}],
           "balls": [{"name": "b", "radius": 0.05, "mass": 0.1, "position": [-0.7, 0.152, 0.02], )"}) {
    const auto after = [&](const std::string& motion, double seconds) {
      return run(open_space(kG, 0,
                            fmt::format(
                                R"("planes": [{{}}], "contact": {{"restitution": 0, "friction": 0.5,
        "rolling_friction": 0.05, "twisting_friction": 0.1}}, {}{}}}])",
                                mat, motion)),
                 seconds);
    };
    const Frame rolled = after(R"("velocity": [0.5, 0, 0], "spin": [0, 0, -573])", 2);
    EXPECT_NEAR(value_in(rolled, "b.x"), -0.7 + 0.25 / (2 * 5.0 / 7 * 0.05 * kG), 2e-3);
    const Frame spun = after(R"("spin": [0, 1000, 0])", 0.4);
    EXPECT_NEAR(spun.scene.balls[0].spin.y, 1000 - 0.4 * 2.5 * 0.05 * kG / 0.05 / kDegree, 10);
  }
}

TEST(SoftContact, SolidsThatCollideKeepAngularMomentum) {
  for (const double cell : {0.05, 0.025}) {
    const Frame end = run(open_space(0, 0,
                                     fmt::format(R"("solids": [
      {{"shape": {{"type": "box", "width": 0.3, "height": 0.2, "depth": 0.1}}, "cell": {0}, "damping": 0, "position": [-0.3, 0.05, 0], "velocity": [1, 0, 0]}},
      {{"shape": {{"type": "box", "width": 0.1, "height": 0.2, "depth": 0.3}}, "cell": {0}, "damping": 0, "position": [0.3, -0.08, 0.07], "velocity": [-1, 0, 0]}}])",
                                                 cell)),
                          0.6);
    // Each is 6 kg.
    EXPECT_LT(distance(Vec3(value_in(end, "Lx"), value_in(end, "Ly"), value_in(end, "Lz")),
                       Vec3(0, -6 * 0.07, -6 * 0.13)),
              1e-4)
        << cell;
  }
}

TEST(SoftContact, ABlowThroughLayersOfClothKeepsMomentum) {
  for (
      const std::string struck :
      {R"("bodies": [{"name": "far", "mass": 8, "position": [0, -0.105, 0], "shape": {"type": "box", "width": 0.2, "height": 0.2, "depth": 0.2}}])",
       R"("solids": [{"name": "far", "position": [0, -0.105, 0], "cell": 0.05, "shape": {"type": "box", "width": 0.2, "height": 0.2, "depth": 0.2}}])"}) {
    const Frame end = run(open_space(0, 0, struck + R"(, "contact": {"friction": 0.5},
      "balls": [{"mass": 8, "radius": 0.1, "position": [0.01, 0.12, 0], "velocity": [0, -1, 0]}],
      "cloths": [{"size": [0.4, 0.4], "cells": [6, 6]},
                 {"size": [0.4, 0.4], "cells": [6, 6], "position": [0, 0.003, 0], "rotation": [0, 20, 0]}])"),
                          0.2);
    EXPECT_LT(distance(end.totals.momentum, Vec3(0, -8, 0)), 1e-6) << struck;
    EXPECT_LT(value_in(end, "far.vy"), -0.48) << struck;
    EXPECT_LT(end.energy_error(), 0.04) << struck;
    EXPECT_EQ(count_crossings(end.scene), 0) << struck;
  }
}

TEST(SoftContact, ARugHardlyChangesHowAHeavySolidLands) {
  const auto dropped = [](const std::string& rug) {
    return run(open_space(kG, 0, rug + R"("contact": {"friction": 0.6}, "planes": [{}],
      "solids": [{"name": "j", "shape": {"type": "box", "width": 0.4, "height": 0.4, "depth": 0.4},
                  "cell": 0.1, "young": 30000, "damping": 0.003, "position": [0, 0.5, 0]}])"),
               1);
  };
  const Frame bare = dropped("");
  const Frame on_rug =
      dropped(R"("cloths": [{"cells": [12, 12], "thickness": 0.002, "position": [0, 0.002, 0]}],)");
  EXPECT_NEAR(value_in(on_rug, "j.y"), value_in(bare, "j.y"), 0.01);
  EXPECT_NEAR(value_in(on_rug, "dissipated") / value_in(bare, "dissipated"), 1, 0.05);
}

TEST(SoftContact, AHammockHoldsAHeapOfBalls) {
  const Frame end = run(open_space(kG, 2, R"("contact": {"friction": 0.3, "restitution": 0.2},
    "make": [{"type": "gas", "count": 30, "radius": 0.04, "mass": 0.05, "speed": 0, "size": [0.4, 0.4, 0.4], "centre": [0, 0.3, 0]}],
    "cloths": [{"name": "c", "cells": [10, 10], "stiffness": 100, "pins": [{"within": [[-1, -1, -1], [-0.5, 1, 1]]}, {"within": [[0.5, -1, -1], [1, 1, 1]]},
      {"within": [[-1, -1, -1], [1, 1, -0.5]]}, {"within": [[-1, -1, 0.5], [1, 1, 1]]}]}])"),
                        1.5);
  for (const Ball& ball : end.scene.balls) EXPECT_GT(ball.position.y, value_in(end, "c.min_y"));
  EXPECT_GT(least_gap_to_rigid(end.scene), 0);
  EXPECT_LT(end.energy_error(), 0.02 * end.tally.dissipated);
}

TEST(SoftContact, WhatTouchesNothingSoftMovesAsIfThereWereNone) {
  const std::string pendulum =
      R"("balls": [{"name": "b", "position": [1, 0, 0]}], "joints": [{"type": "rod", "ends": [null, "b"], "points": [[0, 0, 0], null]}])";
  const std::string cloth =
      R"("cloths": [{"name": "c", "cells": [4, 4], "position": [0, 0, 0.7], "pins": [{"at": [0, 0, 0]}]}])";
  const Frame both = run(open_space(kG, 0, pendulum + ", " + cloth), 0.4);
  EXPECT_EQ(both.scene.balls[0].position,
            run(open_space(kG, 0, pendulum), 0.4).scene.balls[0].position);
}

TEST(Gallery, TheTableclothLeavesTheDishesOnlyIfItIsPulledFast) {
  const Frame fast = lesson_at("tablecloth", {}, 1.5);
  EXPECT_LT(value_in(fast, "plate.x"), 0);
  EXPECT_NEAR(value_in(fast, "plate.y + cup.y"), 0.05, 1e-3);
  EXPECT_GT(value_in(lesson_at("tablecloth", {{"speed", 0.5}}, 3.5), "plate.x"), 0.1);
}

TEST(Gallery, TheFlagFliesAndTheTrampolineThrowsItsBallBack) {
  EXPECT_GT(value_in(run("flag", 2), "flag.max_x"), 0.3);
  EXPECT_GT(value_in(run("trampoline", 0.95), "ball.y"), 0.6);
}

}  // namespace
}  // namespace carom
