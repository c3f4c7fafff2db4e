#include "core/base/random.hpp"
#include "core/reflect/json/writer.hpp"
#include "core/scene/described.hpp"
#include "tests/gui/gui.hpp"

namespace carom {
namespace {

class RandomUse : public Gui, public testing::WithParamInterface<const char*> {
 protected:
  template <class List>
  auto one_of(const List& list) {
    return list[static_cast<std::size_t>(random_.uniform() * static_cast<double>(list.size()))];
  }

  void act() {
    const double kind = random_.uniform();
    const Vec2 by = random_.within(Vec3(60));
    if (kind < 0.5)
      click_at(one_of(places()));
    else if (kind < 0.6)
      drag(one_of(places()), by);
    else if (kind < 0.65)
      drag(Vec2(650, 330) + 2.0 * by, by);
    else if (kind < 0.72)
      keys(one_of(
          std::array{"0 Enter", "3 Enter", "- 1 Enter", "0 . 2 Tab", "Ctrl+z", "Ctrl+y", "Esc"}));
    else if (kind < 0.86)
      use(one_of(bench->common_commands()));
    else
      use(one_of(bench->tab().lab->commands));
    while (has("File name") || has("Don't save") || has("Export") || has("Text size") ||
           has("Orbits"))
      keys("Esc");  // nothing is written or given up
    if (shell->is_presenting()) keys("Esc");
    preferences.zoom = 1;
    remember_first_scene();
    wait(1.0 / 60);
  }

  /// All that an edit can change. Tabs come and go by New, so their first scenes are noted as they
  /// do.
  static std::string contents_of(const Document& document) {
    Scene start = document.draft().start;
    start.camera = {};
    start.look.follow = false;
    if (start.mobile) start.mobile->selected = 0;
    return text_of(start);
  }

  void remember_first_scene() {
    if (bench->original().revision() == 0 && !bench->original().undo_label())
      firsts[bench->tab().lab->about.name] = contents_of(bench->original());
  }

  std::map<std::string_view, std::string> firsts;

 private:
  void use(const Command& command) {
    if (object_count(scene()) > 150 &&
        (command.id.starts_with("place-") || command.id == "duplicate" || command.id == "paste"))
      return keys("F8");  // keeps it quick
    if (command.keys.empty()) return bench->run(command);
    keys(key_name(command.keys[0]));
  }

  Random random_{testing::GTEST_FLAG(random_seed),
                 static_cast<std::int64_t>(std::string(GetParam()).size())};
};

TEST_P(RandomUse, LeavesEverySceneOneThatReloadsAndUndoes) {
  size.y = 1400;
  open(GetParam());
  remember_first_scene();
  for (int action = 0; action < 500; ++action) act();
  for (const Tab& tab : bench->tabs()) {
    if (!tab.document) continue;
    EXPECT_EQ(error_of(scene_text(view_of(tab.document->as_file()))), "");
    Document& document = *tab.document;
    while (document.redo_label()) document.redo();
    const std::string last = contents_of(document);
    while (document.undo_label()) document.undo();
    if (firsts.contains(tab.lab->about.name)) {
      EXPECT_EQ(contents_of(document), firsts[tab.lab->about.name]);
    }
    while (document.redo_label()) document.redo();
    EXPECT_EQ(contents_of(document), last);
  }
}

INSTANTIATE_TEST_SUITE_P(Labs, RandomUse,
                         testing::Values("viewer", "collisions", "forces", "beads", "mobile",
                                         "sandbox"));

}  // namespace

}  // namespace carom
