#include "tests/gui/gui.hpp"

namespace carom {
namespace {

class ViewerGui : public Gui {
 protected:
  void SetUp() override {
    open(
        R"({"lab": "viewer", "camera": {"eye": [0, 0, -3]}, "balls": [{"position": [0.5, 0, 0], "velocity": [0, 0.1, 0]}]})");
  }
};

TEST_F(ViewerGui, EveryKeyOfTheHandoutHasAButtonAndWorksRightAfterAClick) {
  click("Add ball");
  keys("+ + - l");
  click("Remove ball");
  EXPECT_EQ(scene().balls.size(), 2U);
  click("Next light");
  EXPECT_EQ(scene().lighting.mode, LightMode::Spot);
  click("Ambient", "/lighting/mode");
  click("Mirror");
  choose({"Show options", "Handout look"});
  keys("Esc Space");
  EXPECT_EQ(scene().lighting.mode, LightMode::Directional);
  EXPECT_EQ(scene().contact.rule, ContactRule::Mirror);
  EXPECT_TRUE(scene().look.handout);
}

TEST_F(ViewerGui, TheTransportControlsTime) {
  enter("Speed", "2");
  wait(0.5);
  EXPECT_NEAR(scene().time, 1, 1e-9);
  click("Stop");
  wait(0.5);
  click("Step");
  EXPECT_NEAR(scene().time, 1 + 1.0 / 120, 1e-9);
  click("Restart");
  EXPECT_EQ(scene().time, 0);
  click("Start");
  EXPECT_TRUE(bench->tab().running);
  keys("Shift+F8");
  EXPECT_EQ(scene().balls.size(), 16U);
}

TEST_F(ViewerGui, TypingGoesToTheFieldAndCommitsOnEnterOrLeaving) {
  click("Direction x");
  type("-1");
  EXPECT_EQ(scene().balls.size(), 1U);
  EXPECT_EQ(scene().lighting.direction.x, Lighting().direction.x);
  keys("Tab");
  type("0,5");
  click_at(on_screen(Vec3(0)));
  EXPECT_EQ(Vec2(scene().lighting.direction), Vec2(-1, 0.5));
  click("Direction z");
  type("9");
  keys("Esc -");
  EXPECT_EQ(scene().lighting.direction.z, Lighting().direction.z);
  EXPECT_TRUE(scene().balls.empty());
}

TEST_F(ViewerGui, ADragStopsAtTheLimitAndIsOneUndoStep) {
  drag(find("Intensity"), {400, 0});
  EXPECT_EQ(scene().lighting.intensity, 2);
  click("Undo");
  EXPECT_FALSE(bench->document().undo_label());
  keys("Ctrl+y");
  EXPECT_EQ(scene().lighting.intensity, 2);
}

TEST_F(ViewerGui, TheInspectorEditsAPickedBallAndRefusesBadValues) {
  click_at(on_screen({0.5, 0, 0}));
  enter("Radius", "1/5");
  EXPECT_EQ(scene().balls[0].radius, 0.2);
  for (const char* bad : {"-1", "big", "5", "1,000"}) {
    enter("Radius", bad);
    EXPECT_TRUE(mentions(notices(), {"Ball 0 › Radius: "}));
    EXPECT_EQ(scene().balls[0].radius, 0.2);
  }
  click("Delete");
  EXPECT_TRUE(scene().balls.empty());
}

TEST_F(ViewerGui, ListsGrowAndShrinkFromTheInspector) {
  choose({"Objects", "Scene", "More", "Groups##/make", "Add group", "Gas"});
  enter("Count", "30");
  EXPECT_EQ(scene().balls.size(), 31U);
  click("Remove", "/make/0");
  EXPECT_EQ(scene().balls.size(), 1U);
}

TEST_F(ViewerGui, TheMouseAndNumberFieldsMoveTheCameraWithoutAnEdit) {
  const Camera& camera = bench->document().camera;
  const Vec2 middle = on_screen(Vec3(0));
  drag(middle, {100, 0});
  EXPECT_NEAR(length(camera.eye), 3, 1e-9);
  EXPECT_GT(camera.eye.x, 1);
  drag(middle, {0, 50}, 1);
  EXPECT_NEAR(on_screen(Vec3(0)).y, middle.y + 50, 1.5);
  shell->feed(Wheel{1});
  settle();
  EXPECT_NEAR(distance(camera.eye, camera.target), 2.7, 1e-9);
  choose({"Objects", "Camera"});
  enter("Distance", "5");
  enter("Yaw", "90");
  EXPECT_TRUE(near(camera.target - camera.eye, {5, 0, 0}));
  EXPECT_FALSE(bench->document().has_unsaved_edits());
}

TEST_F(ViewerGui, TheLampCanBeDragged) {
  keys("l");
  const Vec2 lamp = on_screen(scene().lighting.position);
  drag(lamp, {40, 60});
  EXPECT_LT(distance(on_screen(scene().lighting.position), lamp + Vec2(40, 60)), 1.5);
}

TEST_F(ViewerGui, AHiddenTabFreezesAndKeepsItsDocument) {
  keys("+");
  click("Sandbox");
  wait(0.2);
  keys("Ctrl+1");
  EXPECT_EQ(scene().time, 0);
  EXPECT_EQ(scene().balls.size(), 2U);
}

TEST_F(ViewerGui, ADialogOrMenuTakesTheKeys) {
  keys("F1 + Esc");
  click("File");
  keys("+ Esc");
  EXPECT_EQ(scene().balls.size(), 1U);
  keys("+");
  EXPECT_EQ(scene().balls.size(), 2U);
}

TEST_F(ViewerGui, AnySizeWorks) {
  for (const glm::ivec2& each : {glm::ivec2(0, 0), {1, 900}, {900, 1}, {60, 60}, {800, 500}}) {
    size = each;
    keys("F1 Esc Ctrl+o Esc l");
  }
  EXPECT_EQ(scene().lighting.mode, LightMode::Point);
  EXPECT_TRUE(has("Add ball"));
}

}  // namespace

}  // namespace carom
