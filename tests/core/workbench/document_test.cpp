#include <thread>

#include "core/io/scene_files.hpp"
#include "core/reflect/json/writer.hpp"
#include "core/scene/described.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

class Documents : public testing::Test {
 protected:
  std::unique_ptr<Workbench> bench = bench_with(
      R"({"lab": "viewer", "balls": [{"velocity": [0.1, 0, 0]}], "make": [{"type": "gas", "count": 5}]})");
  Document& document = bench->document();

  void SetUp() override { document.seek(1); }
  bool set(const std::string& pointer, std::any value) {
    return bench->edit({"Test", {Edit::set(pointer, std::move(value))}});
  }
  const Scene& now() const { return document.scene(); }
  const Scene& start() const { return document.draft().start; }
};

TEST_F(Documents, ALookEditNeverTouchesTheSolver) {
  const Frame undisturbed = run(*restarted(document.draft()).now, 20);
  set("/balls/0/color", Color(0, 1, 0));
  document.seek(20);
  EXPECT_EQ(now().balls[0].color, Color(0, 1, 0));
  document.undo();
  EXPECT_EQ(text_of(now()), text_of(undisturbed.scene));
}

TEST_F(Documents, APhysicsEditAppliesToNowAndTheStartAndIsBookedAsInput) {
  const double speed = length(now().balls[0].velocity);
  set("/balls/0/mass", 3.0);
  EXPECT_EQ(now().time, 1);
  EXPECT_EQ(now().balls[0].mass, 3);
  EXPECT_EQ(start().balls[0].mass, 3);
  EXPECT_NEAR(document.frame().tally.input, speed * speed, 1e-12);
  EXPECT_NEAR(document.frame().energy_error(), 0, 1e-12);
}

TEST_F(Documents, AnInitialEditRestartsAndKeepsRecipes) {
  set("/make/0/count", 9);
  EXPECT_EQ(now().time, 0);
  EXPECT_EQ(now().balls.size(), 10U);
  EXPECT_EQ(start().make.size(), 1U);
}

TEST_F(Documents, UndoOfAPhysicalEditReturnsToItsMoment) {
  const std::string before = text_of(now());
  press(*bench, "+");
  const std::string after = text_of(now());
  document.seek(2);
  document.undo();
  EXPECT_EQ(text_of(now()), before);
  EXPECT_FALSE(document.has_unsaved_edits());
  document.redo();
  EXPECT_EQ(text_of(now()), after);
  EXPECT_TRUE(document.has_unsaved_edits());
}

TEST_F(Documents, AnAddedBallStaysTheNewestThroughRestartAndReopening) {
  press(*bench, "+");
  const Color added = now().balls.back().color;
  const auto reopened = bench_with(scene_text(view_of(document.as_file())));
  for (Workbench* each : {bench.get(), reopened.get()}) {
    press(*each, "F7");
    EXPECT_EQ(each->scene().balls.back().color, added);
    press(*each, "- F7");
    EXPECT_EQ(each->scene().balls.size(), 6U);
    EXPECT_EQ(each->document().draft().start.make.size(), 1U);
  }
}

TEST_F(Documents, EditingWhatARecipeMadeExpandsItInTheStart) {
  const Vec3 first_place = document.draft().opening.balls[3].position;
  set("/balls/3/mass", 7.0);
  EXPECT_TRUE(start().make.empty());
  EXPECT_EQ(start().balls[3].mass, 7);
  EXPECT_EQ(start().balls[3].position, first_place);
  document.undo();
  EXPECT_EQ(start().make.size(), 1U);
}

TEST_F(Documents, ARefusedEditChangesNothing) {
  const std::string before = scene_text(view_of(document.as_file()));
  EXPECT_FALSE(set("/balls/0/radius", -1.0));
  EXPECT_FALSE(set("/box/size", Vec3(0.11)));
  EXPECT_TRUE(mentions(message_of(bench->take_notices().at(0).diagnostic), {"/balls/0/radius"}));
  EXPECT_EQ(scene_text(view_of(document.as_file())), before);
  EXPECT_FALSE(document.undo_label());
}

