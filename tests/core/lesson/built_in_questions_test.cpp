#include "core/io/scene_files.hpp"
#include "tests/support/lessons.hpp"

namespace carom {
namespace {

TEST(BuiltInQuestions, AreAtLeastTwoALessonAndHaveAnswersApartFromTheirHints) {
  for (const std::string_view name : built_in_scene_names()) {
    if (!built_in_scene(name).lesson) continue;
    const Scene start = built_in_draft(name).start;
    EXPECT_GE(std::ranges::count_if(start.lesson->questions, &Question::is_marked), 2) << name;
    for (const Constants& draws : sample_draws(start, 8)) {
      AnswerKey key(start, draws);
      EXPECT_FALSE(key.finish().gap()) << name;
      for (const Solution& solution : key.solutions())
        for (const ExpectedValue& wrong : solution.hinted)
          EXPECT_FALSE(solution.right.is_met_by(wrong.value)) << name << " accepts " << wrong.value;
    }
  }
}

/// A student who sets the slider to their own number must see the answer in this readout.
TEST(BuiltInQuestions, AgreeWithTheirScenes) {
  for (const auto& [name, readout] : std::initializer_list<std::pair<std::string, std::string>>{
           {"atwood", "acceleration"},
           {"ballistic", "rise"},
           {"brachistochrone", "curved_time"},
           {"carts", "v2"},
           {"coupled", "opposed"},
           {"crank", "midway"},
           {"crossed", "drift"},
           {"eight", "period"},
           {"floating", "period"},
           {"gears", "acceleration"},
           {"glancing", "target_speed"},
           {"gyroscope", "period"},
           {"hoop", "angle"},
           {"incline", "acceleration"},
           {"kapitza", "period"},
           {"kepler", "period"},
           {"loop", "push"},
           {"pendulum", "small"},
           {"piston", "ideal_height"},
           {"projectile", "range"},
           {"pulley", "acceleration"},
           {"race", "cylinder_time"},
           {"rocket", "top_speed"},
           {"rutherford", "angle"},
           {"tackle", "acceleration"},
           {"torsion", "period"},
           {"turntable", "period"},
           {"waves", "period"},
           {"yoyo", "acceleration"}}) {
    const Scene start = built_in_draft(name).start;
    const auto question =
        std::ranges::find(start.lesson->questions, QuestionKind::Number, &Question::kind) -
        start.lesson->questions.begin();
    for (Constants draws : sample_draws(start, 2)) {
      const ExpectedValue right = AnswerKey(start, draws).finish().solutions()[question].right;
      draws[0].name.erase(0, std::string_view("your_").size());
      EXPECT_NEAR(readings_of(lesson_at(name, draws, *start.lesson->duration)).at(readout),
                  right.value, right.margin)
          << name << " at " << draws[0].value;
    }
  }
}

}  // namespace
}  // namespace carom
