#include <gtest/gtest.h>

#include "core/scene/joint_queries.hpp"
#include "tests/gui/gui.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

class Jointing : public Gui {
 protected:
  void click_points(std::initializer_list<Vec3> points) {
    for (const Vec3& point : points) click_at(on_screen(point));
  }
  void shift_click(const Vec3& point) {
    shell->feed(MouseMove{on_screen(point)});
    for (const bool is_down : {true, false}) shell->feed(MouseButton{0, is_down, true});
    settle();
  }
  Vec3 ball(int index) const { return scene().balls[index].position; }
};

TEST_F(Jointing, ADoublePendulumIsMadeWithoutTyping) {
  open("sandbox");
  choose({"New", "Ball"});
  drag_point(ball(0), {0.4, 0.3, 0});
  click("Ball");
  drag_point(ball(1), {0.7, 0.6, 0});
  click("Rod");
  click_points({ball(0), {0, 0.3, 0}, ball(1), ball(0)});
  choose({"Gravity", "Start"});
  ASSERT_EQ(scene().joints.size(), 2);
  const Vec3 pivot = anchors_of(scene().joints[0], scene())[0];
  const double lower = distance(ball(0), ball(1));
  EXPECT_TRUE(near(pivot, {0, 0.3, 0}, 0.01));
  wait(0.4);
  EXPECT_LT(ball(0).y, 0);
  EXPECT_NEAR(distance(ball(0), ball(1)), lower, 1e-9);
  EXPECT_EQ(notices(), "");
}

TEST_F(Jointing, EachToolMakesItsKindInOneUndoStep) {
  open_stopped(
      R"("bodies": [{"position": [-0.4, 0, 0], "tumbles": true}], "balls": [{"position": [0.5, 0.5, 0]}])");
  for (const Choice& kind : joint_kinds()) {
    if (kind.name == "track" || kind.name == "gear") continue;  // which have tests of their own
    for (const Vec3& second : {Vec3(0.5, 0.5, 0), Vec3(0.5, -0.6, 0)}) {
      bench->run(bench->command("tool-" + std::string(kind.name)));
      click_points({{-0.4, 0, 0}, second});
      ASSERT_EQ(scene().joints.size(), 1) << kind.name << notices();
      EXPECT_EQ(kind_of(scene().joints[0]).name, kind.name);
      EXPECT_EQ(ends_of(scene().joints[0], scene())[0].has_value(), second.y > 0);
      keys("Ctrl+z");
      EXPECT_TRUE(scene().joints.empty());
    }
  }
}

TEST_F(Jointing, ATrackRunsFromItsBeadThroughEachClick) {
  open_stopped(R"("forces": [{"type": "gravity"}], "balls": [{"position": [-0.5, 0.5, 0]}])");
  choose({"Joint tools", "Track"});
  click_points({ball(0)});
  shift_click({0, -0.3, 0});
  click_points({{0.6, 0.2, 0}});
  ASSERT_EQ(scene().joints.size(), 1) << notices();
  EXPECT_TRUE(near(std::get<TrackJoint>(scene().joints[0]).through[1], {0, -0.3, 0}, 0.02));
  bench->document().seek(0.4);
  EXPECT_GT(ball(0).x, -0.3);
  EXPECT_NEAR(squared(scene().balls[0].velocity), 2 * 9.8 * (0.5 - ball(0).y), 1e-6);
}

const char* const kTwoWheels = R"("planar": true, "bodies": [
  {"shape": {"type": "cylinder", "radius": 0.1, "height": 0.05}, "position": [-0.4, 0.3, 0], "rotation": [90, 0, 0]},
  {"shape": {"type": "cylinder", "radius": 0.25, "height": 0.05}, "position": [0, 0.3, 0], "rotation": [90, 0, 0]}],
  "balls": [{"position": [-0.25, -0.5, 0]}, {"position": [0.25, -0.5, 0]}])";

TEST_F(Jointing, TwoWheelsAreHingedAndGearedByTheirRadiiInOneUndoStep) {
  open_stopped(kTwoWheels);
  choose({"Joint tools", "Gear"});
  click_points({{-0.42, 0.33, 0}, {0.1, 0.2, 0}});
  ASSERT_EQ(scene().joints.size(), 3) << notices();
  EXPECT_NEAR(std::get<GearJoint>(scene().joints[2]).ratio, -0.4, 1e-12);
  keys("Ctrl+z");
  EXPECT_TRUE(scene().joints.empty());
}