TEST_F(Documents, AHeldKeyIsOneUndoStepAndAToggleDoesNotRepeat) {
  for (int i = 0; i < 4; ++i) bench->press({'+'}, i > 0);
  EXPECT_EQ(now().balls.size(), 10U);
  document.undo();
  EXPECT_EQ(now().balls.size(), 6U);
  for (int i = 0; i < 3; ++i) bench->press({'l'}, i > 0);
  EXPECT_EQ(now().lighting.mode, LightMode::Point);
}

TEST_F(Documents, RunningAndLookingAreNotEdits) {
  press(*bench, "F5 F6 F7 F4 Shift+F9");
  EXPECT_FALSE(document.has_unsaved_edits());
  EXPECT_FALSE(document.undo_label());
}

TEST_F(Documents, TheLabsDefaultsMakeItUntitledUndoably) {
  const ScratchFolder folder;
  document.save(folder.path() / "mine.json");
  press(*bench, "Shift+F8");
  EXPECT_FALSE(document.file());
  EXPECT_EQ(document.camera.eye, Vec3(0, 0, -3));
  document.undo();
  EXPECT_EQ(document.file(), folder.path() / "mine.json");
  EXPECT_EQ(now().time, 1);
  EXPECT_FALSE(document.has_unsaved_edits());
}

TEST_F(Documents, MakeThisTheStartCopiesNowOverIt) {
  const Vec3 place = now().balls[2].position;
  bench->run(bench->command("make-start"));
  document.seek(1);
  document.restart();
  EXPECT_EQ(now().balls[2].position, place);
  EXPECT_FALSE(document.as_file().start);
}

TEST_F(Documents, AFailedSaveKeepsTheUnsavedMark) {
  const ScratchFolder folder;
  press(*bench, "+");
  EXPECT_THROW(document.save(folder.path() / "missing" / "a.json"), RunError);
  EXPECT_TRUE(document.has_unsaved_edits());
}

TEST(AtomicFile, LeavesTheOldFileUntilItIsCommitted) {
  const ScratchFolder folder;
  write_file(folder.path() / "a", "old");
  AtomicFile(folder.path() / "a").write("new");
  EXPECT_EQ(read_file(folder.path() / "a"), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(Runner, OnAThreadReachesTheSameStateAsInline) {
  const std::string gas = R"({"make": [{"type": "gas", "count": 300}]})";
  Document document(draft_of(gas), std::nullopt, {Runner::Mode::Threaded});
  Warnings none;
  for (int frame = 0; frame < 100; ++frame) {
    document.play(0.01);
    document.apply(
        {"Look", {Edit::set("/lighting/ambient", frame % 2 == 0 ? 0.5 : Lighting().ambient)}},
        none);
  }
  document.seek(5);
  for (; document.is_busy(); std::this_thread::yield()) document.play(0);
  EXPECT_EQ(text_of(document.scene()), text_of(run(gas, 5).scene));
}

TEST(Starts, AddedBallsLeaveAGasWhereItWas) {
  const auto bench = bench_with(R"({"lab": "viewer", "make": [{"type": "gas", "count": 1000}]})");
  const Scene before = bench->scene();
  bench->document().seek(1);
  press(*bench, "+ + + + + + + + + + F7");
  for (std::size_t i = 0; i < 1000; ++i)
    ASSERT_EQ(bench->scene().balls[i].position, before.balls[i].position);
}

TEST(Starts, AnEditSkipsAValueOfAnotherKind) {
  const auto bench = bench_with(
      R"({"lab": "forces", "forces": [{"type": "gravity"}], "start": {"forces": [{"type": "drag"}]}})");
  press(*bench, "t F7");
  EXPECT_EQ(std::get<Drag>(bench->scene().forces[0]).strength, 0.5);
}

}  // namespace

}  // namespace carom
