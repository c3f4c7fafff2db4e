#include <gtest/gtest.h>

#include <cmath>

#include "core/scene/joint_queries.hpp"
#include "core/sim/analysis/force_report.hpp"
#include "core/sim/simulation.hpp"
#include "tests/support/mechanisms.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

constexpr double kG = 9.8;

TEST(Joints, APendulumHasThePeriodOfTheEllipticIntegral) {
  const std::string scene = falling(
      R"("balls": [{"name": "bob", "position": [1, 0, 0]}], "joints": [{"type": "rod", "ends": [null, "bob"]}])");
  const double quarter = std::comp_ellint_1(std::sqrt(0.5)) / std::sqrt(kG);
  EXPECT_TRUE(near(run(scene, 20 * quarter).scene.balls[0].position, {1, 0, 0}, 1e-8));
  EXPECT_TRUE(near(joint_load(run(scene, 0), 0)->forces[1], {0, 0, 0}, 1e-15));
  const Frame lowest = run(scene, quarter);
  EXPECT_TRUE(near(joint_load(lowest, 0)->forces[1], {0, 3 * kG, 0}, 1e-6));
  EXPECT_TRUE(near(net_forces(lowest)[0], {0, 2 * kG, 0}, 1e-6));
}

TEST(Joints, ADoublePendulumKeepsItsEnergyAndItsLengths) {
  const Frame end = run(falling(kDoublePendulum), 10);
  EXPECT_NEAR(end.energy_error(), 0, 1e-8);
  EXPECT_EQ(end.tally.dissipated, 0);
  for (const Joint& rod : end.scene.joints) EXPECT_NEAR(length_of(rod, end.scene), 1, 1e-12);
}

// IFToMM's benchmark, which passes through a singular pose twice in each turn.
TEST(Joints, TheDoubleFourBarKeepsItsEnergyAndItsBranch) {
  std::string bodies;
  std::string joints;
  for (int i = 0; i < 3; ++i) {
    bodies += fmt::format(
        R"({{"name": "up{0}", "position": [{0}, 0.5, 0], "velocity": [0.5, 0, 0], "spin": [0, 0, {1}], "tumbles": true, "inertia": [{2}, 1e-4, {2}]}},)",
        i, -1 / kDegree, 1.0 / 12);
    joints +=
        fmt::format(R"({{"type": "hinge", "ends": [null, "up{0}"], "point": [{0}, 0, 0]}},)", i);
    if (i == 2) continue;
    bodies += fmt::format(
        R"({{"name": "top{0}", "position": [{0}.5, 1, 0], "velocity": [1, 0, 0], "tumbles": true, "inertia": [1e-4, {1}, {1}]}},)",
        i, 1.0 / 12);
    for (const int end : {i, i + 1})
      joints += fmt::format(
          R"({{"type": "hinge", "ends": ["up{0}", "top{1}"], "point": [{0}, 1, 0]}},)", end, i);
  }
  const Frame end =
      run(falling(fmt::format(R"("contact": {{"pairs": false}}, "bodies": [{}], "joints": [{}])",
                              bodies, joints)),
          10);
  EXPECT_NEAR(end.energy_error(), 0, 1e-6 * 70);
  EXPECT_TRUE(near(end.scene.bodies[1].spin, Vec3(0), 1e-3));
  EXPECT_TRUE(near(end.scene.bodies[3].position - end.scene.bodies[1].position, {1, 0, 0}, 1e-6));
}

TEST(Joints, AtwoodsMachineHasTheTextbooksAccelerationAndTension) {
  const Frame end =
      run(falling(R"("balls": [{"name": "a", "mass": 3}, {"name": "b", "position": [1, 0, 0]}],
      "joints": [{"type": "rope", "ends": ["a", "b"], "over": [[0, 5, 0], [1, 5, 0]]}])"),
          1);
  EXPECT_TRUE(near(end.scene.balls[1].velocity, {0, kG / 2, 0}, 1e-8));
  const NamedForce tension = forces_on(end, 0).at(1);
  EXPECT_EQ(tension.name, "Tension");
  EXPECT_TRUE(near(tension.force, {0, 1.5 * kG, 0}, 1e-7));
}

