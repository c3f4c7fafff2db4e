// Cloths and soft solids, by mouse.

#include "tests/gui/gui.hpp"

namespace carom {
namespace {

class SoftEditing : public Gui {
 protected:
  Vec3 vertex(std::size_t index) const { return positions_of(soft_at(scene(), 0))[index]; }
};

constexpr const char* kCurtain =
    R"("forces": [{"type": "gravity"}, {"type": "drag", "strength": 4}],
  "cloths": [{"name": "curtain", "cells": [6, 6], "rotation": [90, 0, 0], "stiffness": 200}])";

TEST_F(SoftEditing, EveryPresetIsAddedClearOfTheRestAndCanBeUndone) {
  open_stopped(
      R"("forces": [{"type": "gravity"}], "balls": [{"radius": 0.2}], "box": {"size": [6, 6, 6]})");
  for (const char* preset : {"Silk", "Rubber sheet", "Foam", "Rubber"})
    choose({"Add something", "Soft body", preset});
  EXPECT_EQ(soft_count(scene()), 4);
  EXPECT_EQ(notices(), "");
  choose({"Made of", "Jelly"});
  EXPECT_EQ(scene().solids[1].young, 3e4);
  keys("Ctrl+d");
  EXPECT_EQ(scene().solids.size(), 3);
  keys("Ctrl+Delete Ctrl+z Ctrl+z Ctrl+z Ctrl+z");
  EXPECT_EQ(soft_count(scene()), 3);
}

TEST_F(SoftEditing, ABallIsAddedClearOfThem) {
  open_stopped(R"("solids": [{"shape": {"type": "sphere", "radius": 0.3}}])");
  click("Ball");
  EXPECT_GT(length(scene().balls[0].position), 0.3 + scene().balls[0].radius);
  EXPECT_EQ(bench->document().overlap_count(), 0);
}

TEST_F(SoftEditing, APinHoldsItsVertexMovesWithTheClothAndComesOut) {
  open_stopped(kCurtain);
  click_at(on_screen({0.1, 0.1, 0}));
  click("Pin tool");
  for (const std::size_t corner : {0, 6, 3, 3}) click_at(on_screen(vertex(corner)));
  EXPECT_EQ(scene().cloths[0].pins.size(), 2);
  keys("Ctrl+g");
  drag_point({-0.3, -0.3, 0}, {-0.1, -0.1, 0});
  EXPECT_TRUE(near(vertex(0), {-0.3, 0.7, 0}, 0.01));
  click("Start");
  wait(0.6);
  EXPECT_TRUE(near(vertex(0), {-0.3, 0.7, 0}, 0.01));
  EXPECT_LT(vertex(3).y, 0.69);
  choose({"Stop", "Pin tool"});
  click_at(on_screen(vertex(0)));
  click("Start");
  wait(0.5);
  EXPECT_LT(vertex(0).y, 0.4);
}

TEST_F(SoftEditing, WhatIsDraggedIntoAnOverlapStaysThereUntilStart) {
  open_stopped(
      R"("planes": [{"point": [0, -0.5, 0]}], "balls": [{"position": [-0.8, 0, 0], "radius": 0.1}],
    "solids": [{"shape": {"type": "sphere", "radius": 0.25}}])");
  drag_point(scene().balls[0].position, {-0.25, 0, 0});
  EXPECT_EQ(scene().solids[0].position, Vec3(0));
  EXPECT_EQ(bench->document().overlapping().size(), 1);
  keys("Esc");
  drag_point({0.15, -0.1, 0}, {0.15, -0.6, 0});
  EXPECT_NEAR(scene().solids[0].position.y, -0.5, 0.05);
  EXPECT_EQ(bench->document().overlap_count(), 1);
  click("Start");
  wait(0.1);
  EXPECT_GT(bounds_of(scene().solids[0]).low.y, -0.5);
  EXPECT_TRUE(mentions(notices(), {"moved clear"}));
}

TEST_F(SoftEditing, ARunningClothIsPulledAndLetGo) {
  open_stopped(R"("cloths": [{"cells": [6, 6], "rotation": [90, 0, 0], "stiffness": 200}])");
  click("Start");
  const Vec3 corner = vertex(6);
  hold(on_screen(corner), on_screen(corner + Vec3(0.3, 0.2, 0)) - on_screen(corner));
  wait(0.6);
  EXPECT_TRUE(near(vertex(6), corner + Vec3(0.3, 0.2, 0), 0.03));
  EXPECT_FALSE(bench->document().as_file().cloths[0].pull);
  release();
  EXPECT_FALSE(scene().cloths[0].pull);
  EXPECT_GT(bench->document().frame().tally.input, 0);
}

TEST_F(SoftEditing, ChangingTheCellsOfADeformedStartPutsItBackAtRest) {
  open_stopped(kCurtain);
  click("Start");
  wait(0.2);
  choose({"Stop", "Ball"});
  ASSERT_TRUE(bench->document().draft().start.cloths[0].deformation);
  EXPECT_TRUE(bench->edit({"Change cells", {Edit::set("/cloths/0/cells", std::array{3, 3})}}));
  EXPECT_EQ(positions_of(scene().cloths[0]).size(), 16);
}

}  // namespace
}  // namespace carom
