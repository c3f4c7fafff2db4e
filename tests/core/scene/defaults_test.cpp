// Format 3's defaults are the textbook's, and older files keep theirs.

#include "core/check/grading/assignment.hpp"
#include "core/reflect/json/writer.hpp"
#include "core/scene/described.hpp"
#include "tests/support/lessons.hpp"
#include "tests/support/mechanisms.hpp"

namespace carom {
namespace {

TEST(Defaults, AHingedBarSwingsAndOneThatCannotIsWarnedOf) {
  const std::string members =
      R"("bodies": [{"name": "bar", "position": [0.005, -0.49997, 0], "rotation": [0, 0, 0.573],
      "shape": {"type": "box", "width": 0.01, "height": 1, "depth": 0.01}}],
    "joints": [{"type": "hinge", "ends": [null, "bar"], "point": [0, 0, 0]}],
    "measures": [{"name": "period", "formula": "bar.x", "take": "period"}])";
  EXPECT_NEAR(readings_of(run(falling(members), 4)).at("period"), 2 * kPi * std::sqrt(2 / (3 * kG)),
              1e-4);
  EXPECT_TRUE(mentions(warnings_of(falling(R"("version": 2, )" + members)), {"does not tumble"}));
  EXPECT_TRUE(mentions(warnings_of(R"({"bodies": [{"tumbles": false, "spin": [0, 9, 0]}]})"),
                       {"/bodies/0", "tumble"}));
}

TEST(Defaults, QuadraticDragHasNoLinearTermUnlessItIsStated) {
  const auto strength_in = [](const std::string& json) {
    return std::get<Drag>(draft_of(json).opening.forces[0]).strength;
  };
  EXPECT_EQ(strength_in(R"({"forces": [{"type": "drag", "quadratic": 1}]})"), 0);
  EXPECT_EQ(strength_in(R"({"forces": [{"type": "drag", "quadratic": 1, "strength": 0.5}]})"), 0.5);
  EXPECT_EQ(strength_in(R"({"forces": [{"type": "drag"}]})"), 0.5);
  EXPECT_EQ(strength_in(R"({"version": 2, "forces": [{"type": "drag", "quadratic": 1}]})"), 0.5);
}

TEST(Defaults, EveryStructureFitsItsBoxAndStaysAboveAPlatform) {
  for (const char* type : {"beads", "truss", "top", "cloth", "lattice", "bridge"})
    for (const char* platform : {"null", "{}"}) {
      const std::string json = fmt::format(
          R"({{"box": {{"size": [1, 2, 3]}}, "platform": {}, "make": [{{"type": "{}"}}]}})",
          platform, type);
      const Scene scene = draft_of(json).opening;
      EXPECT_EQ(warnings_of(json), "") << json;
      Bounds bounds;
      for (const Ball& ball : scene.balls) bounds.include(ball.position, ball.radius);
      EXPECT_TRUE(near(bounds.enclosing_sphere().centre, {0, scene.platform ? 0.5 : 0, 0})) << json;
      EXPECT_LT(worst_outside(scene), 1e-12) << json;
    }
}

TEST(Defaults, TwistingFrictionSlowsABallThatSpinsOnTheSpot) {
  const auto spin_after_a_second = [](const std::string& members) {
    return run(falling(
                   members +
                   R"(, "planes": [{}], "balls": [{"position": [0, 0.1, 0], "radius": 0.1, "spin": [0, 3000, 0]}])"),
               1)
        .scene.balls[0]
        .spin.y;
  };
  const double slowing = 0.5 * kG / (0.4 * 0.1) / kDegree;  // for each unit of the coefficient
  EXPECT_NEAR(spin_after_a_second(R"("contact": {"friction": 0.5})"), 3000, 1e-6);
  EXPECT_NEAR(spin_after_a_second(R"("contact": {"friction": 0.5, "twisting_friction": 0.2})"),
              3000 - 0.2 * slowing, 0.01);
  EXPECT_NEAR(spin_after_a_second(R"("version": 2, "contact": {"friction": 0.5})"),
              3000 - 0.1 * slowing, 0.01);
}

TEST(Defaults, AnOldVersionReachesAStartAndThePartsOfAnAssignment) {
  const Draft draft =
      draft_of(R"({"version": 2, "time": 1, "bodies": [{}], "start": {"bodies": [{}]}})");
  EXPECT_FALSE(draft.opening.bodies[0].tumbles);
  EXPECT_FALSE(draft_of(scene_text(view_of(to_file(draft)))).opening.bodies[0].tumbles);
  Warnings warnings;
  const Assignment assignment = read_assignment(
      R"({"version": 2, "parts": [{"name": "a", "scene": {"bodies": [{}]}}, {"name": "b", "scene": {"version": 3, "bodies": [{}]}}]})",
      {}, warnings);
  EXPECT_FALSE(assignment.parts[0].scene->bodies[0].tumbles);
  EXPECT_TRUE(assignment.parts[1].scene->bodies[0].tumbles);
}

TEST(Names, MayBeInAnyScript) {
  const Frame end = run(
      R"({"parameters": [{"name": "ω", "value": 0.5}], "balls": [{"name": "шар", "velocity": ["=ω", 0, 0]}],
    "measures": [{"name": "距離", "formula": "2*шар.x"}]})",
      1);
  EXPECT_NEAR(readings_of(end).at("距離"), 1, 1e-12);
  EXPECT_TRUE(mentions(error_of(R"({"parameters": [{"name": "a×b"}]})"), {"/parameters/0/name"}));
}

TEST(Counters, CannotBeInANumberThatIsComputedOnce) {
  const std::string members =
      R"("counters": [{"name": "M", "value": 2}], "balls": [{"mass": "=M"}]})";
  EXPECT_TRUE(mentions(error_of("{" + members), {"/balls/0/mass", "counter"}));
  EXPECT_EQ(draft_of(R"({"version": 2, )" + members).opening.balls[0].mass, 2);
  const Draft old = draft_of(R"({"version": 2, "parameters": [{"name": "k", "value": 1}],
    "counters": [{"name": "M", "value": 2}], "balls": [{"mass": "=M*k"}]})");
  EXPECT_EQ(with_parameters(old.start, {{"k", 3}}).balls[0].mass, 6);
}

TEST(SavedMoments, AResumedRunReportsWhatAnUnbrokenOneDoes) {
  for (const auto& [name, seconds] : {std::pair("projectile", 3.0),
                                      {"pendulum", 6.0},
                                      {"resonance", 14.0},
                                      {"kepler", 9.0},
                                      {"carts", 3.0},
                                      {"integrators", 6.23}}) {
    const Frame whole = run(name, seconds);
    for (const double share : {0.1, 0.6, 0.95}) {
      const auto bench = bench_with(name);
      bench->document().seek(share * seconds);
      const Frame resumed =
          run(scene_text(view_of(bench->document().as_file())), (1 - share) * seconds);
      for (const auto& [measure, value] : readings_of(whole))
        EXPECT_NEAR(readings_of(resumed).at(measure), value, 1e-5)
            << name << " " << measure << " " << share;
      EXPECT_NEAR(resumed.tally.dissipated, whole.tally.dissipated, 1e-4) << name;
      // A force's work is taken along the true path, which a stepped ball has left.
      if (whole.scene.balls.empty() || !whole.scene.balls.back().integrator) {
        EXPECT_NEAR(resumed.energy_error(), whole.energy_error(), 1e-4) << name;
      }
    }
  }
}

}  // namespace
}  // namespace carom
