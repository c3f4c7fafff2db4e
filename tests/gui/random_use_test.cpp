#include "core/scene/json/writer.hpp"
#include "core/scene/random.hpp"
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
    else if (kind < 0.75)
      keys(one_of(std::array{"0 Enter", "3 Enter", "- 1 Enter", "0 . 2 Tab", "Ctrl+z", "Ctrl+y",
                             "Ctrl+Delete", "F7"}));
    else
      press_a_key_of_the_lab();
    if (has("File name") || has("Don't save")) keys("Esc");  // nothing is written or given up
    wait(1.0 / 60);
  }

 private:
  void press_a_key_of_the_lab() {
    const Command command = one_of(bench->tab().lab->commands);
    if (command.keys.empty()) return bench->run(command);
    keys(key_name(command.keys[0]));
  }

  Random random_{testing::GTEST_FLAG(random_seed),
                 static_cast<std::int64_t>(std::string(GetParam()).size())};
};

TEST_P(RandomUse, LeavesEverySceneOneThatReloadsAndUndoes) {
  size.y = 1400;
  open(GetParam());
  for (int action = 0; action < 400; ++action) act();
  for (const Tab& tab : bench->tabs()) {
    if (!tab.document) continue;
    EXPECT_EQ(error_of(scene_text(view_of(tab.document->as_file()))), "");
    while (tab.document->undo_label()) tab.document->undo();
    EXPECT_EQ(object_count(tab.document->scene()),
              object_count(draft_of(std::string(tab.lab->scene)).now->scene));
  }
}

INSTANTIATE_TEST_SUITE_P(Labs, RandomUse,
                         testing::Values("viewer", "collisions", "forces", "beads", "mobile",
                                         "sandbox"));

}  // namespace

}  // namespace carom