TEST(Joints, ARopeGoesTautWithoutBounceAndNeverPushes) {
  const std::string scene = falling(
      R"("balls": [{"name": "a", "position": [0, 0.5, 0]}], "joints": [{"type": "rope", "ends": [null, "a"], "length": 1}])");
  EXPECT_NEAR(run(scene, 0.5).scene.balls[0].position.y, 0.5 - kG / 8, 1e-9);
  const Frame end = run(scene, 3);
  EXPECT_TRUE(near(end.scene.balls[0].position, {0, -1, 0}, 1e-8));
  EXPECT_NEAR(end.tally.dissipated, 1.5 * kG, 1e-6);
  EXPECT_EQ(end.sleepers, 1);
}

TEST(Joints, ADampedSpringFollowsItsClosedForm) {
  const Frame end =
      run(R"({"box": {"walls": "none"}, "balls": [{"name": "a", "position": [1.2, 0, 0]}],
      "joints": [{"type": "spring", "ends": [null, "a"], "stiffness": 25, "damping": 6, "relaxed": 1}]})",
          1);
  EXPECT_NEAR(end.scene.balls[0].position.x,
              1 + 0.2 * std::exp(-3) * (std::cos(4) + 0.75 * std::sin(4)), 1e-8);
  EXPECT_NEAR(end.energy_error(), 0, 1e-8);
}

TEST(Joints, AMotorGivesItsTorqueUntilItIsAtSpeed) {
  const std::string scene =
      falling(R"("bodies": [{"name": "a", "tumbles": true, "inertia": [2, 2, 2]}],
      "joints": [{"type": "hinge", "ends": [null, "a"], "motor": {"speed": 90, "torque": 1}}])");
  EXPECT_NEAR(run(scene, 2).scene.bodies[0].spin.z * kDegree, 1, 1e-8);
  const Frame end = run(scene, 10);
  EXPECT_NEAR(std::get<HingeJoint>(end.scene.joints[0]).angle, 90 * (10 - kPi / 2), 1e-5);
  EXPECT_NEAR(end.tally.input, squared(kPi / 2), 1e-7);
}

TEST(Joints, AHingeHoldsItsAxisAtAQuarterTurn) {
  const Frame end = run(
      falling(
          R"("bodies": [{"name": "a", "position": [1, 0, 0], "spin": [0, 90, 0], "velocity": [0, 0, -1.5707963267948966], "tumbles": true}],
      "joints": [{"type": "hinge", "ends": [null, "a"], "point": [0, 0, 0], "axis": [0, 1, 0]}])"),
      2);
  EXPECT_TRUE(near(end.scene.bodies[0].position, {-1, 0, 0}, 1e-8));
}

TEST(Joints, ASliderRunsDownItsRailAndStopsAtItsLimit) {
  const std::string scene = falling(R"("bodies": [{"name": "a", "tumbles": true}],
      "joints": [{"type": "slider", "ends": [null, "a"], "axis": [4, -3, 0], "limits": [-1, 2]}])");
  EXPECT_NEAR(std::get<SliderJoint>(run(scene, 0.5).scene.joints[0]).travel, 0.6 * kG / 8, 1e-9);
  const Frame end = run(scene, 2);
  EXPECT_TRUE(near(end.scene.bodies[0].position, {1.6, -1.2, 0}, 1e-8));
  EXPECT_NEAR(end.tally.dissipated, 1.2 * kG, 1e-6);
}

