#include "core/sim/analysis/forecast.hpp"
#include "core/sim/settle.hpp"
#include "core/workbench/export_job.hpp"
#include "tests/gui/gui.hpp"

namespace carom {
namespace {

using Comfort = Gui;

TEST_F(Comfort, TheTimelineAndThePlotBothScrub) {
  const ScratchFolder folder;
  open("viewer");
  wait(1.5);
  click("Timeline");
  EXPECT_NEAR(scene().time, 1, 0.02);
  EXPECT_FALSE(bench->tab().running);
  EXPECT_EQ(scene().balls[5].position, run("viewer", scene().time).scene.balls[5].position);
  click("Graphs");
  click("Chart");
  EXPECT_NEAR(scene().time, 0.72, 0.05);
  choose({"Momentum", "Save data"});
  name_file(folder.path() / "plot");
  EXPECT_TRUE(
      mentions(read_file(folder.path() / "plot.csv"), {"\"Time (s)\",\"x (kg·m/s)\"", "\n0,"}));
}

TEST_F(Comfort, ThePaletteRunsCommandsAndOpensScenes) {
  open("viewer");
  keys("Ctrl+p");
  type("remove b");
  keys("Enter Ctrl+p");
  EXPECT_EQ(scene().balls.size(), 15);
  type("cradle");
  keys("Enter");
  EXPECT_EQ(scene().title, "Newton's cradle");
  choose({"Gallery…", "Scenes", "Orbits"});
  EXPECT_EQ(scene().title, "Orbits");
}

TEST_F(Comfort, PresentationHidesThePanelsAndTextScales) {
  open("viewer");
  keys("F11");
  EXPECT_EQ(shell->viewpoint().size.x, 1280);
  EXPECT_FALSE(has("Add ball"));
  keys("Esc Ctrl++ Ctrl++ Ctrl+-");
  EXPECT_TRUE(has("Add ball"));
  EXPECT_FLOAT_EQ(static_cast<float>(shell->viewpoint().pixels_per_point), 1.1F);
}

TEST_F(Comfort, PreferencesComeBackAndDamageGivesDefaults) {
  const ScratchFolder folder;
  open("viewer");
  keys("Ctrl+,");
  choose({"Light", "Fast", "Close"});
  drag(find("Sidebar edge"), {-50, 0});
  save_preferences(preferences, folder.path());
  const Preferences loaded = load_preferences(folder.path());
  EXPECT_TRUE(loaded == preferences && loaded.light_theme &&
              loaded.quality == QualityChoice::Fast && loaded.layout.sidebar_width > 350);
  write_file(folder.path() / "preferences.json",
             R"({"zoom": 1e9, "quality": "x", "sidebar_width": -4})");
  EXPECT_EQ(load_preferences(folder.path()).zoom, 3);
}

TEST_F(Comfort, AChangedFileReloadsKeepingTheCameraAndAsksOverEdits) {
  const ScratchFolder folder;
  const FilePath path = folder.path() / "live.json";
  write_file(path, R"({"balls": [{}]})");
  open("viewer");
  shell->feed(FileDrop{{path}});
  settle();
  keys("Ctrl+8");
  const Vec3 eye = bench->document().camera.eye;
  write_file(path, R"({"balls": [{"radius": 0.2}]})");
  wait(0.5);
  EXPECT_EQ(scene().balls[0].radius, 0.2);
  EXPECT_EQ(bench->document().camera.eye, eye);
  write_file(path, R"({"balls": [{"radius": )");
  wait(0.5);
  EXPECT_TRUE(mentions(notices(), {"live.json", "line 1"}));
  keys("+");
  write_file(path, "{}");
  wait(0.5);
  click("Keep my edits");
  EXPECT_EQ(scene().balls.size(), 2);
  write_file(path, "{ }");
  wait(0.5);
  click("Reload");
  EXPECT_TRUE(scene().balls.empty() && !bench->document().has_unsaved_edits());
}

TEST_F(Comfort, ExplainShowsTheQueueAndPicksAnEvent) {
  open("viewer");
  click("Explain");
  click("Next collision");
  const Forecast* forecast = shell->viewpoint().forecast;
  ASSERT_TRUE(forecast != nullptr && forecast->last);
  EXPECT_FALSE(shell->viewpoint().picked_event);
  click(parties_of(forecast->queue[1], scene()));
  EXPECT_EQ(shell->viewpoint().picked_event, 1U);
}

TEST_F(Comfort, AnExportFollowsTheEditsAndComparesAsGhosts) {
  const ScratchFolder folder;
  open("viewer");
  wait(1);
  bench->edit({"Push", {}, {Edit::set("/balls/4/velocity", Vec3(0, 0, 1))}});
  wait(1);
  keys("Ctrl+e");
  click("Export");
  name_file(folder.path() / "pushed");
  wait_for_work();
  shell->feed(FileDrop{{folder.path() / "pushed.csv"}});
  settle();
  click("Go there");
  EXPECT_NEAR(scene().time, 1.01, 0.011);
  const std::vector<Ghost> ghosts = shell->viewpoint().ghosts;
  ASSERT_EQ(ghosts.size(), 16);
  EXPECT_TRUE(ghosts[4].is_wrong && !ghosts[3].is_wrong);
  EXPECT_TRUE(near(ghosts[3].position, scene().balls[3].position));
  bench->edit({"Seed", {Edit::set("/seed", std::int64_t{5})}});
  settle();
  EXPECT_TRUE(mentions(notices(), {"the comparison was closed"}));
}

TEST(ExportJobs, OneThatIsDroppedLeavesNothing) {
  const ScratchFolder folder;
  const auto bench = bench_with("viewer");
  for (const ExportFormat& format : export_formats().first(3)) {
    ExportJob job(bench->document(), {&format, folder.path() / "out", 0, 100});
    for (int i = 0; i < 20; ++i) EXPECT_LT(job.step(), 0.1);
  }
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

}  // namespace

}  // namespace carom
