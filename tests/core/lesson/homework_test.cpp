#include <set>

#include "core/workbench/lesson_sheet.hpp"
#include "core/workbench/sliders.hpp"
#include "tests/support/lessons.hpp"

namespace carom {
namespace {

/// A ball is dropped from a height that is drawn.
std::string drop_lesson(std::string_view questions, std::string_view duration = "2") {
  return fmt::format(
      R"({{"title": "Drop", "box": {{"walls": "none"}}, "forces": [{{"type": "gravity"}}],
    "parameters": [{{"name": "h", "value": 5, "range": [2, 10], "step": 0.5, "draw": true, "unit": "m"}},
                   {{"name": "u", "value": 0, "range": [0, 3]}}],
    "balls": [{{"name": "b", "position": [0, "=h", 0], "velocity": [0, "=u", 0]}}],
    "measures": [{{"name": "fall", "formula": "t", "take": "first", "when": "-b.y"}}],
    "lesson": {{"duration": {}, "questions": [{}]}}}})",
      duration, questions);
}

constexpr std::string_view kFallTime =
    R"J({"text": "From {h}?", "value": "fall", "unit": "s", "points": 2, "answer": "Because.",
    "hints": [{"value": "sqrt(h/9.8)", "text": "A half is missing."}]})J";
constexpr std::string_view kPrediction =
    R"({"text": "Down?", "choices": ["No", "Yes", "Maybe"], "correct": 1, "tries": 2, "predict": true})";

class Marking : public testing::Test {
 protected:
  void open(const std::string& scene) {
    bench = bench_with(scene);
    bench->show_to(student);
  }
  double height() const { return bench->scene().parameters[0].value; }
  double fall_time() const { return std::sqrt(2 * height() / kG); }
  SheetQuestion shown(std::size_t question = 0) const {
    while (bench->homework().is_busy()) bench->tick(0);
    return sheet_of(*bench, {}).questions[question];
  }
  SheetQuestion answer(const std::string& typed) const {
    bench->homework().answer(0, typed, {});
    return shown();
  }
  SheetQuestion answer(double value) const { return answer(fmt::format("{}", value)); }
  void choose(std::size_t choice) const {
    bench->homework().choose(0, choice);
    shown();
  }

  Student student = passing_student("ada");
  std::unique_ptr<Workbench> bench;
};

TEST(Draws, CoverTheirRangeInStepsAndDependOnlyOnTheStudent) {
  const Scene start = draft_of(drop_lesson("")).start;
  std::set<double> heights;
  for (int student = 0; student < 300; ++student) {
    const Constants draws = draws_for(start, std::to_string(student));
    ASSERT_EQ(draws.size(), 1U);
    EXPECT_EQ(draws[0].value, draws_for(start, std::to_string(student))[0].value);
    heights.insert(draws[0].value);
  }
  ASSERT_EQ(heights.size(), 17U);
  for (double expected = 1.5; const double height : heights) EXPECT_EQ(height, expected += 0.5);
}

TEST_F(Marking, IsAgainstARunWithTheStudentsOwnNumbers) {
  std::set<double> heights;
  for (const char* id : {"ada", "bo", "cy", "di"}) {
    student = passing_student(id);
    open(drop_lesson(kFallTime));
    heights.insert(height());
    EXPECT_EQ(answer(1.021 * fall_time()).mark, SheetQuestion::Mark::Wrong);
    EXPECT_EQ(answer(0.979 * fall_time()).mark, SheetQuestion::Mark::Wrong);
    EXPECT_EQ(answer(1.019 * fall_time()).mark, SheetQuestion::Mark::Right);
    EXPECT_EQ(sheet_of(*bench, {}).score, "Score: 2 of 2");
  }
  EXPECT_GT(heights.size(), 1U);
}

TEST_F(Marking, CountsOnlyAnswersThatAreReadAndNew) {
  open(drop_lesson(kFallTime));
  EXPECT_EQ(answer("soon").mark, SheetQuestion::Mark::Refused);
  EXPECT_TRUE(mentions(answer("3 kg").verdict, {"converted to s"}));
  EXPECT_EQ(plain_words(answer(fall_time() / std::sqrt(2)).hint), "A half is missing.");
  EXPECT_TRUE(answer("40").hint.empty());
  EXPECT_EQ(answer("40000 ms").mark, SheetQuestion::Mark::Refused);
  EXPECT_TRUE(mentions(shown().terms, {"Tries left: 1"}));
  EXPECT_TRUE(shown().explanation.empty());
  EXPECT_EQ(plain_words(answer("41").explanation), "Because.");
  EXPECT_EQ(answer(fall_time()).mark, SheetQuestion::Mark::Wrong);
  EXPECT_EQ(bench->homework().score().points, 0);
}

TEST_F(Marking, IgnoresMovedSlidersAndSaysSo) {
  open(drop_lesson(kFallTime));
  EXPECT_EQ(slider_parameters(*bench), std::vector<std::size_t>{1});
  bench->edit(slider_change(bench->scene(), 1, 3));
  EXPECT_TRUE(mentions(sheet_of(*bench, {}).advice, {"Reset"}));
  EXPECT_EQ(answer(fall_time()).mark, SheetQuestion::Mark::Right);
  EXPECT_EQ(bench->original().scene().parameters[1].value, 0);
  EXPECT_FALSE(bench->tab().has_unsaved_work());
}

TEST_F(Marking, SurvivesReopeningAndTwoWindowsShareTheirTries) {
  open(drop_lesson(kFallTime));
  const std::unique_ptr<Workbench> other = std::move(bench);
  open(drop_lesson(kFallTime));
  answer(fall_time() / std::sqrt(2));
  open(drop_lesson(kFallTime));
  EXPECT_EQ(plain_words(shown().hint), "A half is missing.");
  other->homework().answer(0, "40", {});
  while (other->homework().is_busy()) other->tick(0);
  EXPECT_FALSE(answer("41").is_open);
}