TEST_F(Jointing, AHingeSnapsToAHubAndARopeGoesOverThatWheel) {
  open_stopped(kTwoWheels);
  choose({"Joint tools", "Hinge"});
  click_points({{0.05, 0.35, 0}, {0.05, 0.35, 0}});
  ASSERT_EQ(scene().joints.size(), 1) << notices();
  EXPECT_TRUE(near(anchors_of(scene().joints[0], scene())[0], {0, 0.3, 0}));
  choose({"Joint tools", "Rope"});
  click_points({ball(0)});
  shift_click({0.1, 0.4, 0});
  click_points({ball(1)});
  ASSERT_EQ(scene().joints.size(), 2) << notices();
  EXPECT_NEAR(*std::get<RopeJoint>(scene().joints[1]).length, 1.6 + 0.25 * kPi, 1e-9);
}

TEST_F(Jointing, EachCurveOfTheAddMenuIsAddedAndUndone) {
  for (const char* curve : {"Loop", "Cycloid", "Valley", "Bowl", "Funnel"}) {
    open_stopped(R"("forces": [{"type": "gravity"}])");
    choose({"Add something", "Curve", curve});
    EXPECT_EQ(scene().joints.size() + scene().surfaces.size(), 1) << curve;
    EXPECT_EQ(notices(), "") << curve;
    keys("Ctrl+z");
    EXPECT_EQ(scene().joints.size() + scene().surfaces.size() + scene().balls.size(), 0) << curve;
  }
}

TEST_F(Jointing, ARodIsSelectedMovedByItsEndAndDeleted) {
  open_stopped(
      R"("balls": [{"name": "a", "position": [0, -0.6, 0]}], "joints": [{"type": "rod", "ends": [null, "a"]}])");
  click_points({{0, -0.3, 0}});
  EXPECT_TRUE(bench->document().selection.contains("/joints/0"));
  drag_point(Vec3(0), {0, 0.4, 0});
  EXPECT_NEAR(*std::get<RodJoint>(scene().joints[0]).length, 1, 0.01);
  EXPECT_TRUE(near(ball(0), {0, -0.6, 0}));
  keys("Delete");
  EXPECT_TRUE(scene().joints.empty());
}

TEST_F(Jointing, DraggingAHingedBarTurnsItAboutItsHinge) {
  open_stopped(
      R"("bodies": [{"name": "a", "shape": {"type": "box", "width": 0.8, "height": 0.1, "depth": 0.1}, "position": [0.4, 0, 0], "tumbles": true}],
      "joints": [{"type": "hinge", "ends": [null, "a"], "point": [0, 0, 0], "limits": [-60, 60]}])");
  drag_point({0.4, 0, 0}, {0.4, -0.4, 0});
  EXPECT_NEAR(scene().bodies[0].rotation.z, -45, 1);
  EXPECT_NEAR(std::get<HingeJoint>(scene().joints[0]).angle, scene().bodies[0].rotation.z, 1e-6);
  drag_point(scene().bodies[0].position, {0, -0.7, 0});
  EXPECT_NEAR(scene().bodies[0].rotation.z, -60, 1e-4);
}

TEST_F(Jointing, APlanarSceneIsSeenStraightOnAndItsToolsStayInThePlane) {
  open(R"({"camera": {"eye": [2, 2, 3], "target": [0, 0, 0]}, "balls": [{"radius": 0.1}]})");
  click("Stop");
  click("Planar", "/planar");
  EXPECT_TRUE(bench->document().camera.orthographic);
  EXPECT_TRUE(near(basis_of(bench->document().camera).forward, {0, 0, -1}));
  bench->document().camera = scene().camera;
  settle();
  drag_point(Vec3(0), {0.5, 0.3, 0});
  EXPECT_TRUE(near(ball(0), {0.5, 0.3, 0}, 0.01));
  EXPECT_EQ(ball(0).z, 0);
}

TEST_F(Jointing, APresetGivesAnObjectItsMaterial) {
  open_stopped(R"("balls": [{"radius": 0.1}])");
  click_points({Vec3(0)});
  click("Material", "/balls/0/material");
  click("Clay");
  EXPECT_EQ(scene().balls[0].material->restitution, 0);
}

}  // namespace
}  // namespace carom
