#include "core/io/files.hpp"
#include "core/io/scene_files.hpp"
#include "core/scene/described.hpp"
#include "tests/gui/gui.hpp"

namespace carom {
namespace {

class Windowing : public Gui {
 protected:
  double scene_share() const {
    return shell->viewpoint().size.x * shell->viewpoint().size.y / size.x / size.y;
  }
  const Selection& selection() const { return bench->document().selection; }
};

TEST_F(Windowing, TheSceneHasMostOfIt) {
  open("viewer");
  EXPECT_GT(scene_share(), 0.6);
  click("Graphs");
  EXPECT_GT(scene_share(), 0.42);
  EXPECT_TRUE(bench->command("plots").checked(*bench));
}

TEST_F(Windowing, InASmallOneTheSidebarSlidesOverTheSceneAndAway) {
  size = {800, 600};
  open("viewer");
  EXPECT_GT(scene_share(), 0.8);
  EXPECT_TRUE(has("Add ball"));
  drag({100, 300}, {30, 0});
  EXPECT_FALSE(has("Add ball"));
  choose({"Sidebar", "Add ball"});
  EXPECT_EQ(scene().balls.size(), 17);
}

TEST_F(Windowing, ARampIsClickedMovedResizedAndTurned) {
  open_stopped(R"("planes": [{"normal": [0, 0, 1], "size": [1.6, 1.2]}])");
  click_at(on_screen({-0.3, -0.3, 0}));
  click("Snap");
  drag(on_screen({0.8, 0, 0}), on_screen({0.49, 0, 0}) - on_screen({0.8, 0, 0}));
  EXPECT_NEAR(scene().planes[0].size->x, 1, 1e-9);
  drag(on_screen(Vec3(0)) + Vec2(0, -50), on_screen({0, 0.22, 0}) - on_screen(Vec3(0)));
  EXPECT_TRUE(near(scene().planes[0].point, {0, 0.2, 0}));
  click("Rotate tool");
  drag(on_screen({0, 0.2, 0}) + Vec2(0, -30), {0, 34});
  EXPECT_TRUE(near(scene().planes[0].normal, {0, -0.5, std::sqrt(0.75)}));
  click("Move tool");
  enter("Slope", "60");
  EXPECT_TRUE(near(scene().planes[0].normal, {0, 0.5, std::sqrt(0.75)}));
  const Vec2 grip = on_screen({-0.3, 0.2, 0});
  drag(grip, on_screen({-0.7, 0.2, 0}) - grip);
  EXPECT_TRUE(near(scene().planes[0].point, {-0.4, 0.2, 0}));
}

TEST_F(Windowing, NamesAreGivenSearchedForKeptUniqueAndSaved) {
  open_stopped(R"("balls": [{}, {"position": [0.5, 0, 0], "name": "100% ##bob"}])");
  choose({"Objects", "Ball 0"});
  enter("Name", "100% ##bob");
  EXPECT_TRUE(mentions(notices(), {"has that name already"}));
  enter("Name", "pivot");
  keys("Ctrl+d");
  EXPECT_EQ(scene().balls[2].name, "pivot_2");
  click("Search objects");
  type("PIV");
  EXPECT_TRUE(has("pivot") && has("pivot_2") && !has("100% ##bob") && !has("Camera"));
  EXPECT_EQ(draft_of(scene_text(view_of(bench->document().as_file()))).now->scene.balls[0].name,
            "pivot");
}

TEST_F(Windowing, TheContextMenuCopiesAndDeletesPlanesAndForces) {
  open_stopped(
      R"("planes": [{"size": [0.4, 0.4]}], "forces": [{"type": "drag"}], "balls": [{"position": [0, 0.5, 0]}])");
  choose({"Objects", "Plane 0"});
  drag(find("Drag"), Vec2(0), 0, true);
  drag(find("Drag"), Vec2(0), 1);
  click("Cut");
  EXPECT_TRUE(scene().planes.empty() && scene().forces.empty());
  keys("Ctrl+v Ctrl+d");
  ASSERT_EQ(scene().planes.size(), 2);
  EXPECT_NE(scene().planes[0].point, scene().planes[1].point);
  EXPECT_EQ(scene().forces.size(), 1);  // a second drag would double the first
  drag(on_screen({0, 0.5, 0}), Vec2(0), 1);
  click("Delete");
  EXPECT_TRUE(scene().balls.empty());
}

TEST_F(Windowing, AGroupIsEditedAndDeletedWhole) {
  open_stopped(R"("make": [{"type": "gas", "count": 12}], "balls": [{}])");
  choose({"Objects", "Gas"});
  EXPECT_EQ(selection().ids().size(), 12);
  enter("Count", "20");
  EXPECT_EQ(scene().balls.size(), 21);
  click("Delete");
  EXPECT_EQ(scene().balls.size(), 1);
}

TEST_F(Windowing, SeveralObjectsShareAComponentAndKeepTheirSpacing) {
  open_stopped(
      R"("balls": [{"velocity": [1, 0, 0]}, {"position": [0.5, 0.2, 0], "velocity": [2, 0, 0]}])");
  keys("Ctrl+a");
  enter("Velocity y", "3");
  enter("Position y", "0.5");
  EXPECT_EQ(scene().balls[0].velocity, Vec3(1, 3, 0));
  EXPECT_EQ(scene().balls[1].velocity, Vec3(2, 3, 0));
  EXPECT_TRUE(near(scene().balls[0].position, {0, 0.3, 0}));
}

TEST_F(Windowing, MessagesHaveNoPointers) {
  open_stopped(R"("lab": "forces", "balls": [{}], "make": [{"type": "gas"}])");
  click_at(on_screen(Vec3(0)));
  for (const char* label : {"Radius", "Position x"}) {
    enter(label, "50");
    EXPECT_TRUE(mentions(notices(), {"Ball 0"}));
    EXPECT_EQ(notices().find('/'), std::string::npos) << notices();
  }
  choose({"Objects", "Gas"});
  enter("Count", "100000");
  EXPECT_TRUE(mentions(notices(), {"Gas › Count: "}));
}

TEST_F(Windowing, ALinkMadeByHandSnapsOnlyIfAsked) {
  open_stopped(
      R"("springs": {"stiffness": 50}, "balls": [{"locked": true}, {"position": [0.5, 0, 0], "velocity": [1, 0, 0]}])");
  click("Link tool");
  for (const double x : {0.0, 0.5}) click_at(on_screen({x, 0, 0}));
  EXPECT_EQ(snapped_links(run(bench->document().frame(), 1).scene), 0);
  click("Move tool");
  click_at(on_screen({0.2, 0.8, 3}));
  click_at(on_screen({0.25, 0, 0}));
  click("Can snap");
  EXPECT_EQ(snapped_links(run(bench->document().frame(), 1).scene), 1);
}

TEST_F(Windowing, ResetReturnsToTheOpenFileAsItWasSaved) {
  const ScratchFolder folder;
  write_file(folder.path() / "mine.json", R"({"lab": "viewer", "balls": [{}]})");
  open("viewer");
  shell->feed(FileDrop{{folder.path() / "mine.json"}});
  keys("+ F8");
  click("Don't save");
  EXPECT_EQ(scene().balls.size(), 1);
  EXPECT_EQ(shell->title(), "mine.json - Viewer - Carom");
  keys("+ Ctrl+s + F8");
  click("Don't save");
  EXPECT_EQ(scene().balls.size(), 2);
  keys("Shift+F8");
  EXPECT_EQ(scene().balls.size(), 16);
  keys("Ctrl+z F8");
  EXPECT_EQ(scene().balls.size(), 2);
}

TEST_F(Windowing, UndoingAResetKeepsTheFileThatWasSavedSince) {
  const ScratchFolder folder;
  open("viewer");
  bench->document().save(folder.path() / "first.json");
  keys("+ F8");
  click("Don't save");
  keys("+ +");
  bench->document().save(folder.path() / "second.json");
  keys("Ctrl+z Ctrl+z Ctrl+z F8");
  click("Don't save");
  EXPECT_EQ(bench->document().file(), folder.path() / "second.json");
  EXPECT_EQ(scene().balls.size(), 18);
}

TEST_F(Windowing, AnUndoThatShiftsAListDropsWhatWasSelectedInIt) {
  open_stopped(R"("forces": [{"type": "drag"}, {"type": "well"}])");
  choose({"Objects", "Drag", "Delete", "Well"});
  keys("Ctrl+z Ctrl+Delete");
  EXPECT_EQ(scene().forces.size(), 2);
}

TEST_F(Windowing, ClosingWorksOverADialogAndAChangeOfLightIsNotAskedAbout) {
  open("viewer");
  keys("l F1");
  shell->ask_to_quit();
  settle();
  EXPECT_TRUE(shell->has_quit());
}

TEST_F(Windowing, ALabTakesThePlainKeyWhereTheTypedOneMeansNothing) {
  open("viewer");
  shell->feed(KeyPress{{U'д'}, false, Key{'l'}});
  shell->feed(KeyPress{{'Q'}, false, Key{'q'}});
  settle();
  EXPECT_EQ(scene().lighting.mode, LightMode::Point);
  EXPECT_TRUE(shell->has_quit());
}

TEST_F(Windowing, APresentationHasACaptionThatCanBeDismissed) {
  open("cradle");
  keys("F11");
  const double height = shell->viewpoint().size.y;
  EXPECT_GE(shell->viewpoint().pixels_per_point, 1.5);
  click("Hide the caption");
  EXPECT_GT(shell->viewpoint().size.y, height + 50);
  click("Caption");
  EXPECT_EQ(shell->viewpoint().size.y, height);
}

TEST_F(Windowing, AJumpToTheNextCollisionLeavesTheArchInTheGraphs) {
  open_stopped(
      R"("box": {"size": [9, 9, 9]}, "forces": [{"type": "gravity", "strength": 10}], "balls": [{"velocity": [0, 5, 0]}])");
  keys("F10");
  double least = kInfinity;
  for (const Moment& moment : bench->document().history().moments())
    least = std::min(least, moment.totals.kinetic);
  EXPECT_LT(least, 0.01);
}

TEST_F(Windowing, InTheForcesLabAnEditAtTheStartIsNoInputAndUpTipsTheBoxsOwnWay) {
  open("forces");
  keys("F5 F7 t");
  EXPECT_EQ(bench->document().frame().tally.input, 0);
  EXPECT_EQ(bench->document().frame().energy_error(), 0);
  for (int i = 0; i < 18; ++i) keys("Left");
  keys("Up");
  EXPECT_TRUE(near(scene().box.rotation, {-5, 0, 90}));
}

TEST_F(Windowing, TheMobileSaysWhyRightGoesLeft) {
  open("mobile");
  enter("Angle", "180");
  keys("Down");
  EXPECT_TRUE(mentions(bench->tab().lab->modes(*bench), {"Right goes left"}));
}

}  // namespace

}  // namespace carom
