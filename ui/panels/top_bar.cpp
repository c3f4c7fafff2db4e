#include <fmt/format.h>

#include "core/check/grading/assignment.hpp"
#include "core/io/platform.hpp"
#include "ui/dialogs/file_actions.hpp"
#include "ui/icons.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/commands.hpp"

namespace carom {
namespace {

template <class Contents>
void menu(std::string_view title, const Contents& contents, bool is_enabled = true) {
  if (!ImGui::BeginMenu(std::string(title).c_str(), is_enabled)) return;
  contents();
  ImGui::EndMenu();
}

void recent_menu(Ui& ui) {
  const std::vector<FilePath> recent = ui.preferences.recent_files;
  menu(
      "Open recent",
      [&] {
        for (const FilePath& path : recent) {
          const std::string face = printable(path.string(), 200);
          if (list_row(ui, face, false)) ui.files.open(path);
          ImGui::SameLine(0, 0);
          ImGui::Dummy({width_of(face) + ui.px(8), 0});
        }
      },
      !recent.empty());
}

void assignment_menu(Ui& ui) {
  menu("Open assignment", [&] {
    for (const std::string_view name : built_in_assignment_names())
      if (ImGui::MenuItem(
              (static_cast<char>(std::toupper(name[0])) + std::string(name.substr(1))).c_str()))
        ui.files.open_assignment(std::string(name));
  });
}

void file_menu(Ui& ui) {
  command_menu_items(ui, {"new", "open"});
  if (!is_in_browser()) recent_menu(ui);
  assignment_menu(ui);
  command_menu_items(
      ui, {"gallery", "recover", "", "save", "save-as", "save-start", "", "copy-link", "save-page",
           "set-homework", "make-assignment", "", "export", "compare"});
  if (!is_in_browser()) command_menu_items(ui, {"", "quit"});
}

void edit_menu(Ui& ui) {
  const auto suffix = [](const std::optional<std::string>& label) {
    return label ? " " + lower_case(*label) : "";
  };
  command_menu_item(ui, "undo", suffix(ui.bench.document().undo_label()));
  command_menu_item(ui, "redo", suffix(ui.bench.document().redo_label()));
  command_menu_items(ui, {"", "cut", "copy", "paste", "duplicate", "delete", "rename", "select-all",
                          "", "tool-move", "tool-rotate", "tool-velocity", "tool-link", "tool-pin",
                          "snap", "planar", "", "make-start", "preferences"});
}

/// In columns, since a handout may name more keys than the window has rows.
void lab_menu(Ui& ui) {
  constexpr std::size_t kMostRows = 20;
  const std::vector<Command>& commands = ui.bench.tab().lab->commands;
  const std::size_t columns = ui.is_phone ? 1 : 1 + commands.size() / (kMostRows + 1);
  const std::size_t rows = (commands.size() + columns - 1) / columns;
  if (!ImGui::BeginTable("Commands", static_cast<int>(columns), ImGuiTableFlags_BordersInnerV))
    return;
  for (std::size_t i = 0; i < commands.size(); ++i) {
    if (i % rows == 0) ImGui::TableNextColumn();
    command_menu_item(ui, commands[i].id);
  }
  ImGui::EndTable();
}

void menus(Ui& ui) {
  menu("File", [&] { file_menu(ui); });
  menu("Edit", [&] { edit_menu(ui); });
  menu("Add", [&] { add_items(ui); });
  menu("Run", [&] {
    command_menu_items(
        ui, {"pause", "step", "step-back", "next-impact", "previous-impact", "", "restart", "reset",
             "defaults", "", "slower", "faster", "step-per-frame"});
  });
  menu("Lab", [&] { lab_menu(ui); });
  menu("View", [&] {
    camera_items(ui);
    command_menu_items(
        ui, {"handout-look", "", "sidebar", "ledger", "plots", "explain", "clear-ghost", "",
             "write-lesson", "simple-view", "present", "enlarge", "shrink", "usual-size", "theme"});
  });
  menu("Help", [&] { command_menu_items(ui, {"help", "palette", "about"}); });
}

const Command& command_showing(const Ui& ui, const Tab& tab) {
  return ui.bench.command(fmt::format("lab-{}", tab.lab->about.name));
}

void lab_tab(Ui& ui, const Tab& tab, float width) {
  const Command& command = command_showing(ui, tab);
  const bool is_pressed =
      page_tab(ui, command.label, {width, top_bar_height(ui)}, &tab == &ui.bench.tab());
  if (tab.document && tab.document->has_unsaved_edits())
    ImGui::GetWindowDrawList()->AddCircleFilled({ImGui::GetItemRectMax().x - ui.px(5), ui.px(10)},
                                                ui.px(3), ui.palette.warning);
  tooltip(ui, fmt::format("{}  ({})", command.label, keys_text(command)), command.help);
  if (is_pressed) ui.bench.run(command);
}

/// In the middle of the window if they can be, and as a menu where there is no room for tabs.
void lab_tabs(Ui& ui, float right) {
  const std::vector<Tab>& tabs = ui.bench.tabs();
  float words = 0;
  for (const Tab& tab : tabs) words += width_of(tab.lab->about.label);
  const auto count = static_cast<float>(tabs.size());
  const float left = ImGui::GetCursorPosX();
  const float gap = std::floor(std::min(ui.px(28), (right - left - words) / count));
  if (gap < ui.px(11))
    return menu(fmt::format("{}  {}###Labs", ui.bench.tab().lab->about.label, icons::kOpen), [&] {
      for (const Tab& tab : tabs) command_menu_item(ui, command_showing(ui, tab).id);
    });
  const float total = words + count * gap;
  float x = std::round(std::clamp((ImGui::GetWindowWidth() - total) / 2, left, right - total));
  for (const Tab& tab : tabs) {
    const float width = std::round(width_of(tab.lab->about.label) + gap);
    ImGui::SetCursorScreenPos({std::exchange(x, x + width), 0});
    lab_tab(ui, tab, width);
  }
}

/// Returns where they begin.
float corner_buttons(Ui& ui) {
  const ImVec2 cursor = ImGui::GetCursorScreenPos();
  const bool is_wide = ImGui::GetWindowWidth() > ui.px(1100);
  float x = ImGui::GetWindowWidth() - ui.px(4);
  const auto make_room = [&](float points) {
    ImGui::SetCursorScreenPos({x -= ui.px(points + 2), ui.px(5)});
    return ui.px(points);
  };
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ui.px(4)});
  ImGui::PushStyleColor(ImGuiCol_Button, 0);
  const Command& sidebar = ui.bench.command("sidebar");
  if (button(ui, is_wide ? fmt::format("{}  Sidebar", icons::kSidebar) : "Sidebar", sidebar.label,
             make_room(is_wide ? 88 : 62)))
    ui.bench.run(sidebar);
  tooltip(ui, fmt::format("{}  ({})", sidebar.label, keys_text(sidebar)), sidebar.help);
  if (!ui.is_phone) command_button(ui, "gallery", make_room(68), "Lessons");
  if (is_wide) {
    command_button(ui, "present", make_room(66), "Present");
    command_button(ui, "palette", make_room(84), fmt::format("{}  Search", icons::kSearch));
    for (const auto& [id, icon] : {std::pair("redo", icons::kRedo), {"undo", icons::kUndo}}) {
      make_room(28);
      command_icon(ui, id, icon);
    }
  }
  ImGui::PopStyleColor();
  ImGui::PopStyleVar();
  ImGui::SetCursorScreenPos(cursor);
  return x;
}

}  // namespace

std::string name_of(const Document& document) {
  return document.file() ? printable(document.file()->filename().string()) : "untitled";
}

float top_bar_height(const Ui& ui) {
  return ImGui::GetTextLineHeight() + 2 * ui.px(9);
}

void top_bar(Ui& ui) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ui.px(12), ui.px(7)});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {ui.px(7), ui.px(9)});
  const bool is_shown = ImGui::BeginMainMenuBar();
  ImGui::PopStyleVar();
  if (is_shown) {
    border(ui, Side::Bottom);
    ui.is_phone ? menu("Menu", [&] { menus(ui); }) : menus(ui);
    const ImVec2 after_menus = ImGui::GetCursorScreenPos();
    ImGui::BeginGroup();  // which keeps the buttons off the menus' baseline
    const float right = corner_buttons(ui);
    ImGui::EndGroup();
    ImGui::SetCursorScreenPos(after_menus);
    lab_tabs(ui, right);
    ImGui::EndMainMenuBar();
  }
  ImGui::PopStyleVar();
}

}  // namespace carom
