#include <fmt/format.h>

#include "core/scene/rule_queries.hpp"
#include "core/sim/simulation.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

/// With no walls, a counter "n" and a prototype "dot".
std::string ruled(const std::string& members) {
  return R"({"box": {"walls": "none"}, "counters": [{"name": "n"}],
    "prototypes": [{"type": "ball", "name": "dot", "radius": 0.05, "mass": 2}], )" +
         members + "}";
}

std::string setting_n(const std::string& to) {
  return fmt::format(R"("actions": [{{"type": "set", "counter": "n", "to": "{}"}}])", to);
}

double counter_after(const std::string& members, double seconds) {
  return run(ruled(members), seconds).scene.counters[0].value;
}

std::string failure_of(const std::string& scene, double seconds) {
  try {
    run(scene, seconds);
  } catch (const RunError& error) {
    return error.what();
  }
  return "";
}

const char* const kHeadOn =
    R"("balls": [{"name": "a", "position": [-1, 0, 0], "radius": 0.1, "velocity": [0.7, 0, 0]},
  {"name": "b", "position": [0, 0, 0], "radius": 0.1}], )";

TEST(Rules, ATimerActsAtItsOwnTimes) {
  const std::string rules = R"("rules": [{"type": "timer", "at": 0.1234, "every": 0.25, )";
  EXPECT_EQ(counter_after(rules + setting_n("n + 1") + "}]", 1), 4);
  EXPECT_NEAR(counter_after(rules + setting_n("t") + "}]", 1), 0.8734, 1e-12);
  EXPECT_EQ(counter_after(R"("rules": [{"type": "timer", )" + setting_n("n + 1") + "}]", 1), 1);
}

TEST(Rules, ACollisionActsAtTheImpactUnderEitherSolver) {
  for (const char* solver : {"events", "steps"}) {
    const std::string rules = fmt::format(
        R"({}"solver": "{}", "rules": [{{"type": "collision", "first": "b", "second": "a", )",
        kHeadOn, solver);
    EXPECT_NEAR(counter_after(rules + setting_n("t") + "}]", 2), 0.8 / 0.7, 1e-6) << solver;
    EXPECT_NEAR(counter_after(rules + setting_n("n + impact") + "}]", 2), 0.7, 1e-9) << solver;
    EXPECT_EQ(counter_after(rules + R"("if": "impact > 1", )" + setting_n("1") + "}]", 2), 0);
  }
}

TEST(Rules, AConditionActsEachTimeThatItTurnsTrue) {
  EXPECT_EQ(counter_after(R"("rules": [{"type": "condition", "if": "sin(2*pi*t) - 0.5", )" +
                              setting_n("n + 1") + "}]",
                          3),
            3);
}

TEST(Rules, ANameOfAPartyMeansOnlyThatOne) {
  const Scene end =
      run(ruled(
              R"("balls": [{"name": "a", "position": [-1, 0, 0], "velocity": [3, 0, 0], "radius": 0.05}],
    "setup": [{"type": "add", "prototype": "dot"}, {"type": "add", "prototype": "dot", "distance": [9, 9]}],
    "rules": [{"type": "collision", "first": "a", "second": "dot", "actions": [{"type": "remove", "target": "dot"}]}])"),
          1)
          .scene;
  ASSERT_EQ(members_named(end, "dot").size(), 1);
  EXPECT_NEAR(length(end.balls[1].position), 9, 1e-9);
}

TEST(Rules, PiecesShareMassAndMomentumAndTheirKicksAreInput) {
  for (const int pieces : {1, 2, 3, 7}) {
    const Frame end =
        run(ruled(fmt::format(R"("balls": [{{"name": "shell", "mass": 6, "velocity": [1, 2, 3]}}],
      "rules": [{{"type": "timer", "at": 0.5, "actions": [{{"type": "split", "target": "shell", "prototype": "dot", "pieces": {}, "speed": [1, 4]}}]}}])",
                              pieces)),
            1);
    ASSERT_EQ(end.scene.balls.size(), pieces);
    EXPECT_EQ(end.scene.balls[0].mass, 6.0 / pieces);
    EXPECT_TRUE(near(end.totals.momentum, {6, 12, 18}));
    EXPECT_NEAR(end.totals.energy(), 42 + end.tally.input, 1e-9);
    EXPECT_LE(worst_overlap(end.scene), 0);
  }
}

TEST(Rules, PiecesKeepTheAngularMomentumOfTheWhole) {
  const std::string scene = R"({"box": {"walls": "none"}, "contact": {"pairs": false},
    "bodies": [{"name": "rock", "position": [0.3, 0, 0], "velocity": [0, 1, 0], "spin": [40, 0, 200]}],
    "prototypes": [{"type": "body", "name": "chip", "shape": {"type": "box", "width": 0.1}}],
    "measures": [{"name": "x", "formula": "Lx"}, {"name": "y", "formula": "Ly"}, {"name": "z", "formula": "Lz"}],
    "rules": [{"type": "timer", "at": 0.1, "actions": [
      {"type": "split", "target": "rock", "prototype": "chip", "pieces": 3, "speed": [0.5, 1], "tumble": 90}]}]})";
  const Frame before = run(scene, 0.05);
  const Frame after = run(scene, 1);
  ASSERT_EQ(after.scene.bodies.size(), 3);
  for (std::size_t axis = 0; axis < 3; ++axis)
    EXPECT_NEAR(after.readings[axis].value.value(), before.readings[axis].value.value(), 1e-9);
}

