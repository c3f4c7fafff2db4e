#include "ui/panels/viewport.hpp"

#include "core/view/picking.hpp"
#include "ui/widgets/basic.hpp"

namespace carom {
namespace {

constexpr double kDegreesPerPoint = 0.35;
constexpr double kZoomPerNotch = 0.9;

bool is_over_lamp(const Ui& ui, const Lens& lens, const Vec2& mouse) {
  const Lighting& light = ui.scene().lighting;
  const std::optional<Vec2> lamp = lens.project(light.position);
  return shows_lamp(ui.scene()) && lamp && distance(*lamp, mouse) < ui.px(14);
}

}  // namespace

Viewpoint Viewport::viewpoint(const Ui& ui) const {
  return {ui.bench.document().camera, area_.size, ui.scale, ui.palette.stage,
          ui.bench.tab().selected};
}

void Viewport::show(Ui& ui, const Area& area) {
  area_ = area;
  begin_area("Viewport", area, 0, {0, 0});
  ImGui::InvisibleButton("Scene view", imgui::vec(max(area.size, 1.0)),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  if (ImGui::IsItemHovered() || ImGui::IsItemActive() || ImGui::IsItemDeactivated()) {
    Camera& camera = ui.bench.document().camera;
    const Lens lens(camera, area.size, extent_of(ui.scene()));
    const Vec2 mouse = imgui::vec(ImGui::GetMousePos()) - area.corner;
    const bool is_still = imgui::vec(ImGui::GetMouseDragDelta(0, ui.px(3))) == Vec2(0);
    if (ImGui::IsItemActivated())
      press(ui, lens, mouse);
    else if (ImGui::IsItemActive() && (!is_still || !ImGui::IsMouseDown(0)))
      drag(ui, lens, mouse);
    if (ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(0) && is_still)
      ui.bench.tab().selected = pick_object(ui.scene(), lens, mouse).value_or(kNoId);
    if (is_over_lamp(ui, lens, mouse)) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (const float notches = ImGui::GetIO().MouseWheel; notches != 0)
      camera = zoomed(camera, std::pow(kZoomPerNotch, notches));
  }
  ImGui::End();
}

void Viewport::press(Ui& ui, const Lens& lens, const Vec2& mouse) {
  const bool pans = !ImGui::IsMouseDown(0) || ImGui::GetIO().KeyShift;
  drag_ = pans ? Drag::Pan : is_over_lamp(ui, lens, mouse) ? Drag::Lamp : Drag::Orbit;
  depth_ = lens.depth_of(drag_ == Drag::Lamp ? ui.scene().lighting.position
                                             : ui.bench.document().camera.target);
}

void Viewport::drag(Ui& ui, const Lens& lens, const Vec2& mouse) const {
  const Vec2 delta = imgui::vec(ImGui::GetIO().MouseDelta);
  if (delta == Vec2(0)) return;
  Camera& camera = ui.bench.document().camera;
  const Vec2 turn = -delta * (kDegreesPerPoint / ui.scale);
  if (drag_ == Drag::Orbit) camera = orbited(camera, {turn.x, turn.y});
  if (drag_ == Drag::Pan)
    camera = moved(camera, lens.unproject(mouse - delta, depth_) - lens.unproject(mouse, depth_));
  if (drag_ == Drag::Lamp)
    ui.submit({"Move light", {Edit::set("/lighting/position", lens.unproject(mouse, depth_))}});
}

}  // namespace carom
