#include "core/io/scene_files.hpp"
#include "tests/gui/gui.hpp"

namespace carom {
namespace {

class FilesGui : public Gui {
 protected:
  void SetUp() override { open("viewer"); }

  std::string path(const std::string& name) const { return (folder.path() / name).string(); }
  void answer_with(const std::string& name) {
    type(path(name));
    keys("Enter");
  }
  void drop(const std::string& name) {
    shell->feed(FileDrop{{path(name)}});
    settle();
  }
  SceneFile saved(const std::string& name) const {
    Warnings none;
    return load_scene(path(name), none);
  }

  ScratchFolder folder;
};

TEST_F(FilesGui, SavesMarksAndReopensFromTheRecentList) {
  keys("+");
  EXPECT_TRUE(mentions(shell->title(), {"*untitled"}));
  keys("Ctrl+s");
  answer_with("100% ##mine");
  EXPECT_EQ(shell->title(), "100% ##mine.json - Viewer - Carom");
  keys("+ Ctrl+s Ctrl+n");
  EXPECT_TRUE(scene().balls.empty());
  click("File");
  click("Open recent");
  click(path("100% ##mine.json"));
  EXPECT_EQ(scene().balls.size(), 18U);
}

TEST_F(FilesGui, AsksBeforeReplacingAFile) {
  write_file(path("old.json"), "{}");
  keys("Ctrl+Shift+s");
  answer_with("old.json");
  EXPECT_EQ(read_file(path("old.json")), "{}");
  click("Replace");
  EXPECT_EQ(saved("old.json").balls.size(), 16U);
}

TEST_F(FilesGui, SavesTheStartAloneWithItsRecipe) {
  wait(0.2);
  click("File");
  click("Save start as…");
  answer_with("start");
  EXPECT_EQ(saved("start.json").make.size(), 1U);
  EXPECT_EQ(saved("start.json").time, 0);
}

TEST_F(FilesGui, TheBrowserWalksFoldersAndOpensAFileInItsOwnLab) {
  std::filesystem::create_directory(path("inner"));
  write_file(path("inner/one.json"), R"({"balls": [{}]})");
  keys("+ Ctrl+o");
  answer_with("");
  click("inner");
  click("one.json");
  click("Open");
  EXPECT_EQ(bench->tab().lab->about.name, "sandbox");
  EXPECT_EQ(scene().balls.size(), 1U);
}

TEST_F(FilesGui, ABadFileShowsItsErrorAndChangesNothing) {
  write_file(path("bad.json"), R"({"lab": "viewer", "balls": [{"radius": -1}]})");
  keys("+");
  drop("bad.json");
  click("Close");
  EXPECT_EQ(scene().balls.size(), 17U);
  EXPECT_TRUE(bench->document().undo_label());
}

TEST_F(FilesGui, AsksBeforeLosingEdits) {
  write_file(path("empty.json"), R"({"lab": "viewer"})");
  keys("+");
  drop("empty.json");
  click("Cancel");
  EXPECT_EQ(scene().balls.size(), 17U);
  drop("empty.json");
  click("Don't save");
  EXPECT_TRUE(scene().balls.empty());
}

TEST_F(FilesGui, ReopeningTheSameFileAndSavingFirstKeepsTheEdits) {
  keys("Ctrl+s");
  answer_with("same");
  keys("+");
  drop("same.json");
  click("Save");
  EXPECT_EQ(scene().balls.size(), 17U);
}

TEST_F(FilesGui, QuitAsksOnceAndSavesEveryUnsavedTab) {
  keys("+ Ctrl+6 + Ctrl+1 q");
  click("Save");
  answer_with("first");
  EXPECT_FALSE(shell->has_quit());
  answer_with("second");
  EXPECT_TRUE(shell->has_quit());
  EXPECT_EQ(saved("first.json").lab, "viewer");
  EXPECT_EQ(saved("second.json").lab, "sandbox");
}

TEST_F(FilesGui, ASystemsOwnChooserTakesThePlaceOfTheBrowser) {
  std::optional<FileQuery> asked;
  shell->use_file_chooser([&](FileQuery query) { asked = std::move(query); });
  bench->post(Request::SaveAs);
  shell->frame({1280, 720}, 1, 0.01);
  ASSERT_TRUE(asked && asked->saves);
  asked->on_chosen(folder.path() / "chosen.json");
  EXPECT_EQ(saved("chosen.json").lab, scene().lab);
}

}  // namespace

}  // namespace carom
