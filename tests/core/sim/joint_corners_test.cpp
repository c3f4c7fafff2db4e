#include "tests/support/mechanisms.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

TEST(JointCorners, APivotThatIsHalfAWrappingBoxFromItsObjectWarns) {
  EXPECT_TRUE(mentions(warnings_of(R"({"box": {"walls": "wrap"}, "balls": [{"name": "a"}],
      "joints": [{"type": "pivot", "ends": [null, "a"], "point": [0.8, 0.8, 0]}]})"),
                       {"half of a box that wraps"}));
}

TEST(Ropes, AMassThatReachesItsPulleyStopsThere) {
  const Frame end = run(
      falling(
          R"("balls": [{"name": "a", "position": [-0.2, -0.5, 0]}, {"name": "b", "position": [0.2, -0.5, 0], "mass": 2}],
    "joints": [{"type": "rope", "ends": ["a", "b"], "over": [[-0.2, 0, 0], [0.2, 0, 0]]}])"),
      3);
  EXPECT_NEAR(end.totals.kinetic, 0, 1e-12);
  EXPECT_NEAR(end.tally.dissipated, 9.8 * (0.5 - 0.028), 1e-6);
}

TEST(Ropes, TwoThatArePulledStraightSagALittleAndHold) {
  const std::string scene = falling(R"("balls": [{"name": "a"}], "joints": [
    {"type": "rope", "ends": [null, "a"], "points": [[-1, 0, 0], null]}, {"type": "rope", "ends": [null, "a"], "points": [[1, 0, 0], null]}])");
  EXPECT_TRUE(mentions(warnings_of(scene), {"/joints/", "let out"}));
  const Frame end = run(scene, 1);
  EXPECT_NEAR(end.scene.balls[0].position.y, -std::sqrt(2e-6), 1e-6);
  EXPECT_NEAR(end.energy_error(), 0, 1e-5);
}

TEST(JointAdvice, AMotorThatCannotTurnAndARodThatWrapsAreWarnedOf) {
  EXPECT_TRUE(mentions(
      warnings_of(
          R"({"bodies": [{"name": "a", "tumbles": false}], "joints": [{"type": "hinge", "ends": [null, "a"], "motor": {}}]})"),
      {"/joints/0", "tumble"}));
  EXPECT_TRUE(mentions(
      warnings_of(R"({"box": {"walls": "wrap"}, "balls": [{"name": "a", "position": [0.9, 0.9, 0]}],
    "joints": [{"type": "rod", "ends": [null, "a"], "points": [[0, 0, 0], null]}]})"),
      {"/joints/0", "wraps"}));
}

TEST(HotJoints, ADumbbellGetsHalfOfKTForEachOfItsFiveFreedoms) {
  const Frame end = run(R"({"box": {"size": [0.8, 0.8, 0.8], "material": {"temperature": 2}},
    "balls": [{"name": "a", "velocity": [1, 0.3, 0]}, {"name": "b", "position": [0.3, 0, 0], "velocity": [1, 0, 0.2]}],
    "joints": [{"type": "rod", "ends": ["a", "b"]}], "measures": [{"name": "m", "formula": "kinetic", "take": "mean"}]})",
                        150);
  EXPECT_NEAR(*end.readings[0].value, 5, 0.6);
  EXPECT_NEAR(end.energy_error(), 0, 0.01);
}

TEST(JointCorners, AFreeObjectGivesWayToAJointedOneThatItOverlaps) {
  const Scene start = draft_of(R"({"balls": [{"position": [0.05, 0, 0], "radius": 0.1}],
    "bodies": [{"name": "door", "tumbles": true, "shape": {"type": "box"}}],
    "joints": [{"type": "hinge", "ends": [null, "door"], "point": [0, 1, 0]}]})")
                          .now->scene;
  EXPECT_EQ(start.bodies[0].position, Vec3(0));
  EXPECT_LT(deepest_overlap(start), 1e-6);
}

}  // namespace

}  // namespace carom
