#include <fstream>
#include <thread>

#include "core/workbench/sweep_job.hpp"
#include "tests/gui/gui.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

using Teaching = Gui;

TEST_F(Teaching, AStudentMovesASliderRunsASweepAndRevealsAnAnswer) {
  open("projectile");
  EXPECT_FALSE(has("File"));
  wait(4);
  EXPECT_EQ(scene().time, 3.2);
  click("angle slider");
  EXPECT_NEAR(scene().parameters[0].value, 47.5, 1);
  EXPECT_TRUE(bench->tab().running);
  EXPECT_NE(bench->document().last_run(), nullptr);
  EXPECT_FALSE(bench->tab().has_unsaved_work());
  const double before = find("Answer").y - find("Check", "Question 1").y;
  click("Answer");
  EXPECT_GT(find("Answer").y - find("Check", "Question 1").y, before);
  click("Run the sweep");
  ASSERT_EQ(bench->tab().sweeps.size(), 1);
  while (bench->tab().sweeps[0]->is_running()) std::this_thread::yield();
  EXPECT_NEAR(*bench->tab().sweeps[0]->sweep().rows()[40].measures[0], 144 / 9.8, 1e-6);
  enter("speed", "10");
  EXPECT_TRUE(has("Sweep again"));
  click("Open the workbench");
  EXPECT_TRUE(has("File"));
  EXPECT_EQ(notices(), "");
}

TEST_F(Teaching, ATeacherMakesALessonWithoutTypingAFormula) {
  open_stopped(R"("forces": [{"type": "gravity"}], "balls": [{"velocity": [0, 2, 0]}])");
  click_at(on_screen({0, 0, 0}));
  drag(find("Velocity y", "/balls/0/velocity"), {}, 1);
  click("Make this a parameter");
  EXPECT_EQ(bench->document().formula_at("/balls/0/velocity/1"), "velocity_y");
  choose({"Measure", "Position y", "Greatest", "Graph", "Speed", "Deselect", "Add sweep",
          "Deselect", "Write the lesson…", "Add question", "Question"});
  type("How high?");
  click("Try it as this student");
  EXPECT_TRUE(bench->shows_lesson());
  EXPECT_EQ(scene().graphs.size(), 2);
  EXPECT_EQ(scene().lesson->questions[0].text, "How high?");
  enter("velocity_y", "3");
  wait(0.5);
  EXPECT_NEAR(*bench->document().frame().readings[0].value, 9 / 19.6, 1e-9);
  EXPECT_EQ(notices(), "");
}

TEST_F(Teaching, ANumberFieldTakesAFormulaAndRefusesABadOne) {
  open_stopped(R"("parameters": [{"name": "a", "value": 0.1}], "balls": [{}])");
  click_at(on_screen({0, 0, 0}));
  enter("Radius", "2*a", "/balls/0/radius");
  EXPECT_EQ(scene().balls[0].radius, 0.2);
  enter("Radius", "=2*b", "/balls/0/radius");
  EXPECT_TRUE(mentions(notices(), {"b"}));
  enter("a", "0.2");
  EXPECT_EQ(scene().balls[0].radius, 0.4);
}

TEST_F(Teaching, ARulersEndIsDraggedOntoABall) {
  open_stopped(R"("balls": [{"position": [0.4, 0.6, 0.3]}], "instruments": [{"type": "ruler"}])");
  drag(on_screen({0.5, 0, 0}), on_screen({0.4, 0.6, 0.3}) - on_screen({0.5, 0, 0}) + Vec2(2, 1));
  EXPECT_EQ(points_of(scene().instruments[0])[1], Vec3(0.4, 0.6, 0.3));
}

TEST_F(Teaching, TheStopwatchKeepsTheScenesTime) {
  open("pendulum");
  bench->run(bench->command("stopwatch"));
  wait(0.5);
  click("Start the watch");
  wait(1);
  click("Stop the watch");
  wait(0.5);
  EXPECT_NEAR(bench->tab().stopwatch->reading(scene().time), 1, 0.05);
}

TEST_F(Teaching, TheStopwatchBeginsAgainWithTheRun) {
  open("pendulum");
  bench->run(bench->command("stopwatch"));
  wait(2);
  click("Start the watch");
  keys("F7");
  wait(1);
  EXPECT_NEAR(bench->tab().stopwatch->reading(scene().time), 1, 0.05);
}

TEST_F(Teaching, AStudentsRulerIsNothingToSave) {
  open("pendulum");
  bench->run(bench->command("place-ruler"));
  EXPECT_EQ(scene().instruments.size(), 1);
  EXPECT_FALSE(bench->tab().has_unsaved_work());
}

TEST_F(Teaching, TheCentreOfMassStandsStillInItsOwnFrame) {
  open("glancing");
  choose({"Camera options", "Seen from the centre of mass"});
  const auto centre = [&] {
    return on_screen((scene().balls[0].position + scene().balls[1].position) / 2.0);
  };
  const Vec2 before = centre();
  wait(2);
  EXPECT_NEAR(distance(centre(), before), 0, 0.01);
}

TEST_F(Teaching, LabDataAreLaidOverAGraphAndSavedWithIt) {
  const ScratchFolder folder;
  std::ofstream(folder.path() / "lab.csv") << "t,x\r\n0.5,0.7\r\n1,0.4\r\n";
  open_stopped(R"("graphs": [{"type": "curves"}])");
  click("Import data");
  name_file(folder.path() / "lab.csv");
  click("Import");
  ASSERT_EQ(base_of(scene().graphs[0]).data.size(), 2) << notices();
  click("Save data");
  name_file(folder.path() / "graph.svg");
  EXPECT_TRUE(mentions(read_file(folder.path() / "graph.svg"), {"<svg", "Data", "Time (s)"}));
}

TEST_F(Teaching, AColumnIsChosenAndAParameterFittedToIt) {
  const ScratchFolder folder;
  std::ofstream(folder.path() / "lab.txt") << "t\tx\ty\n0\t9\t0\n0.1\t9\t0.3\n0.2\t\t0.6\n";
  open_stopped(
      R"("parameters": [{"name": "v"}], "balls": [{"name": "b", "velocity": [0, "=v", 0]}], "graphs": [{"type": "curves", "curves": [{"y": "b.y"}]}])");
  click("Import data");
  name_file(folder.path() / "lab.txt");
  choose({"Column of y", "3: y", "Import", "Fit", "Find the fit"});
  for (int frame = 0; frame < 500 && !has("Use these values"); ++frame) wait(0.02);
  click("Use these values");
  EXPECT_NEAR(scene().parameters[0].value, 3, 1e-6) << notices();
}

TEST_F(Teaching, ASpectrumAndTheModesAreHadByMouse) {
  open_stopped(
      R"("balls": [{"position": [0.3, 0, 0]}], "forces": [{"type": "formula", "force": ["-9*x", "-9*y", "-9*z"]}])");
  click_at(on_screen({0.3, 0, 0}));
  choose({"Graph", "Spectrum of", "Position x##Spectrum of", "Compute it"});
  ASSERT_EQ(bench->tab().sweeps.size(), 1) << notices();
  bench->run(bench->command("normal-modes"));
  for (int frame = 0; frame < 500 && !has("Close"); ++frame) wait(0.02);
  EXPECT_TRUE(has("3.  0.47746 Hz, period 2.094 s"));
}

}  // namespace

}  // namespace carom
