#include <set>

#include "core/workbench/lab.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

TEST(Commands, NoKeyOrIdMeansTwoThingsInAnyLab) {
  for (const Lab& lab : all_labs()) {
    std::vector<Command> commands = workbench_commands(all_labs());
    commands.insert(commands.end(), lab.commands.begin(), lab.commands.end());
    std::set<std::string> seen;
    for (const Command& command : commands) {
      EXPECT_TRUE(seen.insert("id " + command.id).second) << command.id;
      for (const Key key : command.keys) {
        EXPECT_TRUE(seen.insert(key_name(key)).second) << key_name(key);
        EXPECT_EQ(parse_key(key_name(key)), key);
      }
    }
  }
}

TEST(ViewerLab, OpensAsItsHandoutSays) {
  const Scene scene = draft_of("viewer").now->scene;
  EXPECT_EQ(scene.camera.eye, Vec3(0, 0, -3));
  EXPECT_EQ(scene.camera.fov, 65);
  EXPECT_EQ(scene.contact.rule, ContactRule::Mirror);
  EXPECT_EQ(scene.balls[0].radius, 0.05);
}

TEST(ViewerLab, BothLightKeysCycleTheFourModes) {
  const auto bench = bench_with("viewer");
  for (const LightMode mode :
       {LightMode::Point, LightMode::Spot, LightMode::Ambient, LightMode::Directional}) {
    press(*bench, mode == LightMode::Spot ? "l" : "Space");
    EXPECT_EQ(bench->scene().lighting.mode, mode);
  }
}

TEST(ViewerLab, AddsPastAHundredBallsAndRemovesTheNewest) {
  const auto bench = bench_with(R"({"lab": "viewer", "balls": [{"position": [0.25, 0, 0]}]})");
  for (int i = 0; i < 150; ++i) press(*bench, "+");
  EXPECT_EQ(bench->scene().balls.size(), 151U);
  EXPECT_LE(worst_overlap(bench->scene()), 0);
  EXPECT_LE(top_speed(bench->scene()), 2.5);
  for (int i = 0; i < 150; ++i) press(*bench, "-");
  EXPECT_EQ(bench->scene().balls[0].position, Vec3(0.25, 0, 0));
  press(*bench, "- -");
  EXPECT_TRUE(bench->scene().balls.empty());
}

TEST(ViewerLab, AFullBoxSaysSo) {
  const auto bench =
      bench_with(R"({"lab": "viewer", "box": {"size": [0.11, 0.11, 0.11]}, "balls": [{}]})");
  press(*bench, "+");
  EXPECT_EQ(bench->scene().balls.size(), 1U);
  EXPECT_TRUE(mentions(message_of(bench->take_notices().at(0).diagnostic), {"full"}));
}

}  // namespace

}  // namespace carom
