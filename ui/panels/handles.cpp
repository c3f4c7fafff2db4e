#include "ui/panels/handles.hpp"

#include <fmt/format.h>

#include <tuple>

#include "core/geometry/segment.hpp"
#include "core/view/framing.hpp"
#include "core/view/overlays.hpp"
#include "core/view/tints.hpp"
#include "core/workbench/editing.hpp"
#include "ui/widgets/basic.hpp"

namespace carom {
namespace {

constexpr float kArrowLength = 78;  // points
constexpr float kRingRadius = 64;
constexpr double kSnapAngle = 15;  // degrees
constexpr std::array<Color, 4> kHandleColors{
    {{0.96, 0.33, 0.33}, {0.4, 0.88, 0.4}, {0.36, 0.58, 1}, {0.35, 1, 0.75}}};

using Polyline = std::vector<Vec2>;

Vec2 mouse_position() {
  return imgui::vec(ImGui::GetMousePos());
}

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

void draw_handle(const Ui& ui, const Polyline& line, int axis, bool is_hot) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  std::vector<ImVec2> points;
  for (const Vec2& point : line) points.push_back(imgui::vec(point));
  const ImU32 color = packed(is_hot ? Color(1, 0.92, 0.4) : kHandleColors[axis]);
  for (const auto& [ink, width] : {std::pair(IM_COL32(0, 0, 0, 110), 4.5F), {color, 2.5F}})
    canvas.AddPolyline(points.data(), static_cast<int>(points.size()), ink, 0, width * ui.scale);
  if (line.size() != 2) return;
  if (axis == 3) return canvas.AddCircleFilled(points[1], ui.px(6), color);
  const Vec2 way = normalize(line[1] - line[0]) * double{ui.px(6)};
  canvas.AddTriangleFilled(imgui::vec(line[1] + 1.6 * way),
                           imgui::vec(line[1] - 0.6 * way + Vec2(-way.y, way.x)),
                           imgui::vec(line[1] - 0.6 * way - Vec2(-way.y, way.x)), color);
}

double snapped(const Ui& ui, double value, double step) {
  return ui.bench.tab().snaps ? std::round(value / step) * step : value;
}

/// How far along a line its nearest point to a ray is.
double along_line(const Vec3& origin, const Vec3& axis, const Ray& ray) {
  const Vec3 normal = across(axis, ray.direction);
  return dot(ray.origin - origin, normal) / std::max(dot(axis, normal), 1e-6);
}

/// Where the selection's handles stand: at its one object, or in the middle of several.
std::optional<Vec3> pivot_of(const Ui& ui, const Sight& sight) {
  const std::optional<Sphere> bound = bound_of(
      ui.scene(), ui.bench.tab().tool == Tool::Velocity ? ObjectRefs{ui.selection().primary()}
                                                        : ui.selection().ids());
  return bound ? std::optional(bound->centre * sight.to_world) : std::nullopt;
}

Vec3 primary_velocity(const Ui& ui, const Scene& scene) {
  const std::optional<std::size_t> object = object_with(scene, ui.selection().primary());
  return object ? object_at(scene, *object).velocity : Vec3(0);
}

/// The one within `reach` of the mouse. The last is an arrow, taken by its tip.
std::optional<int> nearest_handle(const std::array<Polyline, 4>& lines, double reach) {
  std::optional<int> nearest;
  for (int axis = 0; axis < 4; ++axis) {
    if (lines[axis].empty()) continue;
    const double gap = axis == Handles::kFree ? distance(lines[axis][1], mouse_position()) / 1.5
                                              : distance_to(lines[axis], mouse_position());
    if (gap < reach) std::tie(reach, nearest) = std::pair(gap, axis);
  }
  return nearest;
}

}  // namespace

void Handles::show(const Ui& ui, const Sight& sight) {
  const Tool tool = ui.bench.tab().tool;
  const std::optional<Vec3> centre =
      ui.bench.tab().running || tool == Tool::Link ? std::nullopt : pivot_of(ui, sight);
  pointed_at_.reset();
  if (!centre) return;
  std::array<Polyline, 4> lines;
  if (tool == Tool::Velocity) {
    const double seconds =
        held_ ? held_->arrow_seconds : arrow_seconds(ui.bench.document().frame());
    lines[kFree] =
        projected(sight, {*centre, *centre + seconds * primary_velocity(ui, ui.scene())});
  } else {
    for (int axis = 0; axis < 3; ++axis) lines[axis] = axis_handle(ui, sight, *centre, axis);
  }
  if (ImGui::IsItemHovered()) pointed_at_ = nearest_handle(lines, ui.px(8));
  for (int axis = 0; axis < 4; ++axis)
    if (!lines[axis].empty())
      draw_handle(ui, lines[axis], axis, axis == (held_ ? held_->axis : pointed_at_));
  if (pointed_at_) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (held_ && !held_->readout.empty())
    draw_label(ui, mouse_position() + double{ui.px(22)}, held_->readout);
}

