#include "ui/panels/lesson.hpp"

#include "core/workbench/lesson_sheet.hpp"
#include "ui/icons.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/commands.hpp"
#include "ui/widgets/sliders.hpp"
#include "ui/widgets/text_field.hpp"

namespace carom {
namespace {

/// Returns whether Enter handed it in.
bool number_answer(Ui& ui, const SheetQuestion& question, AnswerDraft& draft, float room) {
  const float width =
      std::max(ui.px(60), room - width_of(question.unit) - ui.px(question.unit.empty() ? 0 : 6));
  const bool was_typing = is_being_typed_in(ui, "Your answer");
  if (question.mark != SheetQuestion::Mark::None && std::exchange(draft.wants_focus, false) &&
      question.is_open)
    focus_next_field(ui);
  draft.typed = text_field(ui, "Your answer", draft.typed, width, ImGuiInputTextFlags_AutoSelectAll)
                    .value_or(draft.typed);
  ImGui::SameLine();
  if (!question.unit.empty()) {
    text(question.unit, ui.palette.text);
    ImGui::SameLine();
  }
  const bool is_entered = was_typing && ui.input.was_tapped(keys::kEnter);
  draft.wants_focus = draft.wants_focus || is_entered;
  return is_entered;
}

void choice_answer(const Ui& ui, const SheetQuestion& question, AnswerDraft& draft) {
  for (std::size_t i = 0; i < question.choices.size(); ++i) {
    if (ImGui::RadioButton(fmt::format("##Choice {}", i + 1).c_str(), draft.choice == i))
      draft.choice = i;
    ImGui::SameLine();
    paragraph(plain_words(question.choices[i]), ui.palette.text);
    if (ImGui::IsItemClicked()) draft.choice = i;
  }
}

void answer_row(Ui& ui, const SheetQuestion& question, std::size_t index) {
  AnswerDraft& draft =
      ui.answers.try_emplace(index, AnswerDraft{question.last_answer, question.last_choice})
          .first->second;
  const std::string face = ui.language.say("Check");
  const bool is_number = question.kind == QuestionKind::Number;
  ImGui::BeginDisabled(!question.is_open);
  bool is_handed_in =
      is_number && number_answer(ui, question, draft,
                                 ImGui::GetContentRegionAvail().x - width_of(face) - ui.px(26));
  choice_answer(ui, question, draft);
  is_handed_in = ((question.is_open || is_number) && button(ui, face, "Check")) || is_handed_in;
  ImGui::EndDisabled();
  if (is_handed_in && is_number)
    ui.bench.homework().answer(index, draft.typed, ui.bench.language());
  if (is_handed_in && draft.choice) ui.bench.homework().choose(index, *draft.choice);
}

void revealed_answer(const Ui& ui, const SheetQuestion& question) {
  ImGuiStorage& memory = *ImGui::GetStateStorage();
  const ImGuiID key = ImGui::GetID(plain_words(question.text).c_str());
  if (memory.GetBool(key)) note(ui, plain_words(question.explanation));
  ImGui::PushFont(ui.fonts.small);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ui.px(2)});
  if (button(ui,
             memory.GetBool(key) ? ui.language.say("Hide the answer")
                                 : ui.language.say("Show the answer"),
             "Answer"))
    memory.SetBool(key, !memory.GetBool(key));
  ImGui::PopStyleVar();
  ImGui::PopFont();
}

void show_question(Ui& ui, const SheetQuestion& question, std::size_t index) {
  ImGui::PushID(fmt::format("Question {}", index + 1).c_str());
  ImGui::PushFont(ui.fonts.small);
  text(question.heading, ui.palette.accent);
  ImGui::SameLine(0, ui.px(10));
  if (width_of(question.terms) > ImGui::GetContentRegionAvail().x) ImGui::NewLine();
  text(question.terms, ui.palette.dim);
  ImGui::PopFont();
  paragraph(plain_words(question.text), ui.palette.text);
  if (question.kind != QuestionKind::Unmarked) answer_row(ui, question, index);
  const std::array colors{ui.palette.dim, ui.palette.success, ui.palette.error,
                          ui.palette.warning};  // by mark
  if (!question.verdict.empty())
    paragraph(question.verdict, colors.at(static_cast<std::size_t>(question.mark)));
  if (!question.hint.empty()) paragraph(plain_words(question.hint), ui.palette.text);
  if (!question.explanation.empty())
    question.kind == QuestionKind::Unmarked ? revealed_answer(ui, question)
                                            : note(ui, plain_words(question.explanation));
  ImGui::Dummy({0, ui.px(6)});
  ImGui::PopID();
}

void instrument_buttons(Ui& ui) {
  command_faces(
      ui,
      {{"place-ruler", "Ruler"}, {"place-protractor", "Protractor"}, {"stopwatch", "Stopwatch"}});
  command_faces(ui, {{"normal-modes", "Normal modes"}});
}

