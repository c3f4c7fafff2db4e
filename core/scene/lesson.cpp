#include "core/scene/lesson.hpp"

#include <fmt/format.h>

#include "core/base/diagnostic.hpp"
#include "core/base/words.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/scene.hpp"

namespace carom {
namespace {

constexpr std::size_t kLongestProse = 50'000;  // bytes
constexpr std::size_t kLongestLanguageTag = 35;

bool is_language_tag(const std::string& tag) {
  const std::size_t first = std::min(tag.find_first_of("-_"), tag.size());
  const std::string lower = lower_case(tag);
  return tag.size() <= kLongestLanguageTag && (first == 2 || first == 3) &&
         lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz") >= first &&
         lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") == std::string::npos;
}

void check_question(const Question& question, const std::string& pointer) {
  if (!question.choices.empty() && !question.value.text.empty())
    throw InputError(at_pointer(pointer), Problem::Conflict,
                     "it has both a value and choices, so it could be marked in two ways",
                     "keep one of them");
  if (!question.choices.empty() && question.correct >= std::ssize(question.choices))
    throw InputError(at_pointer(pointer + "/correct"), Problem::Value,
                     fmt::format("there is no choice {}", question.correct),
                     fmt::format("they are counted from 0 to {}", question.choices.size() - 1));
  if (question.predict && !question.is_marked())
    throw InputError(at_pointer(pointer + "/predict"), Problem::Conflict,
                     "a prediction needs something to answer", "give it a value or choices");
}

}  // namespace

void for_each_prose(Scene& scene, const LessonTextVisitor& visit) {
  if (!scene.lesson) return;
  Lesson& lesson = *scene.lesson;
  visit(scene.description, "/description");
  visit(lesson.text, "/lesson/text");
  for (std::size_t i = 0; i < lesson.questions.size(); ++i) {
    Question& question = lesson.questions.edit()[i];
    const std::string pointer = child_pointer("/lesson/questions", i);
    visit(question.text, pointer + "/text");
    visit(question.answer, pointer + "/answer");
    for (std::size_t j = 0; j < question.choices.size(); ++j)
      visit(question.choices.edit()[j], child_pointer(pointer + "/choices", j));
    for (std::size_t j = 0; j < question.hints.size(); ++j)
      visit(question.hints.edit()[j].text, child_pointer(pointer + "/hints", j) + "/text");
  }
}

void for_each_answer(Lesson& lesson, const LessonTextVisitor& visit) {
  for (std::size_t i = 0; i < lesson.questions.size(); ++i) {
    Question& question = lesson.questions.edit()[i];
    const std::string pointer = child_pointer("/lesson/questions", i);
    if (!question.value.text.empty()) visit(question.value.text, pointer + "/value");
    for (std::size_t j = 0; j < question.hints.size(); ++j)
      visit(question.hints.edit()[j].value.text, child_pointer(pointer + "/hints", j) + "/value");
  }
}

void check_lesson(Scene scene) {
  const Lesson& lesson = *scene.lesson;
  if (!lesson.language.empty() && !is_language_tag(lesson.language))
    throw InputError(at_pointer("/lesson/language"), Problem::Value,
                     fmt::format("\"{}\" is not a language's code", printable(lesson.language)),
                     "give one such as es or pt-BR");
  for_each_prose(scene, [](const std::string& text, const std::string& pointer) {
    if (text.size() > kLongestProse)
      throw InputError(
          at_pointer(pointer), Problem::Limit,
          fmt::format("the text is past the limit of {} bytes", with_commas(kLongestProse)),
          "shorten it");
  });
  for (std::size_t i = 0; i < lesson.questions.size(); ++i)
    check_question(lesson.questions[i], child_pointer("/lesson/questions", i));
}

}  // namespace carom
