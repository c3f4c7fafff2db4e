#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/io/scene_files.hpp"
#include "core/view/mobile_graph.hpp"
#include "ui/icons.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/commands.hpp"

namespace carom {
namespace {

void items(Ui& ui, std::initializer_list<std::string_view> ids) {
  for (const std::string_view id : ids) id.empty() ? ImGui::Separator() : command_menu_item(ui, id);
}

template <class Contents>
void menu(std::string_view title, const Contents& contents, bool is_enabled = true) {
  if (!ImGui::BeginMenu(std::string(title).c_str(), is_enabled)) return;
  contents();
  ImGui::EndMenu();
}

void file_menu(Ui& ui, const std::function<void(const FilePath&)>& open_file) {
  items(ui, {"new", "open"});
  const std::vector<FilePath> recent = ui.preferences.recent_files;
  menu(
      "Open recent",
      [&] {
        for (const FilePath& path : recent) {
          const std::string face = printable(path.string(), 200);
          if (list_row(ui, face, false)) open_file(path);
          ImGui::SameLine(0, 0);
          ImGui::Dummy({width_of(face) + ui.px(8), 0});
        }
      },
      !recent.empty());
  items(ui, {"gallery", "", "save", "save-as", "save-start", "", "export", "compare", "", "quit"});
}

void edit_menu(Ui& ui) {
  const auto suffix = [](const std::optional<std::string>& label) {
    return label ? " " + lower_case(*label) : "";
  };
  command_menu_item(ui, "undo", suffix(ui.bench.document().undo_label()));
  command_menu_item(ui, "redo", suffix(ui.bench.document().redo_label()));
  items(ui, {"", "cut", "copy", "paste", "duplicate", "delete", "select-all", "", "tool-move",
             "tool-rotate", "tool-velocity", "tool-link", "snap", "", "make-start", "preferences"});
}

void view_menu(Ui& ui, Layout& layout) {
  items(ui, {"camera-home", "camera-frame", "camera-selection", "camera-follow", "", "view-front",
             "view-side", "view-top", "orthographic", "handout-look", ""});
  ImGui::MenuItem("Lab panel", nullptr, &layout.shows_lab);
  ImGui::MenuItem("Outliner and inspector", nullptr, &layout.shows_inspector);
  ImGui::MenuItem("Energy ledger", nullptr, &layout.shows_ledger);
  items(ui, {"plots", "explain", "", "present", "enlarge", "shrink", "usual-size", "theme"});
}

void lab_tab(Ui& ui, const Tab& tab, float height) {
  const Choice& about = tab.lab->about;
  const Command& command = ui.bench.command(fmt::format("lab-{}", about.name));
  const bool is_current = &tab == &ui.bench.tab();
  ImGui::PushFont(ui.fonts.bold);
  const ImVec2 size(width_of(about.label) + ui.px(32), height);
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const bool is_pressed = ImGui::InvisibleButton(command.label.c_str(), size);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  if (is_current || ImGui::IsItemHovered())
    canvas.AddRectFilled(at, ImGui::GetItemRectMax(), ui.palette.panel, ui.px(6),
                         ImDrawFlags_RoundCornersTop);
  if (is_current)
    canvas.AddRectFilled({at.x, at.y + size.y - ui.px(2)}, ImGui::GetItemRectMax(),
                         ui.palette.accent);
  draw_text({at.x + ui.px(16), at.y + std::round((height - ImGui::GetTextLineHeight()) / 2)},
            is_current ? ui.palette.text : ui.palette.dim, about.label);
  if (tab.document && tab.document->has_unsaved_edits())
    canvas.AddCircleFilled({at.x + size.x - ui.px(8), at.y + height / 2}, ui.px(3),
                           ui.palette.warning);
  ImGui::PopFont();
  tooltip(ui, fmt::format("{}  ({})", command.label, keys_text(command)), command.help);
  if (is_pressed) ui.bench.run(command);
  ImGui::SameLine(0, 0);
}

void panel_switch(const Ui& ui, const char* icon, std::string_view label, bool& is_shown) {
  ImGui::SameLine();
  if (icon_button(ui, icon, label, is_shown ? "Fold this panel away." : "Show this panel.",
                  is_shown))
    is_shown = !is_shown;
}

void window_tools(Ui& ui, Layout& layout) {
  ImGui::PushStyleColor(ImGuiCol_Button, 0);
  command_icon(ui, "undo", icons::kUndo);
  ImGui::SameLine();
  command_icon(ui, "redo", icons::kRedo);
  panel_switch(ui, icons::kLeftPanel, "Lab panel", layout.shows_lab);
  ImGui::BeginDisabled(is_mobile_alone(ui.scene()));
  panel_switch(ui, icons::kLedger, "Energy ledger", layout.shows_ledger);
  panel_switch(ui, icons::kPlots, "Plots", layout.shows_plots);
  ImGui::EndDisabled();
  panel_switch(ui, icons::kExplain, "Explain", layout.shows_events);
  panel_switch(ui, icons::kRightPanel, "Outliner and inspector", layout.shows_inspector);
  ImGui::SameLine();
  command_icon(ui, "help", icons::kHelp);
  ImGui::PopStyleColor();
}

/// Puts the next item at the right end of the line, unless it would run into what is there.
bool align_right(const Ui& ui, float width) {
  ImGui::SameLine();
  const float x = ImGui::GetWindowWidth() - width - ui.px(12);
  if (x < ImGui::GetCursorPosX()) return false;
  ImGui::SetCursorPosX(x);
  return true;
}

}  // namespace

std::string name_of(const Document& document) {
  return document.file() ? printable(document.file()->filename().string()) : "untitled";
}

void menu_bar(Ui& ui, Layout& layout, const std::function<void(const FilePath&)>& open_file) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ui.px(12), ui.px(7)});
  if (ImGui::BeginMainMenuBar()) {
    menu("File", [&] { file_menu(ui, open_file); });
    menu("Edit", [&] { edit_menu(ui); });
    menu("Add", [&] { add_items(ui); });
    menu("Run", [&] {
      items(ui, {"pause", "step", "step-back", "next-impact", "previous-impact", "", "restart",
                 "reset", "", "slower", "faster", "step-per-frame"});
    });
    menu("Lab", [&] {
      for (const Command& command : ui.bench.tab().lab->commands) command_menu_item(ui, command.id);
    });
    menu("View", [&] { view_menu(ui, layout); });
    menu("Help", [&] { items(ui, {"help", "palette", "about"}); });
    const Document& document = ui.bench.document();
    const std::string name =
        name_of(document) + (document.has_unsaved_edits() ? "  •  unsaved" : "");
    if (align_right(ui, width_of(name))) text(name, ui.palette.dim);
    ImGui::EndMainMenuBar();
  }
  ImGui::PopStyleVar();
}

