#include "core/scene/descriptions/descriptions.hpp"

namespace carom {
namespace {

constexpr std::size_t kMostChoicesOrHints = 12;

constexpr FieldInfo prose_field(std::string_view name, std::string_view label,
                                std::string_view help, Style style = Style::Paragraph) {
  return {name, label, "", help, Effect::Look, {}, style, true};
}

constexpr FieldInfo marking_field(std::string_view name, std::string_view label,
                                  std::string_view help, Range range = {}) {
  return added_field(
      {name, label, "", help, Effect::Look, range, Style::Plain, true, kMostChoicesOrHints}, 3);
}

}  // namespace

void describe(Table<Hint>& table) {
  table.add(&Hint::value,
            {"value", "Wrong value", "",
             "A formula for the wrong answer that this hint is about, or the index of a choice.",
             Effect::Look});
  table.add(&Hint::text, prose_field("text", "Hint",
                                     "What the student is told after an answer near that value."));
}

void describe(Table<Question>& table) {
  table.add(&Question::text, prose_field("text", "Question", "What the student is asked."));
  table.add(&Question::answer, prose_field("answer", "Answer",
                                           "The explanation. It is shown once the question is "
                                           "marked for good, or on request if it is not marked."));
  table.add(&Question::value,
            marking_field("value", "Value",
                          "A typed number is marked against this formula of the parameters and "
                          "measures, taken when the lesson stops."));
  table.add(
      &Question::unit,
      marking_field(
          "unit", "Unit",
          "The unit of the answer. An answer in another unit of the same kind is converted."));
  table.add(
      &Question::tolerance,
      marking_field("tolerance", "Relative tolerance",
                    "How far off an answer may be, as a share of the value: 0.02 is 2%.", {0, 1}));
  table.add(&Question::choices, marking_field("choices", "Choices",
                                              "In place of a value, the answers to choose from."));
  table.add(&Question::correct,
            marking_field("correct", "Correct", "The index of the right choice, from 0.",
                          {0, kMostChoicesOrHints - 1}));
  table.add(
      &Question::points,
      marking_field("points", "Points", "The points for a right answer, at any try.", {0, 1000}));
  table.add(&Question::tries,
            marking_field("tries", "Tries", "How many times a student may answer.", {1, 99}));
  table.add(&Question::predict,
            marking_field("predict", "Predict",
                          "The scene cannot run, and shows no result, until this is answered."));
  table.add(&Question::hints,
            marking_field("hints", "Hints", "Hints for wrong answers that you expect."));
}

void describe(Table<Lesson>& table) {
  table.add(
      &Lesson::topic,
      prose_field("topic", "Topic", "The heading that the gallery puts it under.", Style::Plain));
  table.add(&Lesson::language,
            marking_field("language", "Language",
                          "The language of the lesson's text, such as es. Without it, the "
                          "student's view follows the browser or the system."));
  table.add(&Lesson::text, prose_field("text", "Text",
                                       "What to try, after the scene's description. {NAME} is a "
                                       "parameter's value, and $…$ holds TeX.",
                                       Style::Paragraphs));
  table.add(&Lesson::duration, {"duration", "Stop at", "s",
                                "The window stops the run there, and answers are taken there.",
                                Effect::Look, kLength, Style::Plain, true});
  table.add(&Lesson::questions, {.name = "questions",
                                 .label = "Questions",
                                 .help = "A question is marked if it has a value or choices.",
                                 .effect = Effect::Look,
                                 .sparse = true,
                                 .max_items = 100});
}

}  // namespace carom