bool Handles::press(const Ui& ui, const Sight& sight) {
  if (!pointed_at_) return false;
  press_body(ui, sight, pivot_of(ui, sight).value());
  held_->tool = ui.bench.tab().tool;
  held_->axis = *pointed_at_;
  return true;
}

void Handles::press_body(const Ui& ui, const Sight& sight, const Vec3& point) {
  held_ = {Tool::Move,
           kFree,
           sight,
           imgui::vec(ImGui::GetIO().MouseClickedPos[0]),
           point,
           arrow_seconds(ui.bench.document().frame()),
           fragment_of(ui.scene(), ui.selection().ids())};
}

void Handles::move(const Ui& ui, Scene& objects) {
  Grab& hold = *held_;
  const Vec3 axis = hold.axis == kFree ? Vec3(0) : axis_vector(hold.axis);
  Vec3 shift =
      hold.axis == kFree
          ? hold.sight.beside(hold.centre, mouse_position()) -
                hold.sight.beside(hold.centre, hold.mouse)
          : axis * (along_line(hold.centre, axis, hold.sight.ray_through(mouse_position())) -
                    along_line(hold.centre, axis, hold.sight.ray_through(hold.mouse)));
  const double step = round_number_above(ui.px(10) * hold.sight.pixel_at(hold.centre));
  for (int i = 0; i < 3 && ui.bench.tab().snaps; ++i)
    if (hold.axis == kFree || hold.axis == i)
      shift[i] = snapped(ui, hold.centre[i] + shift[i], step) - hold.centre[i];
  for (std::size_t i = 0; i < object_count(objects); ++i) edit_object(objects, i).position += shift;
  hold.readout = shown_vector(hold.centre + shift) + " m";
}

/// The angle follows the mouse round a ring that faces the eye, and along one that is edge-on.
void Handles::turn(const Ui& ui, Scene& objects) {
  Grab& hold = *held_;
  const Vec3 axis = axis_vector(hold.axis);
  const Vec3 sight = hold.sight.ray_through(hold.mouse).direction;
  const auto arm = [&](const Vec2& pixel) {
    return hold.sight.beside(hold.centre, pixel) - hold.centre;
  };
  const Vec3 from = across(arm(hold.mouse), axis);
  const Vec3 to = across(arm(mouse_position()), axis);
  const double radians = std::abs(dot(axis, sight)) > 0.3
                             ? std::atan2(dot(cross(from, to), axis), dot(from, to))
                             : dot(to - from, normalize(cross(sight, axis))) /
                                   (ui.px(kRingRadius) * hold.sight.pixel_at(hold.centre));
  const double degrees = snapped(ui, radians / kDegree, kSnapAngle);
  const Quat turn = from_rotation_vector(degrees * kDegree * axis);
  for (std::size_t i = 0; i < object_count(objects); ++i) {
    Object& object = edit_object(objects, i);
    if (object_count(objects) > 1)
      object.position = hold.centre + turn * (object.position - hold.centre);
    object.rotation = round(to_angles(turn * from_angles(object.rotation)) * 1e9) / 1e9;
  }
  hold.readout = fmt::format("{}° about {}", shown_number(degrees, 3), "xyz"[hold.axis]);
}

void Handles::aim(const Ui& ui, Scene& objects) {
  Grab& hold = *held_;
  Vec3 velocity = primary_velocity(ui, objects);
  const Vec3 tip = hold.centre + hold.arrow_seconds * velocity;
  velocity += (hold.sight.beside(tip, mouse_position()) - hold.sight.beside(tip, hold.mouse)) /
              hold.arrow_seconds;
  for (int i = 0; i < 3; ++i)
    velocity[i] = snapped(
        ui, velocity[i],
        round_number_above(ui.px(10) * hold.sight.pixel_at(hold.centre) / hold.arrow_seconds));
  for (std::size_t i = 0; i < object_count(objects); ++i)
    edit_object(objects, i).velocity = velocity;
  hold.readout = shown_vector(velocity, 2) + " m/s";
}

void Handles::drag(Ui& ui) {
  if (!held_) return;
  Scene objects = held_->objects;
  const Tool tool = held_->tool;
  (this->*(tool == Tool::Move     ? &Handles::move
           : tool == Tool::Rotate ? &Handles::turn
                                  : &Handles::aim))(ui, objects);
  const Change change = motion_change(ui.scene(), objects,
                                      tool == Tool::Move     ? "Drag"
                                      : tool == Tool::Rotate ? "Rotate"
                                                             : "Change velocity");
  if (change.edits.empty() && change.passing.empty()) return;
  ui.submit(change);
  for (Notice& notice : ui.bench.take_notices())  // being stopped by a wall needs no remark
    if (notice.diagnostic.kind != Problem::Moved)
      ui.bench.notify(notice.level, std::move(notice.diagnostic));
}

}  // namespace carom
