#include "ui/widgets/areas.hpp"

namespace carom {

void begin_area(const char* name, const Area& area, ImU32 background, const ImVec2& padding,
                ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(imgui::vec(area.corner));
  ImGui::SetNextWindowSize(imgui::vec(max(area.size, 1.0)));
  ImGui::PushStyleColor(ImGuiCol_WindowBg, background);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
  ImGui::Begin(name, nullptr,
               flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoSavedSettings |
                   ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
}

void begin_card(const Ui& ui, const char* name, const Vec2& at, const ImVec2& pivot,
                const ImVec2& padding) {
  ImGui::SetNextWindowPos(imgui::vec(at), 0, pivot);
  ImGui::SetNextWindowBgAlpha(0.92F);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, ui.px(6));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize |
                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleVar(2);
}

float end_card(const Ui& ui) {
  const float height = ImGui::GetWindowHeight();
  ImGui::End();
  return height + ui.px(6);
}

void border(const Ui& ui, Side side) {
  Area window{imgui::vec(ImGui::GetWindowPos()), imgui::vec(ImGui::GetWindowSize())};
  const Area line = cut(window, side, ui.px(1));
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.PushClipRectFullScreen();
  canvas.AddRectFilled(imgui::vec(line.corner), imgui::vec(line.corner + line.size),
                       ui.palette.border);
  canvas.PopClipRect();
}

void splitter(const Ui& ui, const char* name, Area& panel, Side side, float& points,
              const Range& limits) {
  const bool is_upright = side == Side::Left || side == Side::Right;
  const Area strip = cut(panel, side, ui.px(5));
  begin_area(name, strip, ui.palette.panel, {0, 0}, kNoScrolling | ImGuiWindowFlags_NoNavInputs);
  ImGui::InvisibleButton(name, imgui::vec(max(strip.size, 1.0)));
  const bool is_hot = ImGui::IsItemHovered() || ImGui::IsItemActive();
  if (is_hot)
    ImGui::SetMouseCursor(is_upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
  Area rest = strip;
  const Area line = cut(rest, side, ui.px(is_hot ? 2 : 1));
  ImGui::GetWindowDrawList()->AddRectFilled(imgui::vec(line.corner),
                                            imgui::vec(line.corner + line.size),
                                            is_hot ? ui.palette.accent : ui.palette.border);
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(0, 1)) {
    const Vec2 mouse = imgui::vec(ImGui::GetMousePos()) - panel.corner;
    const int axis = is_upright ? 0 : 1;
    const double reach =
        side == Side::Left || side == Side::Top ? panel.size[axis] - mouse[axis] : mouse[axis];
    points = static_cast<float>(std::clamp(reach / ui.scale + 2, limits.min, limits.max));
  }
  ImGui::End();
}

void focus_frame(const Ui& ui, const Area& area, bool has_focus) {
  const double inset = has_focus ? ui.px(1) : 0;
  ImGui::GetWindowDrawList()->AddRect(
      imgui::vec(area.corner + inset), imgui::vec(area.corner + area.size - inset),
      has_focus ? ui.palette.accent : ui.palette.border, 0, 0, has_focus ? ui.px(2) : 1);
}

void popup(Ui& ui, const char* name, void (*contents)(Ui&)) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui.px(12), ui.px(10)});
  ImGui::PushStyleColor(ImGuiCol_Button, ui.palette.field);
  if (ImGui::BeginPopup(name)) {
    contents(ui);
    ImGui::EndPopup();
  }
  ImGui::PopStyleColor();
  ImGui::PopStyleVar();
}

}  // namespace carom
