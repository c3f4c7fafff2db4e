#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/words.hpp"
#include "core/check/grading/handout.hpp"
#include "core/check/grading/marks.hpp"
#include "core/check/grading/topics.hpp"
#include "core/check/tolerances.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/sim/forces/live_formula.hpp"

namespace carom {
namespace {

std::string markdown_text(std::string_view words) {
  constexpr std::size_t kLongestText = 100'000;
  std::string text;
  for (const char letter : printable(words, kLongestText)) {
    if (std::string_view("\\`*_[]<>&|#~$").find(letter) != std::string_view::npos) text += '\\';
    text += letter;
  }
  return text;
}

std::string part_title(const Exercise& exercise, std::size_t index) {
  return fmt::format("{}. {}", index + 1, markdown_text(exercise.part().name));
}

std::string tolerance_text(const Exercise& exercise) {
  const PartOutput output = exercise.part().output;
  const Criteria& criteria = exercise.start().assignment;
  if (output == PartOutput::Picture || output == PartOutput::Links) return "see below";
  const double energy = criteria.energy_tolerance.value_or(judging::kUsualEnergyTolerance);
  return fmt::format("{:g}{}{}", tolerance_of(exercise.start()),
                     output == PartOutput::Motion ? " m" : "",
                     energy != judging::kUsualEnergyTolerance
                         ? fmt::format(", and {:g}% of the energy", 100 * energy)
                         : "");
}

std::string part_row(const Exercise& exercise, std::size_t index) {
  const AssignmentPart& part = exercise.part();
  return fmt::format(
      "| {} | {} | {}{} | `{}` | `{}`{} | {} | {} s |\n", part_title(exercise, index),
      markdown_text(part.task), points_text(part.points), part.extra ? " extra" : "",
      exercise.start_file().name, file_name_of(part.output),
      exercise.start_file().wanted == TrajectoryKind::WithOrientation ? ", with orientation" : "",
      tolerance_text(exercise), part.time_limit);
}

std::string advice_row(const Exercise& exercise, const PartAdvice& advice, std::size_t index) {
  const double step = program_step_of(exercise.start());
  if (const std::optional<StepMethod> required = required_method(exercise.start()))
    return fmt::format("| {} | {:.4g} s | only {}, with exactly that step | | |\n",
                       part_title(exercise, index), step, words_for(*required));
  if (advice.steps.empty()) return {};
  std::vector<std::string_view> enough;
  std::vector<std::string> shorter;
  std::vector<std::string_view> hopeless;
  for (const auto& [method, longest] : advice.steps)
    if (longest == step)
      enough.push_back(words_for(method));
    else if (longest)
      shorter.push_back(fmt::format("{}: {:g} s", words_for(method), *longest));
    else
      hopeless.push_back(words_for(method));
  const auto listed = [](const auto& items, std::string_view comma) {
    return items.empty() ? std::string("none") : fmt::to_string(fmt::join(items, comma));
  };
  return fmt::format("| {} | {:.4g} s | {} | {} | {} |\n", part_title(exercise, index), step,
                     listed(enough, ", "), listed(shorter, "; "), listed(hopeless, ", "));
}

std::string advice_section(const Handout& handout) {
  std::string rows;
  for (std::size_t i = 0; i < handout.exercises.size(); ++i)
    rows += advice_row(handout.exercises[i], handout.advice[i], i);
  if (rows.empty()) return {};
  return "\n## Which integrator to use\n\nCarom tried each of these methods on several starts. "
         "Each passes with the step that is given, or a shorter one, if the rest of your program "
         "is right.\n\n"
         "| Part | `time_step` | These pass with it | These pass with a shorter step | These are "
         "not sure to pass |\n|---|---|---|---|---|\n" +
         rows;
}

/// Each live formula that is not 0, with its place.
void list_formulas(View value, const std::string& pointer, std::string& rows) {
  if (value.type->is_formula) {
    if (!is_zero({value.text()}) && !value.text().empty())
      rows += fmt::format("| `{}` | {} |\n", pointer, markdown_text(value.text()));
  } else if (value.kind() == Kind::Record) {
    for (const Field& field : value.type->fields)
      list_formulas(value.member(field), child_pointer(pointer, field.name), rows);
  } else if (value.kind() == Kind::Variant || value.kind() == Kind::Optional) {
    if (value.kind() == Kind::Variant || value.size() > 0)
      list_formulas(value.item(0), pointer, rows);
  } else if (value.kind() == Kind::List || value.kind() == Kind::Tuple) {
    for (std::size_t i = 0; i < value.size(); ++i)
      list_formulas(value.item(i), child_pointer(pointer, i), rows);
  }
}

std::string formulas_section(const Exercise& exercise, std::size_t index) {
  std::string rows;
  for (const char* list : {"/forces", "/balls", "/bodies", "/joints", "/surfaces"})
    list_formulas(*find_value(view_of(exercise.start()), list), list, rows);
  return rows.empty()
             ? rows
             : fmt::format(
                   "\n## The formulas of part {}\n\n| In the start | Formula |\n|---|---|\n{}",
                   part_title(exercise, index), rows);
}

}  // namespace

std::string task_sheet(const Handout& handout) {
  const Assignment& assignment = handout.assignment;
  std::string text = fmt::format(
      "# {}\n\n{}{}Each part is earned whole or not at all. Full marks are {} points.\n\n"
      "| Part | Task | Points | Read | Write | Tolerance | Time limit "
      "|\n|---|---|---|---|---|---|---|\n",
      markdown_text(assignment.title.empty() ? "Assignment" : assignment.title),
      markdown_text(assignment.description), assignment.description.empty() ? "" : "\n\n",
      points_text(full_marks(assignment)));
  Topics topics;
  std::string formulas;
  for (std::size_t i = 0; i < handout.exercises.size(); ++i) {
    text += part_row(handout.exercises[i], i);
    add_topics(handout.exercises[i], handout.advice[i], topics);
    formulas += formulas_section(handout.exercises[i], i);
  }
  return text + advice_section(handout) + rules_on(topics) + formulas;
}

}  // namespace carom