bool translated_section(const Ui& ui, std::string_view title, bool open_at_first = true) {
  return section(ui, fmt::format("{}###{}", ui.language.translated(title), title).c_str(),
                 open_at_first);
}

void show_questions(Ui& ui, const LessonSheet& sheet) {
  if (sheet.questions.empty() || !translated_section(ui, translatable("Questions"))) return;
  if (!sheet.advice.empty()) paragraph(sheet.advice, ui.palette.warning);
  for (std::size_t i = 0; i < sheet.questions.size(); ++i) show_question(ui, sheet.questions[i], i);
  if (ui.bench.is_enabled(ui.bench.command("start-over")))
    command_button(ui, "start-over", ImGui::GetContentRegionAvail().x);
}

/// Cut short at the width that is left.
void clipped_title(const Ui& ui, std::string_view title, float width) {
  std::size_t bytes = 200;
  ImGui::PushFont(ui.fonts.bold);
  while (bytes > 1 && width_of(printable(title, bytes)) > width)
    bytes = std::min(bytes, title.size()) - 1;
  ImGui::PopFont();
  bold_text(ui, printable(title, bytes));
}

}  // namespace

void lesson_bar(Ui& ui, const Area& area) {
  begin_area("Lesson bar", area, ui.palette.chrome, {ui.px(8), ui.px(5)});
  border(ui, Side::Bottom);
  const std::string lessons = fmt::format("{}  {}", icons::kGallery, ui.language.say("Lessons"));
  command_button(ui, "gallery", width_of(lessons) + ui.px(24), lessons);
  if (const std::string& topic = ui.scene().lesson->topic;
      !topic.empty() && area.size.x > ui.px(700)) {
    ImGui::SameLine(0, ui.px(14));
    text(ui.language.translated(printable(topic)), ui.palette.dim);
  }
  const std::string way_out =
      ui.is_phone ? ui.language.say("Workbench") : ui.language.say("Open the workbench");
  const float button_left = static_cast<float>(area.size.x) - width_of(way_out) - ui.px(28);
  const std::string score = ui.is_phone ? "" : score_text(ui.bench.homework().score(), ui.language);
  const float score_left = button_left - width_of(score) - ui.px(14);
  ImGui::SameLine(0, ui.px(14));
  if (!ui.scene().title.empty())
    clipped_title(ui, ui.scene().title, score_left - ImGui::GetCursorPosX() - ui.px(8));
  ImGui::SameLine(score_left);
  text(score, ui.palette.text);
  ImGui::SameLine(button_left);
  if (button(ui, way_out, "Open the workbench")) ui.bench.run(ui.bench.command("simple-view"));
  tooltip(ui, "Open the workbench", "Show every tool, to take this scene apart or to change it.");
  ImGui::End();
}

void lesson_panel(Ui& ui, const Area& area) {
  const LessonSheet sheet = sheet_of(ui.bench, ui.language);
  begin_area("Lesson panel", area, ui.palette.panel, {ui.px(16), ui.px(14)}, 0);
  if (ImGuiStorage& memory = *ImGui::GetStateStorage();
      memory.GetInt(1) != static_cast<int>(ui.bench.tab().openings)) {
    memory.SetInt(1, static_cast<int>(ui.bench.tab().openings));
    ImGui::SetScrollY(0);
  }
  border(ui, Side::Left);
  for (const Prose& prose : sheet.paragraphs) {
    paragraph(plain_words(prose), ui.palette.text);
    ImGui::Dummy({0, ui.px(2)});
  }
  for (const auto& [label, value, help] : sheet.givens) readout(ui, label, value, help);
  parameter_sliders(ui);
  if (area.corner.x == 0)  // the bar below has no room for these
    command_faces(ui, {{"ledger", "Energy"}, {"plots", "Graphs"}});
  if (ui.is_phone && !sheet.score.empty()) bold_text(ui, sheet.score);
  show_questions(ui, sheet);
  if (translated_section(ui, translatable("Instruments"), false)) instrument_buttons(ui);
  ImGui::End();
}

void lesson_page(Ui& ui) {
  if (ui.scene().parameters.empty())
    note(ui, "Right-click any number of an object or a force to give it a slider here.");
  parameter_sliders(ui);
  measuring_buttons(ui);
  command_faces(ui, {{"add-sweep", "Add sweep"}, {"clear-ghost", "Clear last run"}});
  instrument_buttons(ui);
  if (!section(ui, "Text and questions")) return;
  if (!ui.scene().lesson)
    note(ui, "A lesson adds text and marked questions, and opens in a simple view.");
  command_faces(ui,
                {{"write-lesson", ui.scene().lesson ? "Write the lesson…" : "Make this a lesson"}});
  if (!ui.scene().lesson) return;
  command_faces(ui, {{"simple-view", "Student's view"}});
  command_faces(ui, {{"set-homework", "Set as homework…"}});
}

}  // namespace carom