TEST(Rules, ACopyBeginsInItsSourcesFrame) {
  const Scene end = run(R"({"box": {"walls": "none"},
    "bodies": [{"name": "gun", "position": [1, 0, 0], "rotation": [0, 0, 90], "velocity": [0, 0, 1]}],
    "prototypes": [{"type": "ball", "name": "shot", "radius": 0.1, "position": [0, 2, 0], "velocity": [0, 5, 0]}],
    "setup": [{"type": "add", "prototype": "shot", "from": "gun"}]})",
                        0)
                        .scene;
  EXPECT_TRUE(near(end.balls[0].position, {-1, 0, 0}));
  EXPECT_TRUE(near(end.balls[0].velocity, {-5, 0, 1}));
}

TEST(Rules, ASparkPassesThroughThingsAndGoesAtItsLifetime) {
  const std::string scene = R"({"balls": [{"position": [0.4, 0, 0], "radius": 0.2}],
    "prototypes": [{"type": "ball", "name": "spark", "radius": 0.05, "velocity": [1, 0, 0], "lifetime": 0.8, "collides": false}],
    "setup": [{"type": "add", "prototype": "spark"}]})";
  EXPECT_TRUE(near(run(scene, 0.75).scene.balls[1].position, {0.75, 0, 0}));
  const Frame end = run(scene, 0.81);
  EXPECT_EQ(end.scene.balls.size(), 1);
  EXPECT_NEAR(end.tally.input, -0.5, 1e-12);
}

TEST(Rules, AForcesFormulaFollowsACounter) {
  const Frame end =
      run(ruled(R"("balls": [{}], "forces": [{"type": "formula", "force": ["n", "0", "0"]}],
    "rules": [{"type": "timer", "at": 0.25, )" +
                setting_n("4") + "}]"),
          1);
  EXPECT_NEAR(end.totals.momentum.x, 3, 1e-9);
}

TEST(Rules, ThoseThatFeedThemselvesStopWithAReason) {
  EXPECT_TRUE(mentions(failure_of(R"({"box": {"walls": "none"},
    "prototypes": [{"type": "ball", "name": "cell", "collides": false}], "setup": [{"type": "add", "prototype": "cell"}],
    "rules": [{"type": "timer", "every": 0.01, "actions": [{"type": "add", "prototype": "cell", "from": "cell"}]}]})",
                                  1),
                       {"/rules/0/actions/0", "2,000"}));
  EXPECT_TRUE(
      mentions(failure_of(ruled(R"("rules": [{"type": "timer", )" + setting_n("n/n") + "}]"), 1),
               {"/rules/0/actions/0/to", "NaN"}));
}

TEST(Rules, AWrongNameIsAnErrorAtItsPlace) {
  EXPECT_TRUE(mentions(error_of(ruled(R"("setup": [{"type": "add", "prototype": "dit"}])")),
                       {"/setup/0/prototype", "\"dot\""}));
  EXPECT_TRUE(mentions(error_of(ruled(R"("rules": [{"type": "collision", "first": "dot rock"}])")),
                       {"/rules/0/first", "rock"}));
  EXPECT_TRUE(
      mentions(error_of(ruled(R"("rules": [{"type": "timer", )" + setting_n("impact") + "}]")),
               {"/rules/0/actions/0/to", "impact"}));
  EXPECT_TRUE(mentions(error_of(ruled(R"("controls": [{"key": "Ctrl+s"}])")), {"/controls/0/key"}));
}

TEST(Rules, ANewObjectGivesWayToWhatWasThere) {
  for (
      const char* there :
      {R"("balls": [{"name": "old", "position": [0.01, 0, 0], "radius": 0.25}])",
       R"("balls": [{"name": "old", "position": [0.295, 0, 0], "radius": 0.25}], "solver": "steps")",
       R"("bodies": [{"name": "old", "position": [0.01, 0, 0], "shape": {"type": "box"}}])"}) {
    const std::string scene = ruled(there + std::string(R"(, "rules": [{"type": "timer", "at": 0.1,
      "actions": [{"type": "add", "prototype": "dot"}]}])"));
    const Scene end = run(scene, 0.1).scene;
    const Scene start = draft_of(scene).now->scene;
    ASSERT_EQ(object_count(end), 2U);
    EXPECT_EQ(object_at(end, index_of(end, object_at(start, 0).id)).position,
              object_at(start, 0).position)
        << there;
    EXPECT_LT(deepest_overlap(end), 0.01) << there;
  }
}

TEST(Rules, LookingChangesNothing) {
  Simulation simulation(*draft_of("fountain").now);
  for (int i = 1; i < 54; ++i) simulation.advance(0.037 * i);
  simulation.advance(2);
  EXPECT_EQ(text_of(simulation.sample(2).scene), text_of(run("fountain", 2).scene));
}

TEST(Rules, TheFountainRemovesEachDropThatLandsAndBooksIt) {
  const Frame end = run("fountain", 3.001);
  EXPECT_GT(end.scene.counters[0].value, 100);
  EXPECT_EQ(static_cast<double>(end.scene.balls.size()) + end.scene.counters[0].value, 241);
  EXPECT_NEAR(end.totals.energy() + end.tally.dissipated, end.tally.input, 1e-6);
}

}  // namespace
}  // namespace carom
