#include "core/io/picture_files.hpp"
#include "core/labs/mobile/mobile.hpp"
#include "core/labs/shared_commands.hpp"
#include "core/view/mobile_graph.hpp"
#include "core/view/structures.hpp"
#include "tests/gui/gui.hpp"

namespace carom {
namespace {

using ForcesGui = Gui;

TEST_F(ForcesGui, EveryKeyOfTheHandoutActs) {
  open(
      R"({"lab": "forces", "forces": [{"type": "gravity"}], "camera": {"eye": [0, 0, 4]}, "balls": [{"position": [0.25, 0, 0]}]})");
  keys("1 2 3 4 5");
  EXPECT_FALSE(first_force<Gravity>(scene())->enabled);
  EXPECT_EQ(first_force<Gravity>(scene())->frame, GravityFrame::Local);
  EXPECT_TRUE(first_force<Drag>(scene())->enabled && first_force<Well>(scene())->enabled &&
              first_force<Source>(scene())->enabled);
  keys("t t g y y h");
  EXPECT_EQ(first_force<Gravity>(scene())->strength, 10.3);
  EXPECT_EQ(first_force<Drag>(scene())->strength, 0.6);
  type(std::string(30, 'g') + std::string(10, 'h'));
  EXPECT_EQ(first_force<Gravity>(scene())->strength + first_force<Drag>(scene())->strength, 0);
  for (const auto& [key, way] : {std::pair("r", Vec3(0, 1, 0)),
                                 {"f", {0, -1, 0}},
                                 {"w", {0, 0, -1}},
                                 {"s", {0, 0, 1}},
                                 {"a", {-1, 0, 0}},
                                 {"d", {1, 0, 0}}}) {
    const Vec3 before = bench->document().camera.eye;
    keys(key);
    EXPECT_TRUE(near(normalize(bench->document().camera.eye - before), way)) << key;
  }
  keys("Space Space v");
  EXPECT_EQ(scene().balls.size(), 2U);
  EXPECT_EQ(scene().balls[0].position, Vec3(0.25, 0, 0));
  keys("Up Up Down Left Left Left Right");
  EXPECT_TRUE(near(scene().box.rotation, {-5, 0, 10}));
  keys("u");
  EXPECT_TRUE(has("Close"));
}

TEST_F(ForcesGui, GeneratorsAndPlanesAreAddedTunedAndRemovedInThePanel) {
  open(R"({"lab": "forces", "balls": [{"position": [0.5, 0.5, 0]}]})");
  choose({"Add something", "Force", "Well", "Objects", "Well"});
  enter("Softening", "0.3");
  EXPECT_EQ(first_force<Well>(scene())->softening, 0.3);
  click("Delete");
  EXPECT_TRUE(scene().forces.empty());
  choose({"Add something", "Plane"});
  click("More");
  enter("Normal y", "0");
  EXPECT_TRUE(mentions(notices(), {"Plane 0 › Normal: "}));
  EXPECT_EQ(scene().planes[0].normal, Vec3(0, 1, 0));
  click("Ball 0");
  click("Forces##/balls/0/forces");
  click("Add force", "/balls/0/forces");
  click("Thrust");
  EXPECT_TRUE(first_of<Thrust>(scene().balls[0].forces));
}

class SpringsGui : public Gui {
 protected:
  double reddest() const {
    double most = 0;
    for (const Link& link : scene().links)
      most = std::max(most, Link().color.b - stress_color(link, scene()).b);
    return most;
  }
  std::pair<bool, bool> shows_balls_and_skin() const {
    const Layer drawn = Artist().draw(bench->document().frame(), shell->viewpoint()).opaque;
    return {drawn.spheres.size() > 10,  // a few may be torn off
            std::ranges::any_of(drawn.batches,
                                [](const Batch& batch) { return batch.material.two_sided; })};
  }
};

TEST_F(SpringsGui, APulledTrussReddensAndSnapsAndTheViewsCycle) {
  open("beads");
  click("Truss");
  click("Lock head");
  keys("t b");
  wait(0.3);
  EXPECT_EQ(reddest(), 0);
  click("Move up");
  wait(0.4);
  EXPECT_GT(reddest(), 0.1);
  EXPECT_EQ(snapped_links(scene()), 0U);
  keys("Shift+PageUp");
  wait(0.4);
  EXPECT_GT(snapped_links(scene()), 0U);
  for (const auto& expected : {std::pair(true, false), {false, true}, {true, true}}) {
    keys("v");
    EXPECT_EQ(shows_balls_and_skin(), expected);
  }
  click("Brittle");
  EXPECT_EQ(scene().springs.snap, 1.01);
}

TEST_F(SpringsGui, TheMouseTearsAStructureInOneUndoStep) {
  open("beads");
  wait(0.05);
  const Vec2 from = on_screen(scene().balls[7].position);
  shell->feed(MouseMove{from});
  shell->feed(MouseButton{0, true});
  for (int step = 1; step <= 10; ++step) {
    shell->feed(MouseMove{from + Vec2(0, 15 * step)});
    wait(0.1);
  }
  EXPECT_LT(distance(on_screen(scene().balls[7].position), from + Vec2(0, 150)), 5);
  shell->feed(MouseButton{0, false});
  settle();
  EXPECT_GT(snapped_links(scene()), 0U);
  EXPECT_FALSE(scene().glide);
  keys("Ctrl+z");
  EXPECT_EQ(snapped_links(scene()), 0U);
  EXPECT_FALSE(bench->document().undo_label());
}

class MobileGui : public Gui {
 protected:
  void SetUp() override { open("mobile"); }

