#include "ui/panels/handles.hpp"

#include <fmt/format.h>

#include "core/reflect/pointer.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/scene/solids.hpp"
#include "core/view/artist.hpp"
#include "core/view/tints.hpp"
#include "core/view/vectors.hpp"
#include "ui/panels/carrying.hpp"
#include "ui/widgets/basic.hpp"

namespace carom {
namespace {

constexpr double kSnapAngle = 15;  // degrees

Vec2 mouse_position() {
  return imgui::vec(ImGui::GetMousePos());
}

double snapped(const Ui& ui, double value, double step) {
  return ui.bench.tab().snaps ? std::round(value / step) * step : value;
}

/// How far along a line its nearest point to a ray is.
double along_line(const Vec3& origin, const Vec3& axis, const Ray& ray) {
  const Vec3 normal = across(axis, ray.direction);
  return dot(ray.origin - origin, normal) / std::max(dot(axis, normal), 1e-6);
}

}  // namespace

void Handles::show(const Ui& ui, const Sight& sight) {
  const bool aims = ui.bench.tab().tool == Tool::Velocity;
  const std::vector<HandleShape> shapes =
      handle_shapes(ui, sight,
                    held_  ? held_->arrow_seconds
                    : aims ? arrow_seconds(ui.bench.document().frame())
                           : 0);
  pointed_at_ = ImGui::IsItemHovered() ? handle_at(ui, shapes, mouse_position()) : std::nullopt;
  for (const HandleShape& shape : shapes)
    draw_handle(ui, shape, shape.handle == (held_ ? held_->handle : pointed_at_));
  if (pointed_at_) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (held_ && !held_->readout.empty())
    draw_label(ui, mouse_position() + double{ui.px(22)}, held_->readout);
}

bool Handles::press(const Ui& ui, const Sight& sight) {
  if (!pointed_at_) return false;
  press_body(ui, sight, pivot_of(ui, sight).value_or(Vec3(0)));
  held_->tool = ui.bench.tab().tool;
  held_->handle = *pointed_at_;
  return true;
}

void Handles::press_body(const Ui& ui, const Sight& sight, const Vec3& point) {
  held_ = {Tool::Move, Handle::Free,
           sight,      imgui::vec(ImGui::GetIO().MouseClickedPos[0]),
           point,      arrow_seconds(ui.bench.document().frame()),
           ui.scene(), fragment_of(ui.scene(), ui.selection().ids())};
}

RigidMotion Handles::move(const Ui& ui) {
  Grab& hold = *held_;
  const bool is_free = hold.handle == Handle::Free;
  const Vec3 axis = is_free ? Vec3(0) : axis_vector(static_cast<int>(hold.handle));
  Vec3 shift =
      is_free ? hold.sight.beside(hold.centre, mouse_position()) -
                    hold.sight.beside(hold.centre, hold.mouse)
              : axis * (along_line(hold.centre, axis, hold.sight.ray_through(mouse_position())) -
                        along_line(hold.centre, axis, hold.sight.ray_through(hold.mouse)));
  for (int i = 0; i < 3 && ui.bench.tab().snaps; ++i)
    if (is_free || axis[i] != 0)
      shift[i] = snapped(ui, hold.centre[i] + shift[i], grid_spacing(hold.sight.lens, ui.scale)) -
                 hold.centre[i];
  if (ui.scene().planar) shift.z = 0;
  hold.readout = shown_vector(hold.centre + shift) + " m";
  return {.shift = shift};
}

/// The angle follows the mouse round a ring that faces the eye, and along one that is edge-on.
RigidMotion Handles::turn(const Ui& ui) {
  Grab& hold = *held_;
  const Vec3 axis = axis_vector(static_cast<int>(hold.handle));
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
  hold.readout =
      fmt::format("{}° about {}", shown_number(degrees, 3), "xyz"[static_cast<int>(hold.handle)]);
  return {hold.centre, from_rotation_vector(degrees * kDegree * axis)};
}

Change Handles::moved_by(const Ui& ui, const RigidMotion& motion, std::string label) const {
  Scene objects = held_->objects;
  const bool turns = held_->tool == Tool::Rotate;
  for (std::size_t i = 0; i < object_count(objects); ++i) {
    Object& object = edit_object(objects, i);
    if (!turns || object_count(objects) > 1) object.position = motion.of(object.position);
    const std::optional<std::size_t> now = object_with(ui.scene(), object.id);
    if (now) object.velocity = object_at(ui.scene(), *now).velocity;  // the drag may have halted it
    if (turns)
      object.rotation = round(to_angles(motion.turn * from_angles(object.rotation)) * 1e9) / 1e9;
    else if (now)
      object.rotation = object_at(ui.scene(), *now).rotation;  // its joints may have turned it
  }
  Change change = motion_change(ui.bench, objects, std::move(label));
  std::ranges::move(part_motion_edits(held_->scene, ui.selection().parts(), motion),
                    std::back_inserter(change.edits));
  return change;
}

Change Handles::aim(const Ui& ui) {
  Grab& hold = *held_;
  Scene objects = hold.objects;
  Vec3 velocity = object_at(objects, index_of(objects, ui.selection().primary())).velocity;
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
  return motion_change(ui.bench, objects, "Change velocity");
}

Change Handles::resize(const Ui& ui) {
  Grab& hold = *held_;
  const std::size_t index = resized_plane(ui).value();
  const Plane& plane = hold.scene.planes[index];
  const int side = hold.handle == Handle::Width ? 0 : 1;
  const double step = grid_spacing(hold.sight.lens, ui.scale);
  Vec2 size = *plane.size;
  size[side] = std::max(step / 10,
                        snapped(ui,
                                2 * std::abs(along_line(plane.point, pose_of(plane).axes[side],
                                                        hold.sight.ray_through(mouse_position()))),
                                step));
  hold.readout = fmt::format("{} × {} m", shown_number(size.x, 3), shown_number(size.y, 3));
  return building("Resize",
                  {Edit::set(child_pointer("/planes", index) + "/size", std::optional(size))});
}

Change Handles::move_joint(const Ui& ui) {
  Grab& hold = *held_;
  const JointHandle handle = selected_joint_handles(
      ui, hold.scene,
      hold.sight)[static_cast<std::size_t>(hold.handle) - static_cast<std::size_t>(Handle::Point)];
  Vec3 to = handle.position + hold.sight.beside(handle.position, mouse_position()) -
            hold.sight.beside(handle.position, hold.mouse);
  for (int i = 0; i < 3 && handle.kind != JointHandle::Kind::Axis; ++i)
    if (to[i] != handle.position[i])
      to[i] = snapped(ui, to[i], grid_spacing(hold.sight.lens, ui.scale));
  if (const std::optional<std::size_t> index = item_with_handles(ui, "/surfaces")) {
    const Vec2 point = to - hold.scene.surfaces[*index].position;
    hold.readout = shown_vector(to) + " m";
    return placement_change(
        ui.bench, "Move point",
        {Edit::set(child_pointer(child_pointer("/surfaces", *index) + "/through", handle.index),
                   point)});
  }
  const std::size_t index = item_with_handles(ui, "/joints").value();
  const Joint joint = with_handle_moved(hold.scene.joints[index], hold.scene, handle, to,
                                        ui.px(7) * hold.sight.pixel_at(to));
  hold.readout = handle.kind == JointHandle::Kind::Axis ? shown_vector(*axis_of(joint))
                                                        : shown_vector(to) + " m";
  return placement_change(ui.bench, "Move joint",
                          {Edit::set(child_pointer("/joints", index), joint)});
}

void Handles::drag(Ui& ui) {
  if (held_ && ui.bench.go_where_it_can_be_built()) held_.reset();  // what it held has gone back
  if (!held_) return;
  const Change change = held_->handle >= Handle::Point ? move_joint(ui)
                        : held_->handle > Handle::Free ? resize(ui)
                        : held_->tool == Tool::Move    ? moved_by(ui, move(ui), "Drag")
                        : held_->tool == Tool::Rotate  ? moved_by(ui, turn(ui), "Rotate")
                                                       : aim(ui);
  if (change.edits.empty() && change.passing.empty()) return;
  submit_quietly(ui, change);
}

}  // namespace carom
