#include "ui/keyboard_focus.hpp"

#include <imgui_internal.h>

namespace carom {
namespace {

/// The windows that have widgets, in the order in which they are read.
std::vector<ImGuiWindow*> panels_with_widgets() {
  constexpr ImGuiWindowFlags kOthers = ImGuiWindowFlags_ChildWindow | ImGuiWindowFlags_Popup |
                                       ImGuiWindowFlags_Tooltip | ImGuiWindowFlags_NoNavInputs;
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  std::vector<ImGuiWindow*> panels;
  for (ImGuiWindow* window : context.Windows)
    if (window->LastFrameActive == context.FrameCount && (window->Flags & kOthers) == 0 &&
        !window->IsFallbackWindow && window->DC.NavLayersActiveMaskNext != 0)
      panels.push_back(window);
  std::ranges::sort(panels, {}, [](const ImGuiWindow* window) {
    return std::pair(window->Pos.y, window->Pos.x);
  });
  return panels;
}

void draw_focus_ring(const Ui& ui) {
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  ImGuiWindow* window = context.NavWindow;
  if (window == nullptr || context.NavId == 0 || !context.NavIdIsAlive) return;
  ImRect box = ImGui::WindowRectRelToAbs(window, window->NavRectRel[context.NavLayer]);
  box.Expand(ui.px(2));
  box.ClipWithFull(window->OuterRectClipped);
  box.Expand(-ui.px(1));
  ImGui::GetForegroundDrawList()->AddRect(box.Min, box.Max, ui.palette.text, ui.px(5), 0, ui.px(2));
}

}  // namespace

void KeyboardFocus::turn(Ui& ui, bool is_on) {
  if (std::exchange(ui.is_navigating, is_on) == is_on) return;
  began_in_popup_ = is_popup_open();
  wanted_tab_.reset();
  ImGuiConfigFlags& flags = ImGui::GetIO().ConfigFlags;
  flags = is_on ? flags | ImGuiConfigFlags_NavEnableKeyboard
                : flags & ~ImGuiConfigFlags_NavEnableKeyboard;
  imgui::show_focus(is_on);
}

/// Past the last panel, or before the first, the keys are the lab's again.
void KeyboardFocus::enter_panel(Ui& ui, int direction, bool at_its_end) {
  ImGuiContext& context = *ImGui::GetCurrentContext();
  const std::vector<ImGuiWindow*> panels = panels_with_widgets();
  const auto current = std::ranges::find(panels, ui.is_navigating && context.NavWindow != nullptr
                                                     ? context.NavWindow->RootWindow
                                                     : nullptr);
  const std::ptrdiff_t next = current != panels.end() ? current - panels.begin() + direction
                              : direction > 0         ? 0
                                                      : std::ssize(panels) - 1;
  ImGui::ClearActiveID();
  turn(ui, next >= 0 && next < std::ssize(panels));
  if (!ui.is_navigating) return;
  ImGui::FocusWindow(panels[next]);
  context.NavId = 0;
  context.NavLayer =
      (panels[next]->DC.NavLayersActiveMaskNext & 1) != 0 ? ImGuiNavLayer_Main : ImGuiNavLayer_Menu;
  wanted_tab_ = at_its_end ? -1 : 0;
}

void KeyboardFocus::go_to_panel(Ui& ui, int direction) {
  if (is_popup_open()) ImGui::ClosePopupToLevel(0, true);
  enter_panel(ui, direction, false);
}

InputQueue::Route KeyboardFocus::route(Ui& ui, Key key) {
  using Route = InputQueue::Route;
  const bool is_typing = !ui.fields.typing.empty() || ImGui::GetIO().WantTextInput;
  if (key.ctrl) return Route::Usual;
  if (key.code == keys::kTab) {
    const int direction = key.shift ? -1 : 1;
    if (ui.is_navigating || is_popup_open()) {
      const bool was_on = ui.is_navigating;
      turn(ui, true);
      wanted_tab_ = (was_on || is_typing) && ImGui::GetCurrentContext()->NavId != 0 ? direction : 0;
      return Route::Taken;
    }
    if (is_typing || ui.bench.command_for(key) != nullptr || ui.bench.has_control(key))
      return Route::Usual;
    enter_panel(ui, direction, key.shift);
    return Route::Taken;
  }
  if (!ui.is_navigating || is_typing) return Route::Usual;
  if (key.code == keys::kEsc && !is_popup_open()) {
    turn(ui, false);
    return Route::Taken;
  }
  if (key.code == keys::kEnter || key.code == keys::kSpace) return Route::Press;
  const bool moves = (key.code >= keys::kLeft && key.code <= keys::kDown) ||
                     key.code == keys::kHome || key.code == keys::kEnd;
  return moves ? Route::Widget : Route::Usual;
}

void KeyboardFocus::begin_frame(Ui& ui) {
  if (ImGui::IsAnyMouseDown() || (began_in_popup_ && !is_popup_open())) turn(ui, false);
  has_pushed_ = ui.is_navigating;
  tab_ = std::exchange(wanted_tab_, std::nullopt);
  if (!ui.is_navigating) return;
  imgui::show_focus(true);
  imgui::push_tab_stops();
  if (tab_ && ImGui::GetCurrentContext()->NavWindow != nullptr) imgui::request_tab(*tab_);
}

// A request that is still open has passed the panel's last widget or its first, unless it was for
// one of those.
void KeyboardFocus::end_frame(Ui& ui) {
  if (!has_pushed_) return;
  ImGui::PopItemFlag();
  ImGuiContext& context = *ImGui::GetCurrentContext();
  const bool has_found_an_end =
      tab_ == 0 ? context.NavTabbingResultFirst.ID != 0
                : tab_ < 0 && context.NavId == 0 && context.NavMoveResultLocal.ID != 0;
  const bool has_run_off = tab_ && context.NavMoveScoringItems && !has_found_an_end;
  if (has_run_off && !is_popup_open()) {
    ImGui::NavMoveRequestCancel();
    enter_panel(ui, *tab_ < 0 ? -1 : 1, *tab_ < 0);
  }
  ui.is_working = ui.is_working || tab_ || wanted_tab_;
  if (ui.is_navigating) draw_focus_ring(ui);
}

int arrow_steps(const Ui& ui) {
  if (!ui.is_navigating || !ImGui::IsItemFocused()) return 0;
  const int steps =
      (ui.input.was_tapped(keys::kRight) ? 1 : 0) - (ui.input.was_tapped(keys::kLeft) ? 1 : 0);
  if (steps != 0) ImGui::NavMoveRequestCancel();
  return ImGui::GetIO().KeyShift ? 10 * steps : steps;
}

}  // namespace carom
