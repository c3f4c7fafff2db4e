#include "ui/panels/handle_shapes.hpp"

#include "core/geometry/segment.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/scene/solids.hpp"
#include "core/view/framing.hpp"
#include "core/workbench/editing.hpp"
#include "core/workbench/soft_editing.hpp"
#include "ui/widgets/basic.hpp"

namespace carom {
namespace {

constexpr float kArrowLength = 78;  // points
/// Finding the middle of more objects than this at every frame would slow the window.
constexpr std::size_t kMostWithHandles = 20'000;

using Polyline = std::vector<Vec2>;

double distance_to(const Polyline& line, const Vec2& point) {
  double nearest = kInfinity;
  for (std::size_t i = 1; i < line.size(); ++i)
    nearest = std::min(nearest, distance_to_segment(point, line[i - 1], line[i]));
  return nearest;
}

Polyline projected(const Sight& sight, const std::vector<Vec3>& points) {
  Polyline line;
  for (const Vec3& point : points)
    if (const std::optional<Vec2> at = sight.project(point)) line.push_back(*at);
  return line.size() == points.size() ? line : Polyline();
}

/// An arrow that points at the eye cannot be dragged along, and is left out.
Polyline axis_handle(const Ui& ui, const Sight& sight, const Vec3& centre, int axis) {
  const double size = sight.pixel_at(centre);
  if (ui.bench.tab().tool == Tool::Move) {
    const Polyline arrow =
        projected(sight, {centre + axis_vector(axis, size * ui.px(20)),
                          centre + axis_vector(axis, size * ui.px(kArrowLength))});
    return !arrow.empty() && distance(arrow[0], arrow[1]) > ui.px(18) ? arrow : Polyline();
  }
  std::vector<Vec3> ring;
  for (int i = 0; i <= 48; ++i)
    ring.push_back(centre + size * ui.px(kRingRadius) *
                                (axis_vector((axis + 1) % 3, std::cos(i * kPi / 24)) +
                                 axis_vector((axis + 2) % 3, std::sin(i * kPi / 24))));
  return projected(sight, ring);
}

/// A plane has no angle about its own normal, and a well has none at all.
bool can_turn_about(const Ui& ui, int axis) {
  const Scene& scene = ui.scene();
  const auto is_tilted = [&](std::size_t plane) {
    return across(scene.planes[plane].normal, axis_vector(axis)) != Vec3(0);
  };
  return !ui.selection().ids().empty() ||
         std::ranges::any_of(items_in(ui.selection().parts(), "/planes", scene.planes.size()),
                             is_tilted);
}

/// An axis is a line from the joint's point. One that points at the eye is left out.
std::vector<HandleShape> joint_handle_shapes(const Ui& ui, const Sight& sight) {
  std::vector<HandleShape> shapes;
  const std::vector<JointHandle> handles = selected_joint_handles(ui, ui.scene(), sight);
  for (std::size_t i = 0; i < handles.size(); ++i) {
    const bool is_axis = handles[i].kind == JointHandle::Kind::Axis;
    const Polyline line =
        projected(sight, is_axis ? std::vector{handles[0].position, handles[i].position}
                                 : std::vector{handles[i].position});
    if (!line.empty() && (!is_axis || distance(line[0], line[1]) > ui.px(12)))
      shapes.push_back({static_cast<Handle>(static_cast<std::size_t>(Handle::Point) + i), line});
  }
  return shapes;
}

}  // namespace

std::optional<Vec3> pivot_of(const Ui& ui, const Sight& sight) {
  const Scene& scene = ui.scene();
  const Selection& selection = ui.selection();
  const bool aims = ui.bench.tab().tool == Tool::Velocity;
  if (selection.ids().size() > kMostWithHandles) return std::nullopt;
  if (const std::optional<Sphere> bound =
          bound_of(scene, aims ? ObjectRefs{selection.primary()} : selection.ids()))
    return ui.bench.tab().running ? std::nullopt : std::optional(bound->centre * sight.to_world);
  if (aims) return std::nullopt;
  if (const std::vector<std::size_t> soft = soft_bodies_in(selection.parts(), scene); !soft.empty())
    return ui.bench.tab().running ? std::nullopt : std::optional(soft_at(scene, soft[0]).position);
  if (const std::vector<std::size_t> planes =
          items_in(selection.parts(), "/planes", scene.planes.size());
      !planes.empty()) {
    const Plane& plane = scene.planes[planes[0]];
    return plane.point + (plane.size ? Vec3(0)
                                     : across(sight.lens.focus() * sight.to_world - plane.point,
                                              normalize(plane.normal)));
  }
  if (const std::vector<std::size_t> surfaces =
          items_in(selection.parts(), "/surfaces", scene.surfaces.size());
      !surfaces.empty())
    return scene.surfaces[surfaces[0]].position;
  const std::vector<std::size_t> forces =
      items_in(selection.parts(), "/forces", scene.forces.size());
  return forces.empty() ? std::nullopt : centre_of(scene.forces[forces[0]]);
}

std::optional<std::size_t> resized_plane(const Ui& ui) {
  const std::vector<std::size_t> planes =
      items_in(ui.selection().parts(), "/planes", ui.scene().planes.size());
  if (planes.size() != 1 || !ui.selection().ids().empty() || !ui.scene().planes[planes[0]].size)
    return std::nullopt;
  return planes[0];
}

std::optional<std::size_t> item_with_handles(const Ui& ui, std::string_view list) {
  const Tab& tab = ui.bench.tab();
  const std::vector<std::size_t> items =
      items_in(ui.selection().parts(), list, find_value(view_of(ui.scene()), list)->size());
  if (ui.selection().parts().size() != 1 || items.empty() || !ui.selection().ids().empty() ||
      tab.running || tab.tool >= Tool::Link)
    return std::nullopt;
  return items[0];
}

std::vector<JointHandle> selected_joint_handles(const Ui& ui, const Scene& scene,
                                                const Sight& sight) {
  constexpr std::size_t kMostHandles = 200;
  std::vector<JointHandle> handles;
  if (const std::optional<std::size_t> index = item_with_handles(ui, "/surfaces"))
    handles = handles_of(scene.surfaces[*index]);
  if (const std::optional<std::size_t> index = item_with_handles(ui, "/joints")) {
    const Joint& joint = scene.joints[*index];
    handles =
        handles_of(joint, scene, ui.px(kArrowLength) * sight.pixel_at(anchors_of(joint, scene)[0]));
  }
  handles.resize(std::min(handles.size(), kMostHandles));
  return handles;
}

std::vector<HandleShape> handle_shapes(const Ui& ui, const Sight& sight, double arrow_seconds) {
  const Tool tool = ui.bench.tab().tool;
  if (!selected_joint_handles(ui, ui.scene(), sight).empty()) return joint_handle_shapes(ui, sight);
  const std::optional<Vec3> centre = tool >= Tool::Link ? std::nullopt : pivot_of(ui, sight);
  if (!centre) return {};
  std::vector<HandleShape> shapes;
  if (tool == Tool::Velocity) {
    const Vec3& velocity =
        object_at(ui.scene(), index_of(ui.scene(), ui.selection().primary())).velocity;
    shapes.push_back(
        {Handle::Free, projected(sight, {*centre, *centre + arrow_seconds * velocity})});
  }
  for (int axis = 0; axis < 3 && tool != Tool::Velocity; ++axis)
    if ((!ui.scene().planar || (axis == 2) == (tool == Tool::Rotate)) &&
        (tool == Tool::Move || can_turn_about(ui, axis)))
      shapes.push_back({static_cast<Handle>(axis), axis_handle(ui, sight, *centre, axis)});
  if (const std::optional<std::size_t> index =
          tool == Tool::Move ? resized_plane(ui) : std::nullopt) {
    const Plane& plane = ui.scene().planes[*index];
    for (const Vec2& side : {Vec2(-1, 0), Vec2(1, 0), Vec2(0, -1), Vec2(0, 1)})
      shapes.push_back(
          {side.x != 0 ? Handle::Width : Handle::Height,
           projected(sight, {pose_of(plane).to_world(Vec3(side * *plane.size / 2.0, 0))})});
  }
  std::erase_if(shapes, [](const HandleShape& shape) { return shape.line.empty(); });
  return shapes;
}

/// The velocity's arrow is taken by its tip.
std::optional<Handle> handle_at(const Ui& ui, const std::vector<HandleShape>& shapes,
                                const Vec2& pixel) {
  std::optional<Handle> nearest;
  double reach = ui.px(8);
  for (const auto& [handle, line] : shapes) {
    const double gap =
        handle >= Handle::Free ? distance(line.back(), pixel) / 1.5 : distance_to(line, pixel);
    if (gap < reach) std::tie(reach, nearest) = std::pair(gap, handle);
  }
  return nearest;
}

void draw_handle(const Ui& ui, const HandleShape& shape, bool is_hot) {
  constexpr ImU32 kOutline = IM_COL32(0, 0, 0, 110);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const auto& [handle, line] = shape;
  const auto axis = static_cast<std::size_t>(handle);
  const ImU32 color = packed(is_hot                   ? colors::kYellow
                             : handle < Handle::Free  ? colors::kAxes[axis]
                             : handle == Handle::Free ? colors::kGreen
                                                      : Color(1));
  if (handle > Handle::Free) {
    canvas.AddLine(imgui::vec(line.front()), imgui::vec(line.back()), color, ui.px(2));
    for (const auto& [ink, half] : {std::pair(kOutline, 6.0F), {color, 4.5F}})
      canvas.AddRectFilled(imgui::vec(line.back() - double{ui.px(half)}),
                           imgui::vec(line.back() + double{ui.px(half)}), ink, ui.px(2));
    return;
  }
  std::vector<ImVec2> points;
  points.reserve(line.size());
  for (const Vec2& point : line) points.push_back(imgui::vec(point));
  for (const auto& [ink, width] : {std::pair(kOutline, 4.5F), {color, 2.5F}})
    canvas.AddPolyline(points.data(), static_cast<int>(points.size()), ink, 0, width * ui.scale);
  if (line.size() != 2) return;
  if (handle == Handle::Free) return canvas.AddCircleFilled(points[1], ui.px(6), color);
  const Vec2 way = normalize(line[1] - line[0]) * double{ui.px(6)};
  const Vec2 side(-way.y, way.x);
  canvas.AddTriangleFilled(imgui::vec(line[1] + 1.6 * way), imgui::vec(line[1] - 0.6 * way + side),
                           imgui::vec(line[1] - 0.6 * way - side), color);
  draw_text(imgui::vec(round(line[1] + 3.0 * way - Vec2(ui.px(4), ui.px(9)))), color,
            std::string(1, "xyz"[axis]));
}

}  // namespace carom
