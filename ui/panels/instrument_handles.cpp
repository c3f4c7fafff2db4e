#include "ui/panels/instrument_handles.hpp"

#include <fmt/format.h>

#include "core/view/framing.hpp"
#include "core/view/picking.hpp"
#include "ui/panels/carrying.hpp"

namespace carom {
namespace {

constexpr float kHandleReach = 10;  // points

}  // namespace

std::optional<InstrumentHandle> show_instrument_handles(const Ui& ui, const Sight& sight) {
  std::optional<InstrumentHandle> pointed_at;
  for (std::size_t i = 0; i < ui.scene().instruments.size(); ++i) {
    const std::vector<Vec3> points = points_of(ui.scene().instruments[i]);
    for (std::size_t k = 0; k < points.size(); ++k) {
      const std::optional<Vec2> at = sight.project(points[k]);
      if (!at) continue;
      const bool is_hot = ImGui::IsItemHovered() &&
                          distance(*at, imgui::vec(ImGui::GetMousePos())) < ui.px(kHandleReach);
      draw_handle(ui, {Handle::Point, {*at}}, is_hot);
      if (is_hot) pointed_at = {i, k};
    }
  }
  if (pointed_at) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  return pointed_at;
}

void drag_instrument(Ui& ui, const Sight& sight, const InstrumentHandle& handle) {
  const Scene& scene = ui.scene();
  if (handle.instrument >= scene.instruments.size()) return;
  const Vec2 mouse = imgui::vec(ImGui::GetMousePos());
  Vec3 to = sight.beside(points_of(scene.instruments[handle.instrument]).at(handle.point), mouse);
  if (const double step = grid_spacing(sight.lens, ui.scale); ui.bench.tab().snaps)
    to = step * round(to / step);
  if (const std::optional<std::size_t> index =
          object_with(scene, pick_object(scene, sight.lens, mouse - sight.corner))) {
    const Vec3& centre = object_at(scene, *index).position;
    if (distance(sight.project(centre).value_or(Vec2(kInfinity)), mouse) < ui.px(kHandleReach))
      to = centre;
  }
  submit_quietly(
      ui,
      {"Move instrument",
       {Edit::set(fmt::format("/instruments/{}/points/{}", handle.instrument, handle.point), to)}});
}

}  // namespace carom
