#include "ui/panels/lesson_editor.hpp"

#include <fmt/ranges.h>

#include "core/io/platform.hpp"
#include "core/lesson/typeset.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/names.hpp"
#include "core/view/graphs.hpp"
#include "ui/icons.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/commands.hpp"
#include "ui/widgets/form.hpp"
#include "ui/widgets/text_field.hpp"

namespace carom {
namespace {

constexpr float kPreviewWidth = 380;  // points

/// The same question, marked in another way. It gets what that way cannot do without.
Question remade(Question question, QuestionKind kind, const Scene& scene) {
  question.hints = {};
  question.choices = {};
  question.correct = 0;
  question.value.text.clear();
  question.predict = question.predict && kind != QuestionKind::Unmarked;
  if (kind == QuestionKind::Choice) question.choices = {"Yes", "No"};
  if (kind == QuestionKind::Choice) question.tries = 1;
  if (kind != QuestionKind::Number) return question;
  const bool is_measured = !scene.measures.empty() && scene.lesson->duration;
  question.value.text = is_measured ? scene.measures.back().name : "1";
  if (is_measured) question.unit = scene.measures.back().unit;
  question.tries = Question().tries;
  return question;
}

/// The right one, and those that hints are for, keep their places.
Question without_choice(Question question, int choice) {
  question.choices.edit().erase(question.choices.edit().begin() + choice);
  if (question.correct > choice) --question.correct;
  std::erase_if(question.hints.edit(),
                [&](const Hint& hint) { return parse_number(hint.value.text) == choice; });
  for (Hint& hint : question.hints.edit())
    if (const std::optional<double> index = parse_number(hint.value.text); index > choice)
      hint.value.text = shown_number(*index - 1);
  return question;
}

void choice_rows(Ui& ui, const Question& question, const std::string& pointer) {
  for (int i = 0; i < std::ssize(question.choices); ++i) {
    const std::string own = child_pointer(pointer + "/choices", i);
    ImGui::PushID(own.c_str());
    const float width =
        row_label(ui, fmt::format("Choice {}", i)) - 2 * ImGui::GetFrameHeight() - ui.px(16);
    if (ImGui::RadioButton("##Correct", question.correct == i))
      ui.submit({"Change correct", {Edit::set(pointer + "/correct", i)}});
    tooltip(ui, "Correct", "This is the right one.");
    ImGui::SameLine();
    if (const std::optional<std::string> typed =
            paragraph_field(ui, "Choice", question.choices[i], width, false))
      ui.submit({"Change choice", {Edit::set(own, *typed)}});
    if (const std::optional<std::string> so_far = text_being_typed(ui, "Choice");
        so_far && *so_far != question.choices[i])
      ui.bench.tab().typed = {own, *so_far};
    ImGui::SameLine();
    ImGui::BeginDisabled(question.choices.size() <= 2 || question.correct == i);
    if (icon_button(ui, icons::kTrash, "Remove", "Take this choice away."))
      ui.submit({"Remove choice", {Edit::set(pointer, without_choice(question, i))}});
    ImGui::EndDisabled();
    ImGui::PopID();
  }
  row_label(ui, "");
  if (button(ui, fmt::format("{}  Add choice", icons::kPlus), "Add choice"))
    ui.submit({"Add choice", {Edit::append(pointer + "/choices", std::string())}});
}

/// The scene shows its measures by their labels, but a formula needs their names.
void number_rows(Ui& ui, const std::string& pointer) {
  field(ui, pointer + "/value");
  std::vector<std::string_view> names;
  for (const Measure& measure : ui.scene().measures) names.emplace_back(measure.name);
  if (!names.empty()) {
    row_label(ui, "");
    note(ui,
         fmt::format("It may use the parameters, and these measures: {}.", fmt::join(names, ", ")));
  }
  for (const char* name : {"/unit", "/tolerance"}) field(ui, pointer + name);
}

void marking_fields(Ui& ui, const Question& question, const std::string& pointer) {
  auto kind = static_cast<std::size_t>(question.kind());
  if (choice_widget(ui, "Marking",
                    {{"", "Not marked", "The student may reveal the answer."},
                     {"", "Number",
                      "A typed number is marked against a formula of the parameters and measures."},
                     {"", "Choices", "The student picks one."}},
                    kind, row_label(ui, "Marking"))) {
    if (!question.hints.empty())
      ui.bench.inform("Its hints went with the old marking. Undo brings them back.");
    return void(ui.submit(
        {"Change marking",
         {Edit::set(pointer, remade(question, static_cast<QuestionKind>(kind), ui.scene()))}}));
  }
  if (question.kind() == QuestionKind::Number) number_rows(ui, pointer);
  if (question.kind() == QuestionKind::Choice) choice_rows(ui, question, pointer);
  if (question.is_marked())
    for (const char* name : {"/points", "/tries", "/predict"}) field(ui, pointer + name);
}

/// Returns whether the list of questions has changed.
bool question_heading(Ui& ui, std::size_t index) {
  const std::string pointer = child_pointer("/lesson/questions", index);
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  ImGui::Dummy({0, ui.px(4)});
  ImGui::Separator();
  ImGui::AlignTextToFramePadding();
  bold_text(ui, fmt::format("Question {}", index + 1));
  ImGui::SameLine(right - 2 * ImGui::GetFrameHeight() - ui.px(14));
  ImGui::BeginDisabled(index == 0);
  const bool is_raised =
      icon_button(ui, icons::kParentFolder, "Move up", "Ask this before the one above.");
  ImGui::EndDisabled();
  ImGui::SameLine();
  if (icon_button(ui, icons::kTrash, "Remove", "Take this question out."))
    return ui.submit({"Remove question", {Edit::remove(pointer)}});
  if (!is_raised) return false;
  SharedList<Question> questions = ui.scene().lesson->questions;
  std::swap(questions.edit()[index], questions.edit()[index - 1]);
  return ui.submit({"Move question", {Edit::set("/lesson/questions", questions)}});
}

void question_fields(Ui& ui, std::size_t index) {
  const std::string pointer = child_pointer("/lesson/questions", index);
  ImGui::PushID(pointer.c_str());
  if (!question_heading(ui, index)) {
    field(ui, pointer + "/text");
    marking_fields(ui, Question(ui.scene().lesson->questions[index]), pointer);
    field(ui, pointer + "/answer", "Explanation");
    if (ui.scene().lesson->questions[index].is_marked()) fields_of(ui, pointer + "/hints");
  }
  ImGui::PopID();
}

void draw_fields(Ui& ui) {
  const Scene start = ui.bench.document().draft().start;
  if (start.parameters.empty())
    note(ui,
         "Right-click any number of the scene to make it a parameter. Each student can then get a "
         "value of their own.");
  for (std::size_t i = 0; i < start.parameters.size(); ++i) {
    if (is_derived(start, i)) continue;
    const std::string pointer = child_pointer("/parameters", i);
    const Parameter& parameter = start.parameters[i];
    ImGui::PushID(pointer.c_str());
    if (bool is_drawn = parameter.draw; ImGui::Checkbox("##Drawn", &is_drawn)) {
      Change change{"Change drawn", {Edit::set(pointer + "/draw", is_drawn)}};
      const auto [low, high] = std::minmax({parameter.value / 2, 1.5 * parameter.value});
      if (!parameter.range || (is_drawn && parameter.range->low <= 0 && parameter.value > 0))
        change.edits.insert(
            change.edits.begin(),
            Edit::set(pointer + "/range", std::optional(Interval{low, low < high ? high : 1})));
      ui.submit(change);
    }
    ImGui::PopID();
    tooltip(ui, "Drawn", "Each student gets a value of their own from the range, and no slider.");
    ImGui::SameLine();
    text(label_of(parameter), ui.palette.text);
    ImGui::SameLine();
    text(fmt::format("{{{}}}", parameter.name), ui.palette.dim);
    if (parameter.draw)
      for (const char* name : {"/range", "/step"}) field(ui, pointer + name);
  }
}

void writing_fields(Ui& ui) {
  for (const char* pointer : {"/title", "/description", "/lesson/text"}) field(ui, pointer);
  row_label(ui, "");
  note(ui, "In any text, {NAME} shows a parameter's value, and $v^2 = 2gh$ is typeset.");
  for (const char* pointer : {"/lesson/topic", "/lesson/language", "/lesson/duration"})
    field(ui, pointer);
  if (section(ui, "Numbers that are drawn for each student")) draw_fields(ui);
  for (std::size_t i = 0; i < ui.scene().lesson->questions.size(); ++i) question_fields(ui, i);
  ImGui::Dummy({0, ui.px(4)});
  if (button(ui, fmt::format("{}  Add question", icons::kPlus), "Add question",
             ImGui::GetContentRegionAvail().x))
    ui.submit({"Add question", {Edit::append("/lesson/questions", Question())}});
}

std::string solution_text(const Question& question, const Solution& solution,
                          const SharedList<Parameter>& parameters, const Language& language) {
  if (question.kind() == QuestionKind::Choice)
    return plain_words(typeset(question.choices[question.correct], parameters, language));
  if (!solution.right.exists()) return "It has no answer for these numbers.";
  return fmt::format("{} ± {}", language.number(solution.right.value),
                     language.quantity(solution.right.margin, question.unit, 2));
}

}  // namespace

void LessonEditor::keep_up_preview(Ui& ui) {
  constexpr double kSlice = 0.02;  // s
  const Document& document = ui.bench.document();
  if (const std::tuple wanted(student_, document.revision(), document.timeline());
      std::exchange(previewed_, wanted) != wanted || !key_) {
    key_.emplace(document.draft().start, draws_for(document.draft().start, student_));
  }
  for (const double end = steady_seconds() + kSlice; !key_->advance() && steady_seconds() < end;) {
  }
  ui.is_working = ui.is_working || !key_->is_done();
}

void LessonEditor::show_preview(Ui& ui, const Area& area) {
  begin_area("Lesson preview", area, ui.palette.chrome, {ui.px(16), ui.px(12)}, 0);
  border(ui, Side::Left);
  student_ = text_field(ui, "Student", student_, row_label(ui, "Student"),
                        ImGuiInputTextFlags_AutoSelectAll)
                 .value_or(student_);
  tooltip(ui, "Student",
          "An id from your course site, or any name. The same id always gets the same numbers.");
  const bool is_tried = button(ui, "Try it as this student", "Try it as this student",
                               ImGui::GetContentRegionAvail().x);
  tooltip(ui, "Try it as this student",
          "Open the student's view. Nothing that you answer there is kept.");
  keep_up_preview(ui);
  const Scene& start = ui.bench.document().draft().start;
  const Language language(start.lesson->language);
  const SharedList<Parameter>& parameters = key_->parameters();
  const auto shown = [&](const std::string& words) {
    return plain_words(typeset(words, parameters, language));
  };
  for (const Parameter& parameter : parameters)
    if (parameter.draw)
      readout(ui, label_of(parameter), value_with_unit(parameter, language), parameter.name);
  Warnings warnings;
  warn_of_prose(start, warnings);
  warn_of_homework(start, warnings);
  if (key_->failure()) warnings.push_back(*key_->failure());
  for (const Diagnostic& warning : warnings)
    paragraph(labelled_message(ui.scene(), warning, start), ui.palette.warning);
  ImGui::Separator();
  for (const std::string* words : {&start.description, &start.lesson->text})
    if (!words->empty()) paragraph(shown(*words), ui.palette.text);
  for (std::size_t i = 0; i < start.lesson->questions.size(); ++i) {
    const Question& question = start.lesson->questions[i];
    ImGui::Dummy({0, ui.px(4)});
    paragraph(fmt::format("{}. {}", i + 1, shown(question.text)), ui.palette.text);
    if (!question.is_marked()) continue;
    if (!key_->is_done())
      note(ui, "Working…");
    else
      paragraph(solution_text(question, key_->solutions()[i], parameters, language),
                key_->solutions()[i].right.exists() ? ui.palette.success : ui.palette.error);
  }
  ImGui::End();
  if (is_tried) ui.bench.show_to(passing_student(student_));
}

void LessonEditor::show(Ui& ui, Area area) {
  begin_area("Editor bar", cut(area, Side::Top, ui.px(38)), ui.palette.panel,
             {ui.px(12), ui.px(7)});
  border(ui, Side::Bottom);
  if (button(ui, "Back to the scene", "Back to the scene", 0, true)) ui.is_writing_lesson = false;
  ImGui::SameLine();
  command_button(ui, "set-homework", 0);
  ImGui::End();
  const Area preview = area.size.x < ui.px(2 * kPreviewWidth)
                           ? cut(area, Side::Bottom, 0.3 * area.size.y)
                           : cut(area, Side::Right, ui.px(kPreviewWidth));
  begin_area("Lesson editor", area, ui.palette.panel, {ui.px(18), ui.px(12)}, 0);
  writing_fields(ui);
  ImGui::End();
  show_preview(ui, preview);
}

}  // namespace carom
