#include <fmt/format.h>

#include "core/base/key.hpp"
#include "core/sim/analysis/observable.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/basic.hpp"

namespace carom {
namespace {

constexpr float kBannerWidth = 400;  // points

void centred(const std::string& words, ImU32 color) {
  ImGui::SetCursorPosX(
      std::max(ImGui::GetCursorPosX(), (ImGui::GetWindowWidth() - width_of(words)) / 2));
  paragraph(words, color);
}

void begin_banner(const Ui& ui, const Area& view, const std::string& title,
                  const std::string& words) {
  ImGui::SetNextWindowSize({std::min(ui.px(kBannerWidth), static_cast<float>(view.size.x)), 0});
  begin_card(ui, "Banner",
             view.corner + view.size * Vec2(0.5, ui.bench.shows_title() ? 0.45 : 0.25),
             {0.5F, 0.5F}, {ui.px(26), ui.px(16)});
  ImGui::PushFont(ui.fonts.title);
  centred(printable(title), ui.palette.text);
  ImGui::PopFont();
  if (!words.empty()) centred(printable(words, 600), ui.palette.dim);
}

void key_line(const Ui& ui, const std::string& key, const std::string& label) {
  ImGui::PushFont(ui.fonts.bold);
  ImGui::SetCursorPosX(ImGui::GetWindowWidth() / 2 - ui.px(24) - width_of(key));
  text(key, ui.palette.accent);
  ImGui::PopFont();
  ImGui::SameLine(ImGui::GetWindowWidth() / 2 - ui.px(8));
  text(printable(label), ui.palette.text);
}

void title_card(Ui& ui, const Area& view) {
  begin_banner(ui, view, ui.scene().title, ui.scene().description);
  ImGui::Dummy({0, ui.px(4)});
  for (const Control& control : ui.scene().controls)
    if (!control.label.empty()) key_line(ui, control.key, control.label);
  for (const Command& command : ui.bench.tab().lab->commands)
    if (ui.scene().controls.size() + ui.bench.tab().lab->commands.size() <= 10 &&
        !command.keys.empty() && !ui.bench.has_control(command.keys[0]))
      key_line(ui, key_name(command.keys[0]), command.label);
  ImGui::Dummy({0, ui.px(4)});
  if (button(ui, "Play", "Play", ImGui::GetContentRegionAvail().x, true)) ui.bench.start();
  ImGui::End();
}

void banner_card(const Ui& ui, const Area& view) {
  const Banner* banner = banner_of(ui.bench.document().frame());
  if (banner == nullptr) return;
  begin_banner(ui, view, banner->title, banner->text);
  ImGui::End();
}

/// Each holds its key for as long as it is pressed.
void control_buttons(Ui& ui, const Area& view) {
  const SharedList<Control> controls = ui.scene().controls;
  begin_card(ui, "Controls", view.corner + Vec2(view.size.x / 2, view.size.y - ui.px(6)), {0.5F, 1},
             {ui.px(4), ui.px(4)});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {ui.px(10), ui.px(8)});
  const float margin = ui.px(ui.is_phone ? 8 : 12);
  for (const Control& control : controls) {
    if (control.label.empty()) continue;
    button(ui, "", control.key + " control", width_of(printable(control.label)) + 2 * margin,
           control.is_held);
    draw_text({ImGui::GetItemRectMin().x + margin, ImGui::GetItemRectMin().y + ui.px(8)},
              control.is_held ? ui.palette.on_accent : ui.palette.text, printable(control.label));
    if (ImGui::IsItemActivated() || ImGui::IsItemDeactivated())
      ui.bench.hold(*parse_key(control.key), ImGui::IsItemActive());
    ui.control_buttons.emplace_back(
        Area{imgui::vec(ImGui::GetItemRectMin()), imgui::vec(ImGui::GetItemRectSize())},
        *parse_key(control.key));
    ImGui::SameLine(0, ui.px(4));
  }
  ImGui::PopStyleVar();
  ImGui::End();
}

}  // namespace

void game_overlay(Ui& ui, const Area& view) {
  if (ui.bench.shows_title() && ui.selection().empty() && ui.layout().page != SidebarPage::Objects)
    return title_card(ui, view);
  banner_card(ui, view);
  if (!ui.scene().controls.empty()) control_buttons(ui, view);
}

}  // namespace carom
