#include "core/base/rotation.hpp"
#include "core/sim/settle.hpp"
#include "core/view/vectors.hpp"
#include "tests/gui/gui.hpp"

namespace carom {
namespace {

class Building : public Gui {
 protected:
  int undo_all() {
    int steps = 0;
    for (; bench->document().undo_label(); ++steps) keys("Ctrl+z");
    return steps;
  }
};

TEST_F(Building, APendulumMadeByMouseKnocksOverABoxAndReopensAlike) {
  const ScratchFolder folder;
  open("sandbox");
  choose({"New", "Add something", "Body", "Box"});
  drag(find("Height", "/bodies/0/shape/height"), {60, 0});
  drag(find("Width", "/bodies/0/shape/width"), {-200, 0});
  drag_point(scene().bodies[0].position, {0.2, -0.9, 0});
  click("Ball");
  drag_point(scene().balls[0].position, {0, 0.55, 0});
  click("Locked", "/balls/0/locked");
  click("Ball");
  drag_point(scene().balls[1].position, {-0.85, 0.1, 0});
  click("Link tool");
  for (const int ball : {0, 1}) click_at(on_screen(scene().balls[ball].position));
  click("Gravity");
  click("Deselect");
  drag(find("Friction", "/contact/friction"), {50, 0});
  click("Restitution", "/contact/restitution");
  preferences.remember(folder.path() / "earlier.json");
  choose({"File", "Save as…", "Save"});
  ASSERT_EQ(scene().links.size(), 1);

  click("Start");
  wait(0.3);
  EXPECT_TRUE(near(scene().bodies[0].rotation, Vec3(0), 1));
  wait(2.2);
  EXPECT_LT(std::abs(matrix_from_angles(scene().bodies[0].rotation)[1].y), 0.1);
  const Scene made = scene();
  shell->feed(FileDrop{{folder.path() / "my-sandbox.json"}});
  settle();
  ASSERT_EQ(scene().time, 0);
  bench->document().seek(made.time);
  EXPECT_EQ(scene().bodies[0].position, made.bodies[0].position);
  EXPECT_EQ(scene().balls[1].velocity, made.balls[1].velocity);
}

TEST_F(Building, AnArrowMovesAlongItsAxisWithSnappingInOneUndoStep) {
  open_stopped(R"("balls": [{}])");
  click_at(on_screen(Vec3(0)));
  click("Snap");
  drag(on_screen(Vec3(0)) + Vec2(60, 0), on_screen({0.42, 0.3, 0}) - on_screen(Vec3(0)));
  EXPECT_TRUE(near(scene().balls[0].position, {0.4, 0, 0}));
  EXPECT_EQ(undo_all(), 1);
}

TEST_F(Building, ARingTurnsSeveralObjectsAboutTheirMiddle) {
  open_stopped(
      R"("box": {"size": [3, 3, 3]}, "bodies": [{"position": [-0.7, 0, 0]}], "balls": [{"position": [0.7, 0, 0], "radius": 0.433}])");
  drag(on_screen({-1.2, 0.5, 0}), on_screen({1.2, -0.5, 0}) - on_screen({-1.2, 0.5, 0}), 0, true);
  EXPECT_EQ(bench->document().selection.ids().size(), 2);
  choose({"Rotate tool", "Snap"});
  drag(on_screen(Vec3(0)) + Vec2(45, 45), {0, -90});
  EXPECT_TRUE(near(scene().bodies[0].rotation, {0, 0, 90}));
  EXPECT_TRUE(near(scene().bodies[0].position, {0, -0.7, 0}, 1e-3));
  EXPECT_EQ(undo_all(), 1);
}

TEST_F(Building, TheTipOfTheVelocityArrowSetsTheVelocity) {
  open_stopped(R"("balls": [{}])");
  click_at(on_screen(Vec3(0)));
  click("Velocity tool");
  const double seconds = arrow_seconds(bench->document().frame());
  drag_point(Vec3(0), {0.3, 0.4, 0});
  EXPECT_TRUE(near(scene().balls[0].velocity * seconds, {0.3, 0.4, 0}, 0.01));
  EXPECT_EQ(bench->document().draft().start.balls[0].velocity, scene().balls[0].velocity);
}

TEST_F(Building, ARunningBodyIsCarriedAndThrown) {
  open(R"({"camera": {"eye": [0, 0, 4], "target": [0, 0, 0]}, "bodies": [{}]})");
  shell->feed(MouseMove{on_screen(Vec3(0))});
  shell->feed(MouseButton{0, true});
  for (int step = 1; step <= 20; ++step) {
    shell->feed(MouseMove{on_screen({0.02 * step, 0, 0})});
    wait(1.0 / 60);
  }
  shell->feed(MouseButton{0, false});
  settle();
  EXPECT_TRUE(near(scene().bodies[0].velocity, {1.2, 0, 0}, 0.4));
  EXPECT_EQ(undo_all(), 1);
}

TEST_F(Building, AFieldGoesToEverySelectedObjectAndTheClipboardCarriesThem) {
  open_stopped(R"("balls": [{}, {"position": [0.5, 0, 0]}, {"position": [0, 0.5, 0]}])");
  choose({"Objects", "Ball 0"});
  drag(find("Ball 2"), Vec2(0), 0, true);
  enter("Mass", "7", "/balls/2/mass");
  EXPECT_EQ(Vec3(scene().balls[0].mass, scene().balls[1].mass, scene().balls[2].mass),
            Vec3(7, 1, 7));
  keys("Ctrl+x Ctrl+1 Ctrl+v Ctrl+d");
  EXPECT_EQ(scene().balls.size(), 20);
  EXPECT_EQ(scene().balls.back().mass, 7);
  EXPECT_EQ(bench->tab_of("sandbox").document->scene().balls.size(), 1);
}

TEST_F(Building, TheOutlinerLaysOutOnlyTheRowsInView) {
  open_stopped(R"("make": [{"type": "gas", "count": 100000, "radius": 0.002}])");
  choose({"Objects", "Gas"});
  EXPECT_TRUE(has("Ball 2"));
  EXPECT_FALSE(has("Ball 200"));
}

}  // namespace

}  // namespace carom
