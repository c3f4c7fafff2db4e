#include <fmt/format.h>

#include "core/check/grading/marks.hpp"
#include "core/workbench/assignments.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/dialogs/file_actions.hpp"
#include "ui/icons.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/basic.hpp"

namespace carom {
namespace {

void save_start_text(Ui& ui) {
  const OpenPart open = *ui.bench.document().part();
  try {
    const StartFile start =
        start_file_of(ui.bench.document().draft().opening, open.assignment->parts[open.index]);
    ui.dialogs.choose_file({"Save this part's start",
                            true,
                            {extension_of(start.name)},
                            start.name,
                            [&ui, start](const FilePath& path) {
                              ui.bench.attempt([&] {
                                write_file(path, start.text);
                                ui.bench.inform("Saved " + printable(path.filename().string()));
                              });
                            }});
  } catch (const Error& error) {
    ui.dialogs.open(question("The start was not saved", error.what(), {{"Close"}}));
  }
}

void reseed(Ui& ui, std::int64_t seed) {
  const OpenPart open = *ui.bench.document().part();
  Assignment assignment = *open.assignment;
  if (std::exchange(assignment.seed, seed) != seed)
    ui.files.open_part(std::make_shared<const Assignment>(std::move(assignment)), open.index);
}

Dialog task_dialog(const Assignment& assignment) {
  constexpr std::size_t kLongestText = 2000;
  return {assignment.title.empty() ? "Assignment" : printable(assignment.title), 560,
          [assignment, seed = assignment.seed](Ui& ui) mutable {
            paragraph(printable(assignment.description, kLongestText), ui.palette.text);
            for (const AssignmentPart& part : assignment.parts) {
              ImGui::Spacing();
              bold_text(ui, printable(part.name));
              ImGui::SameLine();
              text(fmt::format("{} {}points", points_text(part.points), part.extra ? "extra " : ""),
                   ui.palette.dim);
              note(ui, printable(part.task, kLongestText));
            }
            ImGui::Spacing();
            ImGui::SetNextItemWidth(std::min(ui.px(140), row_label(ui, "Seed")));
            ImGui::InputScalar("##Seed", ImGuiDataType_S64, &seed);
            tooltip(ui, "Seed",
                    "Every start is drawn from it. A report says which one it was marked with.");
            if (!dialog_buttons(ui, {"Done"})) return false;
            reseed(ui, seed);
            return true;
          }};
}

void part_chooser(Ui& ui, const std::shared_ptr<const Assignment>& assignment) {
  std::vector<std::string> labels;
  std::vector<Choice> choices;
  for (const AssignmentPart& part : assignment->parts)
    labels.push_back(fmt::format("{}. {}", labels.size() + 1, printable(part.name)));
  for (std::size_t i = 0; i < labels.size(); ++i)
    choices.push_back({labels[i], labels[i], assignment->parts[i].task});
  if (std::size_t chosen = ui.bench.document().part()->index;
      drop_down(ui, "Part", choices, chosen, ui.px(170)))
    ui.files.open_part(assignment, chosen);
}

std::string prompt_for(const AssignmentPart& part) {
  if (part.output == PartOutput::Picture) return "carom grade judges this picture.";
  return fmt::format("Drop your program's {} here.", file_name_of(part.output));
}

}  // namespace

void assignment_bar(Ui& ui, const Area& area) {
  const auto [assignment, index, physics] = *ui.bench.document().part();
  begin_area("Assignment", area, ui.palette.panel, {ui.px(10), ui.px(6)});
  const bool is_closed =
      icon_button(ui, icons::kClose, "Close assignment", "Keep only this scene.");
  ImGui::SameLine();
  part_chooser(ui, assignment);
  ImGui::SameLine();
  if (button(ui, "Task", "Task")) ui.dialogs.open(task_dialog(*assignment));
  tooltip(ui, "Task", "Every part, its points, and the seed.");
  if (!ui.is_phone) ImGui::SameLine();
  if (button(ui, "Save start…", "Save start"))
    ui.bench.restore_part([&ui] { save_start_text(ui); });
  tooltip(ui, "Save start", "The START file that your program reads for this part.");
  ImGui::SameLine();
  if (button(ui, "Check…", "Check a file")) choose_trajectory(ui);
  tooltip(ui, "Check a file", "Judge what your program wrote for it.");
  ImGui::SameLine();
  if (const std::string prompt = prompt_for(assignment->parts[index]);
      width_of(prompt) < ImGui::GetContentRegionAvail().x)
    text(prompt, ui.palette.dim);
  ImGui::End();
  if (is_closed) ui.bench.document().set_part(nullptr, 0);
}

}  // namespace carom