TEST(Joints, AWeldedPairSwingsFromAPivotAsOneBody) {
  const double moment = 1 + 4 + 2 * 0.4 * 0.05 * 0.05;
  const double half = 2 * std::comp_ellint_1(std::sqrt(0.5)) * std::sqrt(moment / (3 * kG));
  const Frame end = run(
      falling(
          R"("balls": [{"name": "a", "position": [1, 0, 0]}, {"name": "b", "position": [2, 0, 0]}],
      "joints": [{"type": "pivot", "ends": [null, "a"], "point": [0, 0, 0]}, {"type": "weld", "ends": ["a", "b"]}])"),
      1.5 * half);
  EXPECT_TRUE(near(end.scene.balls[1].position, {0, -2, 0}, 1e-7));
}

TEST(Joints, ABlowOnAPendulumKeepsItsRodAndItsEnergy) {
  const Frame end =
      run(R"({"box": {"walls": "none"}, "joints": [{"type": "rod", "ends": [null, "a"]}],
      "balls": [{"name": "a", "position": [0, -1, 0]}, {"position": [-1, -2, 0], "velocity": [1, 1, 0]}]})",
          1.5);
  EXPECT_NEAR(length(end.scene.balls[0].velocity), 4.0 / 3, 1e-7);
  EXPECT_TRUE(near(end.scene.balls[1].velocity, {-1.0 / 3, -1.0 / 3, 0}, 1e-7));
}

TEST(Joints, AChainThatFallsInAHeapStaysWhole) {
  const Frame end = run(
      falling(
          hinged_chain(30, 0.1) +
          R"(, "contact": {"restitution": 0.2, "friction": 0.5}, "planes": [{"point": [0, -1, 0]}])"),
      1.2);
  for (std::size_t i = 1; i < end.scene.bodies.size(); ++i) {
    const auto tip = [&](std::size_t body, double side) {
      return end.scene.bodies[body].position +
             side * matrix_from_angles(end.scene.bodies[body].rotation)[0];
    };
    EXPECT_TRUE(near(tip(i - 1, 0.05), tip(i, -0.05), 1e-8));
  }
  EXPECT_LT(std::abs(end.energy_error()), 0.03 * end.tally.dissipated);
}

TEST(Joints, ThoseThatCannotHoldOrNameNothingAreRefusedByPlace) {
  const auto error = [](const std::string& joints) {
    return error_of(
        R"({"balls": [{"name": "bob", "position": [0.5, 0, 0]}], "planes": [{"name": "floor", "point": [0, -1, 0]}], "joints": [)" +
        joints + "]}");
  };
  EXPECT_TRUE(mentions(error(R"({"type": "rod", "ends": [null, "bop"]})"),
                       {"/joints/0/ends/1", "\"bob\""}));
  EXPECT_TRUE(mentions(error(R"({"type": "rod", "ends": ["floor", "bob"]})"),
                       {"/joints/0/ends/0", "not of a ball"}));
  EXPECT_TRUE(
      mentions(error(R"({"type": "weld", "ends": ["bob", "bob"]})"), {"/joints/0/ends", "itself"}));
  EXPECT_TRUE(mentions(error(R"({"type": "hinge", "ends": [null, "bob"], "axis": [0, 0, 0]})"),
                       {"/joints/0/axis"}));
  EXPECT_TRUE(mentions(
      error(
          R"({"type": "rod", "ends": [null, "bob"]}, {"type": "rod", "ends": [null, "bob"], "length": 0.2})"),
      {"/joints/", "cannot hold"}));
}

TEST(Joints, AVelocityThatWouldBreakOneIsProjectedWithAWarning) {
  const std::string scene =
      R"({"balls": [{"name": "a", "position": [0.5, 0, 0], "velocity": [1, 2, 0]}], "joints": [{"type": "rod", "ends": [null, "a"]}]})";
  EXPECT_TRUE(mentions(warnings_of(scene), {"/joints/0", "projected"}));
  EXPECT_TRUE(near(run(scene, 0).scene.balls[0].velocity, {0, 2, 0}));
}

}  // namespace
}  // namespace carom
