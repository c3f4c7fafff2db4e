#include <fmt/format.h>

#include "core/check/reference.hpp"
#include "core/io/scene_files.hpp"
#include "core/scene/described.hpp"
#include "core/workbench/assignments.hpp"
#include "tests/support/lessons.hpp"

namespace carom {
namespace {

Handout tried(const Assignment& assignment) {
  AssignmentTrial trial(assignment, PartTrial::Extent::Whole);
  for (double share = 0; share < 1;) share = trial.advance();
  Warnings warnings;
  return trial.handout(warnings);
}

// The stepper shares the laws of forces and joints with the engine, but not the way they are
// solved.
TEST(Stepper, EachMethodConvergesOnTheEnginesMotionAtItsOwnOrder) {
  for (
      const char* members : {
          R"("balls": [{"name": "a", "position": [1, 0, 0], "velocity": [0, -1, 1]}, {"name": "b", "position": [1, 1, 0]}],
              "joints": [{"type": "rod", "ends": [null, "a"], "points": [[0, 0, 0], null]}, {"type": "spring", "ends": ["a", "b"], "damping": 2}])",
          R"("bodies": [{"name": "a", "shape": {"type": "rock"}, "spin": [100, 300, 0], "forces": [{"type": "thrust", "offset": [0.1, 0, 0]}]}])",
          R"("bodies": [{"name": "a", "position": [0.3, 0, 0]}], "joints": [{"type": "hinge", "ends": [null, "a"], "point": [0, 0, 0], "torque": "sin(9*t)/2", "motor": {}}])",
          R"("balls": [{"name": "a", "position": [-1, 1, 0], "velocity": [1, -2, 0]}], "joints": [{"type": "track", "ends": [null, "a"], "path": ["s", "s^2", 0], "range": [-2, 2], "friction": 0.2}])",
          R"("balls": [{"name": "a", "position": [-0.3, 0, 0], "velocity": [0, 0, 1]}, {"name": "b", "position": [0.3, 0, 0], "mass": 2}],
              "joints": [{"type": "rope", "ends": ["a", "b"], "over": [{"point": [-0.3, 1, 0]}, {"point": [0.3, 1, 0]}]}])"}) {
    const Scene scene =
        run(fmt::format(
                R"({{"box": {{"walls": "none"}}, "forces": [{{"type": "gravity"}}, {{"type": "drag", "quadratic": 0.3}}], {}}})",
                members),
            0.05)
            .scene;
    const KinematicState expected = state_of(follow(scene, 0.2).value().scene, 0);
    for (const StepMethod method : kStepMethods) {
      const auto error = [&](int steps) {
        const KinematicState found =
            run_steps(scene, states_of(scene), 0.2, {method, steps}).value()[0];
        return distance(found.position, expected.position) +
               distance(found.velocity, expected.velocity) + distance(found.spin, expected.spin) +
               length(turn_between(found.orientation, expected.orientation));
      };
      EXPECT_NEAR(std::log2(error(16) / error(32)), order_of(method), 0.3)
          << words_for(method) << " on " << members;
    }
  }
}

TEST(AssignmentTrial, TheBuiltInTolerancesAreThoseThatATrialSets) {
  for (const char* name : {"orbits", "tumbling", "cloth"}) {
    Warnings none;
    const Assignment stated = load_assignment(name, none);
    Assignment blank = stated;
    for (AssignmentPart& part : blank.parts.edit())
      part.scene->assignment.tolerance = part.scene->assignment.energy_tolerance = std::nullopt;
    AssignmentTrial trial(blank, PartTrial::Extent::Tolerances);
    for (double share = 0; share < 1;) share = trial.advance();
    EXPECT_EQ(assignment_text(trial.assignment(), {}), assignment_text(stated, {})) << name;
  }
}

TEST(AssignmentTrial, LessonsWithRopesRollingAndFormulasCanBeSetWithTheirOwnRules) {
  for (const auto& [lesson, rule] :
       std::vector<std::pair<std::string, std::string>>{{"atwood", "`rope`"},
                                                        {"yoyo", "`wound`"},
                                                        {"race", "## Friction"},
                                                        {"crossed", "## The formulas of part"}}) {
    Scene scene = start_of(built_in_scene(lesson));
    scene.assignment.duration = 1;  // Atwood's masses move only centimetres in less.
    const std::string task = task_sheet(tried(assignment_of(scene)));
    EXPECT_TRUE(mentions(task, {rule})) << lesson;
    EXPECT_EQ(task.find("<!--"), std::string::npos);
  }
}

}  // namespace
}  // namespace carom
