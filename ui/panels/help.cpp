#include "core/io/platform.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/commands.hpp"

namespace carom {
namespace {

struct Entry {
  std::string keys;
  std::string meaning;
};

std::vector<Entry> entries_of(const std::vector<Command>& commands, std::string Command::*words) {
  std::vector<Entry> entries;
  for (const Command& command : commands)
    if (!command.keys.empty()) entries.push_back({keys_text(command), command.*words});
  return entries;
}

void table(const Ui& ui, std::string_view title, const std::vector<Entry>& entries) {
  bold_text(ui, title);
  if (!ImGui::BeginTable(std::string(title).c_str(), 2, ImGuiTableFlags_BordersInnerH)) return;
  ImGui::TableSetupColumn("keys", ImGuiTableColumnFlags_WidthFixed);
  for (const Entry& entry : entries) {
    ImGui::TableNextColumn();
    text(entry.keys, ui.palette.accent);
    ImGui::TableNextColumn();
    ImGui::PushTextWrapPos(0);
    text(entry.meaning, ui.palette.text);
    ImGui::PopTextWrapPos();
  }
  ImGui::EndTable();
  ImGui::Spacing();
}

}  // namespace

void help_page(const Ui& ui) {
  const Lab& lab = *ui.bench.tab().lab;
  if (!ImGui::BeginTable("columns", 2, ImGuiTableFlags_SizingStretchProp)) return;
  ImGui::TableSetupColumn("lab", ImGuiTableColumnFlags_WidthStretch, 3);
  ImGui::TableSetupColumn("common", ImGuiTableColumnFlags_WidthStretch, 2);
  ImGui::TableNextColumn();
  if (const std::vector<Entry> own = entries_of(lab.commands, &Command::help); !own.empty())
    table(ui, std::string(lab.about.label) + " lab", own);
  table(ui, "Mouse",
        {{"Click", "Select an object, a plane, a joint, a link or a force."},
         {"Right-click", "Rename, copy, delete or frame it."},
         {"Ctrl-click, Ctrl-drag", "Select several."},
         {"Drag", "Orbit; or carry the object, handle or lamp under the mouse."},
         {"Right-drag or Shift-drag", "Pan."},
         {"Wheel", "Zoom."},
         {"Drop a file", "Open a scene, compare a trajectory, or put a picture on a plate."}});
  if (is_in_browser())
    table(ui, "Touch",
          {{"Tap, drag", "As with the mouse."},
           {"Hold, then lift", "As a right-click."},
           {"Two fingers", "Pan and zoom."}});
  ImGui::TableNextColumn();
  table(ui, "Every lab", entries_of(ui.bench.common_commands(), &Command::label));
  ImGui::EndTable();
}

}  // namespace carom
