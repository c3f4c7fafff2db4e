#include "core/view/camera.hpp"
#include "tests/gui/gui.hpp"

namespace carom {
namespace {

class CollisionsGui : public Gui {
 protected:
  void SetUp() override { open("collisions"); }

  void enter_vector(const std::string& label, const Vec3& value, const std::string& scope = "") {
    for (int axis = 0; axis < 3; ++axis)
      enter(label + " " + "xyz"[axis], std::to_string(value[axis]), scope);
  }
  /// Leaves one body, upright at the origin and heading along +x at 1 m/s.
  void keep_only(int body) {
    for (int i = 0; i < 4; ++i)
      if (scene().bodies[i].enabled != (i == body))
        click("Enabled", "/bodies/" + std::to_string(i) + "/enabled");
    click("Tab", "/bodies/" + std::to_string(body));
    enter_vector("Translation", Vec3(0));
    enter_vector("Rotation", Vec3(0));
    enter_vector("Direction", {1, 0, 0});
    enter("Speed", "1", "/bodies/" + std::to_string(body));
  }
  Vec3 position_after(int body, double seconds) {
    click("Restart");
    click("Start");
    wait(seconds);
    click("Stop");
    return scene().bodies[body].position;
  }
  void save_and_reopen() {
    const std::string file = (folder.path() / "mine.json").string();
    keys("Ctrl+s");
    type(file);
    keys("Enter");
    open("collisions");
    shell->feed(FileDrop{{file}});
    settle();
  }

  ScratchFolder folder;
};

TEST_F(CollisionsGui, EveryControlOfTheHandoutActsAndSurvivesASave) {
  keep_only(0);         // a to e
  enter("Width", "1");  // f
  enter("Height", "0.4");
  enter("Depth", "0.2");
  enter_vector("World size", {3, 5, 6});  // g
  enter("Time step", "0.25");             // h
  enter_vector("Translation", {0.1, 1, -1});
  enter("Rotation z", "90");
  enter_vector("Direction", {3, 0, 4});
  enter("Speed", "2.5", "/bodies/0");
  click("Acceleration", "/bodies/0");
  enter_vector("Accel.", {0, -2, 0});
  enter_vector("Camera", {1, 2, 9});  // j
  enter("Yaw", "170");
  enter("Pitch", "-10");
  enter("Roll", "5");
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(enabled_bodies(scene()), 1U);
    EXPECT_TRUE(near(position_after(0, 1),
                     {1, 0, 1}));  // turned, its half-width is 0.2, so it bounces at x = 1.3
    click("Step");
    EXPECT_NEAR(scene().time, 1.25, 1e-9);
    const Camera& camera = bench->document().camera;
    EXPECT_TRUE(near(camera.eye, {1, 2, 9}));
    EXPECT_TRUE(
        near({heading_of(camera).yaw, heading_of(camera).pitch, camera.roll}, {170, -10, 5}));
    save_and_reopen();
  }
  click("Lab's defaults");  // i
  EXPECT_EQ(text_of(scene()), text_of(draft_of("collisions").now->scene));
}

TEST_F(CollisionsGui, EachShapesParametersSetWhereItBounces) {
  keep_only(1);
  enter("Height", "1");
  EXPECT_NEAR(position_after(1, 2).x, 2 - 2 / std::sqrt(2.0), 1e-9);
  keep_only(2);
  enter("Radius", "0.8");
  enter("Height", "0.5");
  enter("Tessellation", "3");
  enter("Direction x", "-1");
  EXPECT_NEAR(position_after(2, 2).x, -1.2, 1e-9);
  keep_only(3);
  enter("Radius", "0.5");
  EXPECT_NEAR(position_after(3, 2).x, 1, 1e-9);
}

TEST_F(CollisionsGui, TheDirectionSurvivesASpeedOfZeroAndASave) {
  enter_vector("Direction", {0, 3, 4});
  enter("Speed", "0", "/bodies/0");
  save_and_reopen();
  enter("Speed", "5", "/bodies/0");
  EXPECT_TRUE(near(scene().bodies[0].velocity, {0, 3, 4}));
}

TEST_F(CollisionsGui, BodiesCanBeAddedAndMadeToPassThroughEachOther) {
  click("Add bodies");
  click("Add cone");
  click("Fill the box");
  EXPECT_EQ(scene().bodies.size(), 25U);
  position_after(0, 2);
  EXPECT_GT(bench->document().frame().tally.pair_impacts, 0U);
  click("Objects collide");
  position_after(0, 2);
  EXPECT_EQ(bench->document().frame().tally.pair_impacts, 0U);
}

TEST_F(CollisionsGui, OneStepPerFrameIgnoresTheClock) {
  enter("Time step", "0.1");
  click("One step per frame");
  bench->tab().running = true;
  wait(0.1);
  EXPECT_NEAR(scene().time, 0.6, 1e-9);
}

TEST_F(CollisionsGui, ABadSizeNamesItsFieldAndChangesNothing) {
  const std::string before = text_of(scene());
  enter("Width", "0");
  EXPECT_TRUE(mentions(notices(), {"Box 0 › Shape › Width: "}));
  enter("Width", "50");
  EXPECT_TRUE(mentions(notices(), {"Box 0 › Shape: ", "does not fit"}));
  click("Tab", "/bodies/2");
  enter("Tessellation", "2");
  EXPECT_TRUE(mentions(notices(), {"Cone 2 › Shape › Tessellation: "}));
  EXPECT_EQ(text_of(scene()), before);
  enter("Tessellation", "5");
  EXPECT_EQ(notices(), "");
}

TEST_F(CollisionsGui, ResetWaitsForStart) {
  bench->tab().running = true;
  wait(0.1);
  keys("F8");
  wait(0.1);
  EXPECT_EQ(scene().time, 0);
}

}  // namespace

}  // namespace carom
