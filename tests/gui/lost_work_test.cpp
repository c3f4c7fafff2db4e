#include "core/io/scene_files.hpp"
#include "core/workbench/recovery.hpp"
#include "tests/gui/gui.hpp"

namespace carom {
namespace {

class KeepingWork : public Gui {
 protected:
  /// Leaves the copies that a program would which ended without a word.
  void crash(const std::string& name) {
    Recovery recovery(folder.path() / "running");
    ASSERT_TRUE(recovery.keep_now(*bench));
    const FilePath left = folder.path() / "recovery" / name;
    make_folders(left);
    copy_path(list_folder(folder.path() / "running" / "recovery").entries.at(0), left);
  }
  void begin_typing_a_description() {
    open_stopped(R"("title": "Levers")");
    choose({"Objects", "##Scene"});
    click("Description", "/description");
    type("Half a thought");
  }

  ScratchFolder folder;
};

TEST_F(KeepingWork, EscKeepsProseThatWasBeingTyped) {
  begin_typing_a_description();
  keys("Esc");
  EXPECT_EQ(scene().description, "Half a thought");
}

TEST_F(KeepingWork, ACopyHoldsTextThatWasStillBeingTyped) {
  begin_typing_a_description();
  EXPECT_TRUE(bench->tab().has_unsaved_work());
  crash("a");
  const std::vector<OrphanedCopy> orphans = Recovery(folder.path()).find_orphans();
  ASSERT_EQ(orphans.size(), 1);
  EXPECT_EQ(orphans[0].title, "Levers");
  EXPECT_EQ(orphans[0].typed.value().text, "Half a thought");
}

TEST_F(KeepingWork, AGalleryCardAsksBeforeItReplacesALesson) {
  open_stopped(R"("balls": [{}])");
  choose({"Lesson", "Write the lesson…", "Try it as this student"});
  bench->replace_after_asking(draft_of("{}"), "Open");
  settle();
  click("Cancel");
  EXPECT_TRUE(scene().lesson);
}

TEST_F(KeepingWork, SavingFirstStillOpensTheOtherFileOfTheSameName) {
  for (const char* name : {"a", "b"}) make_folders(folder.path() / name);
  write_file(folder.path() / "b" / "lab.json", R"({"title": "Other"})");
  open_stopped(R"("title": "Mine")");
  bench->document().save(folder.path() / "a" / "lab.json");
  keys("+");
  shell->feed(FileDrop{{folder.path() / "b" / "lab.json"}});
  settle();
  click("Save");
  EXPECT_EQ(scene().title, "Other");
  EXPECT_TRUE(mentions(read_file(folder.path() / "a" / "lab.json"), {"Mine", "radius"}));
}

TEST_F(KeepingWork, AKeyAfterARewindPlaysOnAndUndoBringsTheGameBack) {
  open("asteroids");
  for (int shot = 0; shot < 3; ++shot) {
    wait(0.3);
    keys("Space");
  }
  wait(0.3);
  const double end = scene().time;
  const std::string played = text_of(scene());
  keys("F5");
  bench->document().seek(0.2);
  keys("Left");
  EXPECT_TRUE(bench->tab().running);
  keys("Ctrl+z");
  bench->document().seek(end);
  EXPECT_EQ(text_of(scene()), played);
}

TEST_F(KeepingWork, UndoBringsBackAnAssignmentThatALabsKeyClosed) {
  open("beads");
  choose({"File", "Open assignment", "Springs"});
  keys("2");
  EXPECT_FALSE(bench->document().part());
  keys("Ctrl+z");
  EXPECT_TRUE(bench->document().part());
  EXPECT_EQ(scene().balls.size(), 1);
}

TEST_F(KeepingWork, ResetInTheCollisionsLabResetsThePlaybackToo) {
  open("collisions");
  keys("F3 F3");
  bench->tab().step_per_frame = true;
  keys("F8");
  EXPECT_EQ(bench->tab().speed, 1);
  EXPECT_FALSE(bench->tab().step_per_frame);
}

}  // namespace
}  // namespace carom
