#include "core/workbench/assignments.hpp"
#include "tests/gui/gui.hpp"

namespace carom {
namespace {

class Assignments : public Gui {
 protected:
  /// What a program writes for one part of a built-in assignment, if it changes the scene so.
  void drop_output(const std::string& name, std::size_t part,
                   const std::function<void(Scene&)>& change) {
    Warnings none;
    const Assignment assignment = load_assignment(name, none);
    Scene start = draft_of_part(assignment, part, assignment.seed, none).opening;
    change(start);
    write_file(folder.path() / "OUT.csv",
               Exercise(assignment.parts[part], start, {}).right_output({}));
    shell->feed(FileDrop{{folder.path() / "OUT.csv"}});
    settle();
  }

  ScratchFolder folder;
};

TEST_F(Assignments, ADroppedTrajectoryFindsItsPartAndGetsAVerdictAHintAndGhosts) {
  open("viewer");
  choose({"File", "Open assignment", "Forces"});
  drop_output("forces", 4, [](Scene& scene) { scene.balls.edit()[0].mass = scene.balls[1].mass; });
  EXPECT_EQ(bench->document().part().value().index, 4);
  EXPECT_TRUE(
      mentions(shell->dialog_text(), {"0 of 20 points for One pair", "masses are treated as equal",
                                      "The same impulse acts on both"}));
  click("Go there");
  EXPECT_EQ(shell->viewpoint().ghosts.size(), 2);
  drop_output("forces", 1, [](Scene& /*scene*/) {});
  EXPECT_TRUE(mentions(shell->dialog_text(), {"15 of 15 points for Drag", "pass"}));
}

TEST_F(Assignments, ASecondDropReplacesTheVerdictAndAnEditIsNotJudgedBy) {
  open("viewer");
  choose({"File", "Open assignment", "Forces"});
  press(*bench, "t");
  drop_output("forces", 0,
              [](Scene& scene) { std::get<Gravity>(scene.forces.edit()[0]).strength = 5; });
  EXPECT_TRUE(mentions(shell->dialog_text(), {"0 of 15 points for Gravity"}));
  drop_output("forces", 0, [](Scene& /*scene*/) {});
  EXPECT_TRUE(mentions(shell->dialog_text(), {"15 of 15 points for Gravity"}));
  click("Close");
  EXPECT_EQ(shell->dialog_text(), "");
}

TEST_F(Assignments, ATableFindsItsOwnPartAmongThoseOfItsKind) {
  open("viewer");
  choose({"File", "Open assignment", "Mobile"});
  drop_output("mobile", 1, [](Scene& /*scene*/) {});
  EXPECT_EQ(bench->document().part().value().index, 1);
  EXPECT_TRUE(mentions(shell->dialog_text(), {"pass"}));
}

TEST_F(Assignments, EachOfSeveralDroppedFilesIsJudgedAndAnUnreadableOneEndsAPass) {
  open("viewer");
  choose({"File", "Open assignment", "Forces"});
  drop_output("forces", 0, [](Scene& /*scene*/) {});
  click("Close");
  copy_path(folder.path() / "OUT.csv", folder.path() / "right.txt");
  write_file(folder.path() / "OUT.csv", "nothing of use");
  shell->feed(FileDrop{{folder.path() / "right.txt", folder.path() / "OUT.csv"}});
  settle();
  EXPECT_TRUE(mentions(shell->dialog_text(), {"15 of 15"}));
  click("Close");
  EXPECT_TRUE(mentions(shell->dialog_text() + notices(), {"OUT.csv"}));
  EXPECT_EQ(bench->tab().comparison, nullptr);
}

TEST_F(Assignments, OneIsMadeFromTwoScenesAndSavedWithItsHandout) {
  size.y = 900;
  open_stopped(
      R"("box": {"walls": "none"}, "forces": [{"type": "well"}], "balls": [{"position": [1, 0, 0], "velocity": [0, 0.9, 0]}])");
  choose({"File", "Make an assignment…", "Verlet", "Vary a number", "Well strength", "Close"});
  choose({"Add something", "Body", "Cone", "File", "Make an assignment…",
          "Add this scene as a part", "Explicit Euler", "No other method may pass"});
  enter("Program's step", "0.000001");
  enter("Duration", "0.001");
  click("Preview the handout");
  wait_for_work();
  EXPECT_TRUE(mentions(shell->dialog_text(), {"In part 2"}));
  choose({"Back", "Remove this part", "Preview the handout"});
  wait_for_work();
  choose({"Back", "Close"});
  keys("Ctrl+q");
  EXPECT_TRUE(mentions(shell->dialog_text(), {"The assignment is not saved"}));
  choose({"Cancel", "File", "Make an assignment…", "Preview the handout"});
  wait_for_work();
  click("Save…");
  name_file(folder.path() / "lab");
  EXPECT_TRUE(
      mentions(read_file(folder.path() / "lab-handout/task.md"), {"A well", "velocity Verlet"}));
  Warnings none;
  const Assignment saved = load_assignment((folder.path() / "lab.json").string(), none);
  ASSERT_EQ(saved.parts.size(), 1);
  EXPECT_FALSE(awaits_trial(saved.parts[0]));
  EXPECT_NE(exercises_of(saved, 1, none)[0].start_file().text,
            exercises_of(saved, 2, none)[0].start_file().text);
  EXPECT_TRUE(none.empty());
}

TEST_F(Assignments, AFileOpensAsOneAndTakesATable) {
  open("viewer");
  Warnings none;
  write_file(folder.path() / "lab.json",
             assignment_text(load_assignment("mobile", none), folder.path()));
  shell->feed(FileDrop{{folder.path() / "lab.json"}});
  settle();
  drop_output("mobile", 2, [](Scene& /*scene*/) {});
  EXPECT_TRUE(mentions(shell->dialog_text(), {"30 of 30 points for Bump normals"}));
  click("Close");
  click("Save start");
  name_file(folder.path() / "start");
  EXPECT_TRUE(
      mentions(read_file(folder.path() / "start.txt"), {"\ncurve ", "output curve.csv\nend\n"}));
}

}  // namespace
}  // namespace carom
