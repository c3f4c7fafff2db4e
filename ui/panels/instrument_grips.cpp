#include "ui/panels/instrument_grips.hpp"

#include <fmt/format.h>

#include "core/view/framing.hpp"
#include "core/view/picking.hpp"
#include "ui/panels/carrying.hpp"

namespace carom {
namespace {

constexpr float kGripReach = 10;  // points

}  // namespace

std::optional<InstrumentGrip> show_instrument_grips(const Ui& ui, const Sight& sight) {
  std::optional<InstrumentGrip> pointed_at;
  for (std::size_t i = 0; i < ui.scene().instruments.size(); ++i) {
    const std::vector<Vec3> points = points_of(ui.scene().instruments[i]);
    for (std::size_t k = 0; k < points.size(); ++k) {
      const std::optional<Vec2> at = sight.project(points[k]);
      if (!at) continue;
      const bool is_hot = ImGui::IsItemHovered() &&
                          distance(*at, imgui::vec(ImGui::GetMousePos())) < ui.px(kGripReach);
      draw_handle(ui, {Handle::Grip, {*at}}, is_hot);
      if (is_hot) pointed_at = {i, k};
    }
  }
  if (pointed_at) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  return pointed_at;
}

void drag_instrument(Ui& ui, const Sight& sight, const InstrumentGrip& grip) {
  const Scene& scene = ui.scene();
  if (grip.instrument >= scene.instruments.size()) return;
  const Vec2 mouse = imgui::vec(ImGui::GetMousePos());
  Vec3 to = sight.beside(points_of(scene.instruments[grip.instrument]).at(grip.point), mouse);
  if (const double step = grid_spacing(sight.lens, ui.scale); ui.bench.tab().snaps)
    to = step * round(to / step);
  if (const std::optional<std::size_t> index =
          object_with(scene, pick_object(scene, sight.lens, mouse - sight.corner))) {
    const Vec3& centre = object_at(scene, *index).position;
    if (distance(sight.project(centre).value_or(Vec2(kInfinity)), mouse) < ui.px(kGripReach))
      to = centre;
  }
  submit_quietly(
      ui, {"Move instrument",
           {Edit::set(fmt::format("/instruments/{}/points/{}", grip.instrument, grip.point), to)}});
}

}  // namespace carom