TEST_F(Marking, StartsOverWithNewNumbersUnlessItIsGraded) {
  open(drop_lesson(kFallTime));
  std::set<double> heights;
  for (int round = 0; round < 4; ++round) {
    heights.insert(height());
    EXPECT_EQ(answer(fall_time()).mark, SheetQuestion::Mark::Right);
    bench->run(bench->command("start-over"));
    EXPECT_TRUE(shown().is_open);
  }
  EXPECT_GT(heights.size(), 1U);
  bench->student.is_graded = true;
  answer(fall_time());
  EXPECT_FALSE(bench->is_enabled(bench->command("start-over")));
}

TEST_F(Marking, HoldsTheSceneUntilAPredictionIsMade) {
  open(drop_lesson(kPrediction));
  for (const char* id : {"start", "pause", "step", "next-impact"}) bench->run(bench->command(id));
  bench->document().seek(1);
  for (int frame = 0; frame < 5; ++frame) bench->tick(0.1);
  EXPECT_EQ(bench->scene().time, 0);
  choose(0);
  EXPECT_TRUE(bench->hides_results());
  bench->run(bench->command("start"));
  for (int frame = 0; frame < 5; ++frame) bench->tick(0.1);
  EXPECT_GT(bench->scene().time, 0);
  choose(1);
  EXPECT_EQ(bench->homework().score().points, 0) << "the run gave the answer away";
}

TEST_F(Marking, RevealsNothingWhileAPredictionIsOpen) {
  open(drop_lesson(fmt::format("{}, {}", kFallTime, kPrediction)));
  for (const char* wrong : {"40", "41", "42"}) answer(wrong);
  EXPECT_EQ(shown().verdict, "42\u00A0s is not right.");
  EXPECT_TRUE(shown().explanation.empty());
  bench->homework().choose(1, 1);
  EXPECT_TRUE(mentions(shown().verdict, {"The answer is"}));
}

TEST_F(Marking, ConvertsAMeasureOrParameterToTheQuestionsUnit) {
  open(drop_lesson(R"({"value": "h", "unit": "cm"})"));
  EXPECT_EQ(answer(height()).mark, SheetQuestion::Mark::Wrong);
  EXPECT_EQ(answer(100 * height()).mark, SheetQuestion::Mark::Right);
}

TEST_F(Marking, GivesThePointsOfAQuestionThatHasNoAnswer) {
  open(drop_lesson(kFallTime, "0.1"));
  EXPECT_TRUE(mentions(answer("1").verdict, {"no answer"}));
  EXPECT_EQ(bench->homework().score().points, 2);
}

TEST_F(Marking, BeginsAfreshWhenTheAnswersChangeButNotTheWords) {
  open(drop_lesson(kFallTime));
  answer(fall_time());
  for (const auto& [from, to, points] :
       {std::tuple("Because", "Since", 2), {R"("u", "value": 0)", R"("u", "value": 1)", 0}}) {
    std::string changed = drop_lesson(kFallTime);
    open(changed.replace(changed.find(from), std::string_view(from).size(), to));
    EXPECT_EQ(bench->homework().score().points, points) << to;
  }
}

TEST_F(Marking, TakesZeroAsAnAnswerThroughRounding) {
  for (
      const std::string& scene :
      {drop_lesson(R"({"value": "h - 4.9*fall^2"})"),
       std::string(
           R"j({"parameters": [{"name": "a", "value": 90}], "lesson": {"questions": [{"value": "cos(a*deg)"}]}})j")}) {
    open(scene);
    EXPECT_EQ(answer("0.001").mark, SheetQuestion::Mark::Wrong);
    EXPECT_EQ(answer("0").mark, SheetQuestion::Mark::Right) << scene;
  }
}

TEST(Draws, ThatLeaveAQuestionWithNoAnswerAreFound) {
  EXPECT_TRUE(try_draws(draft_of(drop_lesson(kFallTime)).start).gaps.empty());
  const DrawTrial trial = try_draws(draft_of(drop_lesson(kFallTime, "1.38")).start);
  ASSERT_EQ(trial.gaps.size(), 2U);  // in that time it falls 9.33 m
  EXPECT_TRUE(
      mentions(message_of(trial.gaps[0]), {"h = 9.5", "/lesson/questions/0/value", "no value"}));
}

TEST(Questions, ThatCannotBeMarkedAreRefusedWithTheirPlace) {
  for (const auto& [question, place] :
       {std::pair(R"({"value": "fal"})", "/lesson/questions/0/value"),
        {R"({"choices": ["a", "b"], "correct": 2})", "/lesson/questions/0/correct"},
        {R"({"value": "1", "choices": ["a", "b"]})", "/lesson/questions/0"},
        {R"({"predict": true})", "/lesson/questions/0/predict"},
        {R"({"value": "1", "tries": 0})", "/lesson/questions/0/tries"},
        {R"({"value": "1", "hints": [{"value": "1 +"}]})", "/lesson/questions/0/hints/0/value"}})
    EXPECT_TRUE(mentions(error_of(drop_lesson(question)), {place})) << question;
  EXPECT_TRUE(mentions(error_of(drop_lesson(R"({"text": ")" + std::string(50'001, 'a') + "\"}")),
                       {"limit of 50,000"}));
  EXPECT_TRUE(mentions(error_of(R"({"parameters": [{"name": "a", "draw": true}]})"),
                       {"/parameters/0", "range"}));
}

}  // namespace
}  // namespace carom
