#include "core/scene/queries.hpp"
#include "core/scene/rule_queries.hpp"
#include "tests/gui/gui.hpp"

namespace carom {
namespace {

class Playing : public Gui {
 protected:
  void hold(const std::string& key, bool is_down) {
    shell->feed(KeyHold{*parse_key(key), is_down});
    settle();
  }
  void hold_for(const std::string& key, double seconds) {
    hold(key, true);
    wait(seconds);
    hold(key, false);
  }
  const Object& named(const std::string& name) const {
    return object_at(scene(), members_named(scene(), name).at(0));
  }
};

TEST_F(Playing, AGameWaitsOnItsTitleForAKeyOrAClick) {
  open("asteroids");
  wait(0.5);
  EXPECT_EQ(scene().time, 0);
  click("Play");
  wait(0.5);
  EXPECT_GT(scene().time, 0.4);
  open("asteroids");
  hold_for("Space", 0.1);
  EXPECT_EQ(members_named(scene(), "shot").size(), 1);
}

TEST_F(Playing, KeysActForAsLongAsTheyAreHeld) {
  open("lander");
  hold_for("Up", 1);
  const double burnt = scene().time;
  wait(0.5);
  EXPECT_NEAR(named("craft").velocity.y, 4 * burnt - 1.62 * scene().time, 1e-6);
  const double before = scene().time;
  hold_for("Left", 0.5);
  const double turned = scene().time - before;
  wait(0.5);
  EXPECT_NEAR(named("craft").rotation.z, 60 * turned, 1e-3);
  EXPECT_FALSE(bench->document().has_unsaved_edits());
}

TEST_F(Playing, LosingTheFocusLetsGoOfKeys) {
  open("asteroids");
  hold("Left", true);
  wait(0.2);
  EXPECT_NEAR(named("ship").spin.z, 220, 1e-6);
  shell->feed(FocusLoss());
  wait(0.1);
  EXPECT_NEAR(named("ship").spin.z, 0, 1e-6);
}

TEST_F(Playing, AButtonHoldsItsKey) {
  open("asteroids");
  click("Play");
  wait(0.1);
  shell->feed(MouseMove{find("Right control")});
  shell->feed(MouseButton{0, true});
  wait(0.3);
  EXPECT_NEAR(named("ship").spin.z, -220, 1e-6);
  shell->feed(MouseButton{0, false});
  wait(0.1);
  EXPECT_NEAR(named("ship").spin.z, 0, 1e-6);
}

TEST_F(Playing, TheBeamTakesTheNearestRockAndLetsItGo) {
  open("asteroids");
  hold("b", true);
  wait(0.1);
  const auto gap = [&](std::size_t object) {
    return length(
        wrapped(scene().box, object_at(scene(), object).position - named("ship").position));
  };
  const std::size_t caught = index_of(scene(), target_of(named("ship").forces.back()).value());
  for (const std::size_t rock : members_named(scene(), "boulder"))
    EXPECT_LE(gap(caught), gap(rock) + 0.2);
  hold("b", false);
  wait(0.1);
  EXPECT_FALSE(target_of(named("ship").forces.back()));
}

TEST_F(Playing, AGameReplaysToTheBitAndEnterStartsAnother) {
  open("asteroids");
  hold("Space", true);
  hold_for("Left", 1.3);
  hold_for("Up", 0.4);
  const Scene middle = scene();
  hold_for("Right", 2);
  hold("Space", false);
  wait(0.5);
  const Scene end = scene();
  ASSERT_GT(end.counters[0].value, 0);
  for (const double time : {0.5, middle.time, 0.0, end.time}) bench->document().seek(time);
  EXPECT_EQ(text_of(scene()), text_of(end));
  keys("Enter");
  EXPECT_EQ(scene().counters[0].value, 0);
}

}  // namespace
}  // namespace carom
