#include "core/workbench/lesson_sheet.hpp"

#include <set>

#include "core/scene/prose.hpp"
#include "core/view/graphs.hpp"

namespace carom {
namespace {

std::string refusal_text(Homework::Refusal refusal, const Question& question,
                         const Language& language) {
  switch (refusal) {
    case Homework::Refusal::WrongUnit:
      return question.unit.empty()
                 ? language.say("This answer has no unit. That cost no try.")
                 : language.say("That unit cannot be converted to {0}. That cost no try.",
                                printable(question.unit));
    case Homework::Refusal::Repeated:
      return language.say("You have tried that answer. That cost no try.");
    default:
      return language.say(
          "That could not be read, and cost no try. Type a number such as {0}, 3e-2 or 2*pi.",
          language.number(1.5));
  }
}

std::string verdict_of(const Homework& homework, std::size_t index, const Language& language) {
  const Question& question = homework.lesson().questions[index];
  const auto& [tries, state, answer] = homework.attempts(index);
  const Solution* solution = homework.solution(index);
  if (solution != nullptr && !solution->right.exists())
    return language.say("This question has no answer for your numbers. Please tell your teacher.");
  const bool is_number = question.kind() == QuestionKind::Number;
  std::string verdict =
      state == Attempts::State::Right ? language.say("Right.")
      : is_number && answer
          ? language.say("{0} is not right.", language.quantity(*answer, question.unit, 6))
          : language.say("That is not right.");
  if (state == Attempts::State::Open || solution == nullptr || homework.hides_results())
    return verdict;
  if (is_number)
    return verdict + " " +
           language.say("The answer is {0}.",
                        language.quantity(solution->right.value, question.unit));
  if (state == Attempts::State::Right) return verdict;
  return verdict + " " +
         language.say("The answer is: {0}",
                      plain_words(typeset(question.choices[question.correct],
                                          homework.start().parameters, language)));
}

void add_marks(SheetQuestion& shown, const Homework& homework, std::size_t index,
               const Language& language) {
  const Question& question = homework.lesson().questions[index];
  const auto& [tries, state, answer] = homework.attempts(index);
  shown.is_open = state == Attempts::State::Open;
  shown.terms = language.say("Points: {0}", language.number(question.points));
  if (shown.is_open) shown.terms += " · " + language.say("Tries left: {0}", question.tries - tries);
  if (answer && shown.kind == QuestionKind::Number)
    shown.last_answer = exact_or_rounded(*answer, language);
  if (answer >= 0 && answer < static_cast<double>(question.choices.size()))
    shown.last_choice = static_cast<std::size_t>(*answer);
  if (homework.is_being_marked(index)) {
    shown.verdict = language.say("Checking…");
  } else if (shown.is_open && homework.refusal(index) != Homework::Refusal::None) {
    shown.mark = SheetQuestion::Mark::Refused;
    shown.verdict = refusal_text(homework.refusal(index), question, language);
  } else if (tries > 0) {
    shown.mark =
        state == Attempts::State::Right ? SheetQuestion::Mark::Right : SheetQuestion::Mark::Wrong;
    shown.verdict = verdict_of(homework, index, language);
  }
}

SheetQuestion sheet_question(const Homework& homework, std::size_t index,
                             const Language& language) {
  const Question& question = homework.lesson().questions[index];
  const auto prose = [&](const std::string& text) {
    return typeset(text, homework.start().parameters, language);
  };
  SheetQuestion shown{.kind = question.kind(),
                      .heading = question.predict ? language.say("Question {0}: predict", index + 1)
                                                  : language.say("Question {0}", index + 1),
                      .text = prose(question.text),
                      .unit = printable(question.unit)};
  for (const std::string& choice : question.choices) shown.choices.push_back(prose(choice));
  if (question.is_marked()) add_marks(shown, homework, index, language);
  if (const Hint* hint = homework.hint(index)) shown.hint = prose(hint->text);
  if (!shown.is_open && !homework.hides_results())  // or it could give a prediction away
    shown.explanation = prose(question.answer);
  return shown;
}

std::vector<Readout> givens_of(const Scene& start, const Language& language) {
  std::set<std::string_view> stated;
  const auto note = [&](const std::string& text) {
    for (const std::string_view name : names_in_prose(text)) stated.insert(name);
  };
  note(start.description);
  note(start.lesson->text);
  for (const Question& question : start.lesson->questions) note(question.text);
  std::vector<Readout> givens;
  for (const Parameter& parameter : start.parameters)
    if (parameter.draw && !stated.contains(parameter.name))
      givens.push_back(
          {label_of(parameter), value_with_unit(parameter, language), "It was drawn for you."});
  return givens;
}

/// Whether the run on screen is no longer the one that some open question is marked against.
bool has_left_the_questions(const Workbench& bench) {
  const Scene& start = bench.homework().start();
  const auto is_moved = [&](const std::string& name) {
    const Parameter* set = std::ranges::find(start.parameters, name, &Parameter::name);
    const Parameter* shown = std::ranges::find(bench.scene().parameters, name, &Parameter::name);
    if (set == start.parameters.end() || shown == bench.scene().parameters.end())
      return name != "pi" && name != "deg" &&
             !std::ranges::equal(start.parameters, bench.scene().parameters, {}, &Parameter::value,
                                 &Parameter::value);
    return set->value != shown->value;
  };
  for (std::size_t i = 0; i < start.lesson->questions.size(); ++i)
    if (bench.homework().attempts(i).state == Attempts::State::Open &&
        std::ranges::any_of(names_in(start.lesson->questions[i].value.text), is_moved))
      return true;
  return false;
}

std::string advice_of(const Workbench& bench, const Language& language) {
  if (has_left_the_questions(bench))
    return language.say(
        "The questions are about the sliders' first values. Reset returns to those.");
  if (!bench.may_run()) return language.say("Answer each prediction before you run the scene.");
  if (bench.hides_results())
    return language.say("You can try again, or press Start, which makes your predictions final.");
  return "";
}

}  // namespace

std::string score_text(const Score& score, const Language& language) {
  return score.out_of > 0 ? language.say("Score: {0} of {1}", language.number(score.points),
                                         language.number(score.out_of))
                          : "";
}

LessonSheet sheet_of(const Workbench& bench, const Language& language) {
  const Homework& homework = bench.homework();
  LessonSheet sheet{.givens = givens_of(homework.start(), language),
                    .score = score_text(homework.score(), language),
                    .advice = advice_of(bench, language)};
  for (const std::string* text : {&homework.start().description, &homework.lesson().text})
    if (!text->empty())
      sheet.paragraphs.push_back(typeset(*text, homework.start().parameters, language));
  for (std::size_t i = 0; i < homework.lesson().questions.size(); ++i)
    sheet.questions.push_back(sheet_question(homework, i, language));
  return sheet;
}

}  // namespace carom