void tab_bar(Ui& ui, Layout& layout, const Area& area) {
  begin_area("Tabs", area, ui.palette.chrome, {ui.px(8), 0});
  const auto height = std::max(1.0F, static_cast<float>(area.size.y));
  for (const Tab& tab : ui.bench.tabs()) lab_tab(ui, tab, height);
  ImGui::Dummy({0, 0});
  if (align_right(ui, 8 * (ImGui::GetFrameHeight() + ui.px(9)))) {
    const float x = ImGui::GetCursorPosX();
    ImGui::Dummy({0, 0});  // ends the tabs' line, whose top newer versions would go back to
    ImGui::SetCursorPos({x, std::round((height - ImGui::GetFrameHeight()) / 2)});
    ImGui::BeginGroup();
    window_tools(ui, layout);
    ImGui::EndGroup();
  }
  ImGui::End();
}

void status_bar(const Ui& ui, const KeyEcho& echo, const Area& area) {
  constexpr double kEchoSeconds = 2.5;
  const Frame& frame = ui.bench.document().frame();
  begin_area("Status", area, ui.palette.chrome, {ui.px(12), ui.px(5)});
  text(is_mobile_alone(frame.scene) ? "scene graph:"
                                    : fmt::format("{} solver:", name_of(frame.solver)),
       ui.palette.text);
  ImGui::SameLine();
  if (frame.fault)
    text("cannot go on; edit the scene or restart", ui.palette.error);
  else if (frame.crowded > 0)
    text(fmt::format("merging the impacts of {}", counted(frame.crowded, "crowded object")),
         ui.palette.warning);
  else
    text(is_mobile_alone(frame.scene) ? counted(plate_count(frame.scene.mobile->depth), "plate")
                                      : std::string(frame.reason),
         ui.palette.dim);
  if (const Lab& lab = *ui.bench.tab().lab; lab.modes) {
    ImGui::SameLine(0, ui.px(28));
    text(lab.modes(ui.bench), ui.palette.text);
  }
  if (ImGui::GetTime() - echo.time < kEchoSeconds) {
    if (!align_right(ui, width_of(echo.text))) ImGui::SameLine();
    text(echo.text, ui.palette.accent);
  } else if (const std::string hint = "F1 lists the keys"; align_right(ui, width_of(hint))) {
    text(hint, ui.palette.dim);
  }
  ImGui::End();
}

}  // namespace carom
