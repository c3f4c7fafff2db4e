// Homework in the window: doing it by mouse and by keyboard, and writing it.

#include "tests/gui/gui.hpp"

namespace carom {
namespace {

class HomeworkWindow : public Gui {
 protected:
  void mark() {
    while (bench->homework().is_busy()) wait(0.02);
  }
};

TEST_F(HomeworkWindow, PredictsThenRunsAndStartReplaysAtTheEnd) {
  open("cliff");
  click("Start");
  wait(0.2);
  EXPECT_EQ(scene().time, 0);
  click("Choice 2", "Question 1");
  click("Check", "Question 1");
  enter("Your answer", "3", "Question 2");
  mark();
  settle();
  type("1130 cm");
  keys("Enter");
  mark();
  EXPECT_EQ(bench->homework().score().points, 3);
  click("Start");
  wait(3);
  EXPECT_EQ(scene().time, 2.5);
  click("Start");
  wait(0.2);
  EXPECT_LT(scene().time, 1);
  click("Reset");
  EXPECT_FALSE(shell->title().starts_with('*'));
}

TEST_F(HomeworkWindow, IsDoneByKeyboardAlone) {
  open("projectile");
  const auto tab_until = [&](const std::string& key, const std::function<bool()>& has_worked) {
    for (int stop = 0; stop < 40 && !has_worked(); ++stop) keys("Tab " + key);
    return has_worked();
  };
  EXPECT_TRUE(tab_until("Right", [&] { return scene().parameters[0].value != 55; }));
  EXPECT_EQ(scene().parameters[0].value, 56);
  keys("Tab Tab Tab Tab Tab Tab");
  type("9,445");
  keys("Enter");
  mark();
  EXPECT_EQ(bench->homework().score().points, 1);
  keys("Esc");
  EXPECT_FALSE(shell->is_navigating());
}

TEST_F(HomeworkWindow, TabGoesThroughEveryLabsPanelsAndOutEitherWay) {
  for (const char* lab : {"viewer", "collisions", "forces", "beads", "mobile", "sandbox"})
    for (const auto& [window, first, next] : {std::tuple(glm::ivec2(1280, 720), "F12", "Tab"),
                                              {{640, 400}, "Shift+F12", "Shift+Tab"}}) {
      size = window;
      open(lab);
      keys(first);
      int stops = 0;
      for (; stops < 300 && shell->is_navigating(); ++stops) keys(next);
      EXPECT_GT(stops, 15) << lab << next;
      EXPECT_LT(stops, 300) << lab << next;
      EXPECT_FALSE(bench->tab().has_unsaved_work()) << lab << next;
    }
}

TEST_F(HomeworkWindow, IsWrittenAndTriedAsAnyStudent) {
  open_stopped(
      R"("parameters": [{"name": "v", "value": 2}], "balls": [{"velocity": ["=v", 0, 0]}])");
  click("Write the lesson…");
  click("Drawn", "/parameters/0");
  click("Add question");
  click("Number");
  enter("Value", "2*v)");
  click("Value");
  keys("End Backspace Enter");
  click("Question");
  type("Twice {v}?");
  enter("Student", "ada");
  click("Try it as this student");
  ASSERT_TRUE(bench->shows_lesson()) << notices();
  EXPECT_EQ(scene().lesson->questions[0].text, "Twice {v}?");
  const double drawn = scene().parameters[0].value;
  EXPECT_EQ(drawn, draws_for(bench->original().draft().start, "ada")[0].value);
  enter("Your answer", std::to_string(2 * drawn), "Question 1");
  mark();
  EXPECT_EQ(bench->homework().score().points, 1);
  click("Open the workbench");
  EXPECT_EQ(scene().parameters[0].value, 2);
  EXPECT_TRUE(has("Add question"));
}

TEST_F(HomeworkWindow, AFirstVisitOffersLessonsWhoseTitlesOpenThem) {
  open("collisions");
  shell->welcome();
  settle();
  EXPECT_TRUE(has("Labs") && has("Empty Sandbox"));
  click("Lessons");
  click("Off a cliff");
  EXPECT_TRUE(bench->shows_lesson());
  shell->welcome();
  EXPECT_EQ(shell->dialog_text(), "");
}

}  // namespace
}  // namespace carom