  const Mobile& mobile() const { return *scene().mobile; }
  Vec2 on_plate(int plate) const { return on_screen(world_pose(mobile(), plate)[3]); }
};

TEST_F(MobileGui, TheMouseSelectsPlatesAndDragsControlPoints) {
  click_at(on_plate(2));
  enter("Angle", "40");
  EXPECT_EQ(mobile().plates[2].angle, 40);
  drag(find("Curve view"), {0, -500});
  EXPECT_EQ(mobile().bump, (BumpCurve{0, 0, 0, 0, 20}));
  EXPECT_TRUE(bench->modes<MobileModes>().is_on_curve);
  choose({"Objects", "Plate 1"});
  EXPECT_EQ(mobile().selected, 1);
  click("Lab", "pages");
  click("Ramp");
  EXPECT_EQ(mobile().bump[8], 20);
}

TEST_F(MobileGui, KeysReachTheLabAfterASliderAndNotWhileTyping) {
  drag(find("Depth"), {200, 0});
  keys("Tab Up Right Down");
  EXPECT_EQ(mobile().bump, (BumpCurve{1, -1}));
  EXPECT_EQ(mobile().depth, 4);
  click_at(find("Depth") + Vec2(20, 0));
  keys("Tab Up Esc");
  EXPECT_EQ(mobile().bump, BumpCurve{});
  enter("Angle", "-1");
  EXPECT_EQ(mobile().depth, 3);
  EXPECT_EQ(mobile().plates[0].angle, -1);
}

TEST_F(MobileGui, APictureIsDroppedOnAPlateOrBrowsedFor) {
  const ScratchFolder folder;
  AtomicFile file(folder.path() / "p.png");
  file.write(png_bytes(Picture(4, 2)));
  file.commit();
  shell->feed(MouseMove{on_plate(1)});
  shell->feed(FileDrop{{file.name()}});
  settle();
  EXPECT_NE(mobile().plates[1].picture.contents, nullptr);
  click("Picture", "/mobile/plates/0/picture");
  type(file.name().string());
  keys("Enter");
  wait(0.1);
  EXPECT_EQ(mobile().plates[0].picture.contents->width, 4);
  keys("Ctrl+z");
  EXPECT_EQ(mobile().plates[0].picture.contents, nullptr);
}

}  // namespace

}  // namespace carom
