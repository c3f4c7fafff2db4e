#include "core/io/bundle.hpp"
#include "tests/gui/gui.hpp"

namespace carom {
namespace {

class Fingers : public Gui {
 protected:
  void touch(int finger, Touch::Phase phase, const Vec2& point, double time = 0) {
    shell->feed(Touch{finger, phase, point, time});
    settle();
  }
  void swipe(const Vec2& from, const Vec2& by) {
    touch(0, Touch::Phase::Began, from);
    for (const double share : {0.5, 1.0}) touch(0, Touch::Phase::Moved, from + share * by);
    touch(0, Touch::Phase::Ended, from + by);
  }
  double eye_distance() const {
    return distance(bench->document().camera.eye, bench->document().camera.target);
  }
};

TEST_F(Fingers, TapDragAndHoldAnObject) {
  open_stopped(R"("balls": [{"radius": 0.2}])");
  const Vec2 ball = on_screen({0.1, -0.1, 0.14});
  touch(0, Touch::Phase::Began, ball);
  touch(0, Touch::Phase::Cancelled, ball);
  EXPECT_TRUE(bench->document().selection.empty());
  swipe(ball, {2, 1});
  EXPECT_EQ(bench->document().selection.ids().size(), 1);
  EXPECT_EQ(scene().balls[0].position, Vec3(0));
  touch(0, Touch::Phase::Began, ball);
  touch(0, Touch::Phase::Ended, ball, 1);
  EXPECT_TRUE(has("Duplicate"));
  keys("Esc");
  swipe(ball, {60, 0});
  EXPECT_GT(scene().balls[0].position.x, 0.1);
}

TEST_F(Fingers, TwoZoomByTheirSpreadAndSelectNothing) {
  open_stopped(R"("balls": [{"radius": 0.2}])");
  const Vec2 middle = on_screen({});
  touch(0, Touch::Phase::Began, middle);
  touch(1, Touch::Phase::Began, middle + Vec2(50, 0));
  touch(1, Touch::Phase::Moved, middle + Vec2(100, 0));
  for (const int finger : {1, 0}) touch(finger, Touch::Phase::Ended, middle);
  EXPECT_NEAR(eye_distance(), 2, 1e-5);
  EXPECT_TRUE(bench->document().selection.empty());
}

TEST_F(Fingers, OneScrollsAPanelAndLeavesItsSlidersAlone) {
  size = {1000, 360};
  open("projectile");
  const Vec2 slider = find("speed slider");
  const double speed = scene().parameters[1].value;
  swipe(slider, {0, -40});
  EXPECT_EQ(find("speed slider").y, slider.y - 40);
  EXPECT_EQ(scene().parameters[1].value, speed);
  swipe(find("speed slider"), {-60, 0});
  EXPECT_LT(scene().parameters[1].value, speed);
}

TEST_F(Fingers, APhoneHasRoomForAGameAndSwipesToALessonsGraphs) {
  size = {390, 800};
  open("asteroids");
  click("Play");
  EXPECT_EQ(shell->viewpoint().size.x, 390);
  EXPECT_LT(find("b control").x, 350);
  open("projectile");
  EXPECT_GE(shell->viewpoint().size.y, 0.4 * size.y);
  click("Graphs");
  const Vec2 button = find("Run the sweep");
  swipe({330, button.y - 60}, {-80, 0});
  EXPECT_EQ(find("Run the sweep").x, button.x - 80);
}

TEST_F(Fingers, SeveralHoldAGamesControls) {
  open("asteroids");
  click("Play");
  touch(3, Touch::Phase::Began, find("Left control"));
  touch(4, Touch::Phase::Began, find("Up control"));
  EXPECT_EQ(std::ranges::count(scene().controls, true, &Control::is_held), 2);
  touch(3, Touch::Phase::Ended, {});
  EXPECT_EQ(bench->tab().held_keys, std::vector{Key{keys::kUp}});
  const Vec2 covered = find("Left control");
  touch(4, Touch::Phase::Cancelled, {});
  choose({"Edit", "Preferences…"});
  touch(3, Touch::Phase::Began, covered);
  EXPECT_TRUE(bench->tab().held_keys.empty());
}

TEST_F(Gui, ALinkHoldsTheStartOrTheMomentThatIsStoppedAt) {
  std::string copied;
  open("viewer");
  shell->use_clipboard({[&] { return copied.c_str(); }, [&](const char* text) { copied = text; }});
  preferences.link_base = "https://example.org/carom/#old";
  const auto linked_time = [&] {
    choose({"File", "Copy link"});
    Warnings none;
    EXPECT_TRUE(copied.starts_with("https://example.org/carom/#scene="));
    return unpack(copied.substr(copied.find('=') + 1), none).file.time;
  };
  wait(0.5);
  EXPECT_EQ(linked_time(), 0);
  click("Stop");
  EXPECT_EQ(linked_time(), scene().time);
  EXPECT_GT(scene().time, 0);
}

}  // namespace
}  // namespace carom
