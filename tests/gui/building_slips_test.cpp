// What once went wrong while a scene was being built.

#include "core/reflect/json/writer.hpp"
#include "core/scene/described.hpp"
#include "core/workbench/experiments.hpp"
#include "tests/gui/gui.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

using BuildingSlips = Gui;

TEST_F(BuildingSlips, ASceneThatIsSavedWhileStoppedOpensSo) {
  open_stopped(R"("balls": [{}])");
  const std::string stopped = scene_text(view_of(bench->document().as_file()));
  click("Start");
  const std::string running = scene_text(view_of(bench->document().as_file()));
  bench->open(draft_of(running), std::nullopt);
  EXPECT_TRUE(bench->tab().running);
  bench->open(draft_of(stopped), std::nullopt);
  EXPECT_FALSE(bench->tab().running);
}

TEST_F(BuildingSlips, UndoingPlanarBringsTheCameraBack) {
  open_stopped(R"("balls": [{}])");
  bench->document().camera.eye = {2, 2, 3};
  click("Planar", "/planar");
  keys("Ctrl+z");
  EXPECT_EQ(bench->document().camera.eye, Vec3(2, 2, 3));
  EXPECT_FALSE(bench->document().camera.orthographic);
}

TEST_F(BuildingSlips, ATakenNameIsBlamedOnWhatWasRenamedAndAReadoutFollowsANewOne) {
  open_stopped(
      R"("balls": [{"name": "one"}, {"name": "two", "position": [0.5, 0, 0]}], "measures": [{"formula": "one.x", "label": "Position x, one"}])");
  bench->edit({"Rename", {Edit::set("/balls/0/name", std::string("two"))}});
  settle();
  EXPECT_TRUE(notices().starts_with("one")) << notices();
  bench->edit({"Rename", {Edit::set("/balls/0/name", std::string("bob"))}});
  EXPECT_EQ(scene().measures[0].label, "Position x, bob");
  bench->inform("About the old scene");
  settle();
  bench->open(draft_of("{}"), std::nullopt);
  settle();
  EXPECT_EQ(notices(), "");
}

TEST_F(BuildingSlips, GroupsAreAddedClearOfEachOtherAndTheCameraFollowsWithoutWalls) {
  open_stopped(R"("balls": [{"radius": 0.2}])");
  for (const char* id : {"place-cloth", "place-beads"}) bench->run(bench->command(id));
  EXPECT_EQ(bench->document().draft().start.make.size(), 2) << notices();
  EXPECT_TRUE(bench->document().overlapping().empty());
  EXPECT_LT(heading_of(bench->document().camera).pitch, -15);
  bench->edit({"Walls", {Edit::set("/box/walls", Walls::None)}});
  EXPECT_TRUE(scene().look.follow);
}

TEST_F(BuildingSlips, AGraphIsSavedInAFormatThatIsOfferedWithItsLabelsAndUnits) {
  const ScratchFolder folder;
  open_stopped(
      R"("balls": [{"name": "b"}], "graphs": [{"type": "curves", "curves": [{"y": "b.x", "label": "Reach"}, {"y": "b.vx"}]}])");
  click("Save data");
  name_file(folder.path() / "range.pdf");
  EXPECT_FALSE(path_exists(folder.path() / "range.pdf.csv"));
  choose({".svg", ".csv", "Save"});
  EXPECT_TRUE(
      mentions(read_file(folder.path() / "range.csv"), {"Time (s)", "Reach (m)", "b.vx (m/s)"}));
}

TEST_F(BuildingSlips, ARopeFollowsItsWheelsRadiusTypedOrOnASlider) {
  open_stopped(
      R"("planar": true, "forces": [{"type": "gravity"}], "balls": [{"name": "a", "position": [-0.2, -0.5, 0]}, {"name": "b", "position": [0.2, -0.5, 0], "mass": 2}],
    "bodies": [{"name": "w", "shape": {"type": "cylinder", "radius": 0.1, "height": 0.05}, "position": [0, 0.5, 0], "rotation": [90, 0, 0]}],
    "joints": [{"type": "hinge", "ends": [null, "w"]}, {"type": "rope", "ends": ["b", "a"], "over": [{"object": "w", "radius": 0.1}]}])");
  bench->edit({"Resize", {Edit::set("/bodies/0/shape/radius", 0.15)}});
  EXPECT_EQ(std::get<RopeJoint>(scene().joints[1]).over[0].radius, 0.15);
  make_parameter(*bench, "/bodies/0/shape/radius");
  bench->edit({"Slide", {Edit::set("/parameters/0/value", 0.2)}});
  bench->document().seek(0.3);
  EXPECT_NEAR(scene().balls[0].velocity.y, 0.3 * 9.8 / 3.5, 1e-9);
  settle();
  EXPECT_EQ(notices(), "");
}

TEST_F(BuildingSlips, AGearFollowsItsWheelsRadiiAndADrumLiesUnderItsRope) {
  open_stopped(
      R"("planar": true, "balls": [{"name": "a", "radius": 0.1}, {"name": "b", "radius": 0.2, "position": [0.5, 0, 0]}],
    "joints": [{"type": "hinge", "name": "p", "ends": [null, "a"]}, {"type": "hinge", "name": "q", "ends": [null, "b"]}, {"type": "gear", "joints": ["p", "q"], "ratio": -0.5},
               {"type": "rope", "ends": [null, "b"], "points": [[0.6, 0.9, 0], [0.6, 0, 0]]}])");
  bench->edit({"Resize", {Edit::set("/balls/0/radius", 0.05)}});
  EXPECT_EQ(std::get<GearJoint>(scene().joints[2]).ratio, -0.25);
  bench->edit({"Wind", {Edit::set("/joints/3/wound/1", std::optional(Drum()))}});
  const Drum drum = std::get<RopeJoint>(scene().joints[3]).wound[1].value();
  EXPECT_NEAR(drum.radius, 0.1, 1e-12);
  EXPECT_EQ(drum.axis, Vec3(0, 0, -1));
  settle();
  EXPECT_EQ(notices(), "");
}

TEST_F(BuildingSlips, ASurfaceIsDuplicatedBesideItself) {
  open_stopped(R"("surfaces": [{"name": "dip", "through": [[-0.3, 0], [0, -0.2], [0.3, 0]]}])");
  bench->document().selection = Selection::of_parts({"/surfaces/0"});
  keys("Ctrl+d");
  ASSERT_EQ(scene().surfaces.size(), 2) << notices();
  EXPECT_EQ(scene().surfaces[1].name, "dip_2");
  EXPECT_GT(scene().surfaces[1].position.x, 0);
}

}  // namespace
}  // namespace carom
