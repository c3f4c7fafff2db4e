#include "ui/panels/lesson.hpp"

#include <fmt/format.h>

#include "ui/icons.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/commands.hpp"
#include "ui/widgets/form.hpp"
#include "ui/widgets/sliders.hpp"

namespace carom {
namespace {

void show_question(const Ui& ui, const Question& question, std::size_t number) {
  ImGui::PushID(static_cast<int>(number));
  text(fmt::format("{}", number), ui.palette.accent);
  ImGui::SameLine(ui.px(36));
  ImGui::BeginGroup();
  paragraph(question.text, ui.palette.text);
  ImGuiStorage& memory = *ImGui::GetStateStorage();
  const ImGuiID key = ImGui::GetID(question.text.c_str());
  if (memory.GetBool(key)) note(ui, question.answer);
  ImGui::PushFont(ui.fonts.small);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ui.px(2)});
  if (!question.answer.empty() &&
      button(ui, memory.GetBool(key) ? "Hide the answer" : "Show the answer",
             fmt::format("Answer {}", number)))
    memory.SetBool(key, !memory.GetBool(key));
  ImGui::PopStyleVar();
  ImGui::PopFont();
  ImGui::EndGroup();
  ImGui::Dummy({0, ui.px(3)});
  ImGui::PopID();
}

void instrument_buttons(Ui& ui) {
  command_faces(
      ui,
      {{"place-ruler", "Ruler"}, {"place-protractor", "Protractor"}, {"stopwatch", "Stopwatch"}});
  command_faces(ui, {{"normal-modes", "Normal modes"}});
}

void start_lesson(Ui& ui) {
  note(ui, "A lesson adds text and questions, and opens in a simple view.");
  if (!button(ui, "Make this a lesson", "Make this a lesson", ImGui::GetContentRegionAvail().x))
    return;
  ui.bench.tab().is_simple = false;
  ui.submit({"Make lesson", {Edit::set("/lesson", std::optional(Lesson()))}});
}

}  // namespace

void lesson_bar(Ui& ui, const Area& area) {
  begin_area("Lesson bar", area, ui.palette.chrome, {ui.px(8), ui.px(5)});
  border(ui, Side::Bottom);
  command_button(ui, "gallery", ui.px(100), fmt::format("{}  Lessons", icons::kGallery));
  if (const std::string& topic = ui.scene().lesson->topic;
      !topic.empty() && area.size.x > ui.px(700)) {
    ImGui::SameLine(0, ui.px(14));
    text(printable(topic), ui.palette.dim);
  }
  ImGui::SameLine(0, ui.px(14));
  bold_text(ui, printable(ui.scene().title, 120));
  const float width = ui.px(ui.is_phone ? 96 : 150);
  ImGui::SameLine(static_cast<float>(area.size.x) - width - ui.px(8));
  if (button(ui, ui.is_phone ? "Workbench" : "Open the workbench", "Open the workbench", width))
    ui.bench.run(ui.bench.command("simple-view"));
  tooltip(ui, "Open the workbench", "Show every tool, to take this scene apart or to change it.");
  ImGui::End();
}

void lesson_panel(Ui& ui, const Area& area) {
  const Lesson lesson = *ui.scene().lesson;
  begin_area("Lesson panel", area, ui.palette.panel, {ui.px(16), ui.px(14)}, 0);
  border(ui, Side::Left);
  for (const std::string& words : {ui.scene().description, lesson.text}) {
    if (words.empty()) continue;
    paragraph(words, ui.palette.text);
    ImGui::Dummy({0, ui.px(2)});
  }
  parameter_sliders(ui);
  if (!lesson.questions.empty() && section(ui, "Questions"))
    for (std::size_t i = 0; i < lesson.questions.size(); ++i)
      show_question(ui, lesson.questions[i], i + 1);
  if (section(ui, "Instruments", false)) instrument_buttons(ui);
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
  if (!ui.scene().lesson) return start_lesson(ui);
  command_button(ui, "simple-view", ImGui::GetContentRegionAvail().x, "Student's view");
  for (const char* pointer : {"/title", "/description"}) field(ui, pointer);
  fields_of(ui, "/lesson");
}

}  // namespace carom
