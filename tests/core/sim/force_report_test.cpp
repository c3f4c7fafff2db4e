#include "core/sim/analysis/force_report.hpp"

#include "core/scene/material.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

/// The force on each object, from how the solver changes its velocity in an instant.
void expect_report_matches_motion(const std::string& json) {
  constexpr double kInstant = 1e-7;
  const Scene scene = draft_of(json).now->scene;
  Frame first = *draft_of(json).now;
  first.scene.time_step = kInstant;
  const Scene later = run(first, kInstant).scene;
  const std::vector<Vec3> reported = applied_forces(scene);
  for (std::size_t i = 0; i < object_count(scene); ++i) {
    const Vec3 force =
        object_at(scene, i).mass * (velocity_of(later, i) - velocity_of(scene, i)) / kInstant;
    EXPECT_GT(length(force), 0.1) << json;
    EXPECT_TRUE(near(reported[i], force, 1e-4 * length(force))) << json;
  }
}

TEST(ForceReports, TheScenesThrustTurnsWithEachObject) {
  EXPECT_TRUE(
      near(applied_forces(
               draft_of(R"({"forces": [{"type": "thrust"}], "balls": [{"rotation": [0, 0, 90]}]})")
                   .now->scene)[0],
           {-1, 0, 0}));
}

TEST(ForceReports, AgreeWithTheSolverOnEveryLaw) {
  const std::string pair =
      R"("balls": [{"position": [0.5, 0, 0], "velocity": [0, 1, 0], "rotation": [10, 20, 30], "mass": 2}])";
  for (const char* kind : {"gravity", "drag", "well", "source", "thrust"})
    expect_report_matches_motion(R"({"solver": "steps", "forces": [{"type": ")" +
                                 std::string(kind) + "\"}], " + pair + "}");
  for (const std::string carried : {R"({"type": "planet"})", R"({"type": "tractor", "target": 1})"})
    expect_report_matches_motion(R"({"balls": [{"forces": [)" + carried +
                                 R"(]}, {"position": [0.5, 0, 0], "mass": 3}]})");
  for (const std::string speed : {"-0.1", "0.1"}) {
    expect_report_matches_motion(R"({"balls": [{}, {"position": [0.51, 0, 0], "velocity": [)" +
                                 speed + R"(, 0, 0]}], "links": [{"relaxed": 0.5}]})");
    expect_report_matches_motion(
        R"({"platform": {}, "balls": [{"position": [0, 0.04, 0], "velocity": [0, )" + speed +
        ", 0]}]}");
  }
}

TEST(Materials, TheMirrorRuleIsForTwoBallsAndThePlatformHasItsOwnFriction) {
  const MaterialTable materials(Scene{.contact = {ContactRule::Mirror, 0.5, 0.3},
                                      .platform = Platform{.friction = 0.9},
                                      .balls = {{}, {}},
                                      .bodies = {{}}});
  EXPECT_EQ(materials.between(0, 1).rule, ContactRule::Mirror);
  EXPECT_EQ(materials.between(0, 1).friction, 0);
  EXPECT_EQ(materials.between(2, 1).rule, ContactRule::Impulse);
  EXPECT_EQ(materials.between(2, 1).friction, 0.3);
  EXPECT_EQ(materials.against(0, SurfaceId::Platform).friction, 0.9);
  EXPECT_EQ(materials.against(0, SurfaceId::Platform).restitution, 0.5);
}

TEST(MotionTypes, FollowLocksAndGlides) {
  const Scene scene =
      draft_of(
          R"({"balls": [{}, {"position": [0.5, 0, 0], "locked": true}, {"position": [-0.5, 0, 0]}], "glide": {"ball": 2}})")
          .now->scene;
  EXPECT_EQ(motion_type(scene, 0), MotionType::Dynamic);
  EXPECT_EQ(motion_type(scene, 1), MotionType::Static);
  EXPECT_EQ(motion_type(scene, 2), MotionType::Kinematic);
}

}  // namespace
}  // namespace carom
