#include <algorithm>

#include "core/base/math.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/scene/queries.hpp"
#include "core/scene/solids.hpp"
#include "core/view/canvas.hpp"
#include "core/view/joint_figure.hpp"
#include "core/view/rods.hpp"
#include "core/view/structures.hpp"

namespace carom {
namespace {

/// More joints than this are too small on screen to be outlined or marked.
constexpr std::size_t kMaxMarkedJoints = 300;

/// The radii of the balls that a spring ends in.
Vec2 radii_at_ends(const Joint& joint, const Scene& scene) {
  Vec2 radii(3 * thickness_of(joint, scene));
  for (const int end : {0, 1})
    if (const std::optional<std::size_t> object = ends_of(joint, scene)[end];
        object && std::holds_alternative<SpringJoint>(joint) &&
        !joint_as<SpanJoint>(joint)->points[end])
      radii[end] =
          std::min(bounding_sphere(scene, *object).radius, placed(scene, *object).collider.size());
  return radii;
}

void draw_piece(const JointPiece& piece, const Joint& joint, bool is_selected,
                const Canvas& canvas) {
  const Rod rod{piece.from, piece.to - piece.from, piece.radius};
  const glm::vec4 ink = is_selected ? canvas.inks.selection : canvas.inks.legible(piece.color);
  if (piece.kind != JointPiece::Kind::Knob && rod.span == Vec3(0)) return;
  if (piece.kind == JointPiece::Kind::Cord)
    return canvas.add_line(
        piece.from, piece.to, ink,
        static_cast<float>(std::clamp(2 * piece.radius / canvas.point_size(piece.from), 1.5, 8.0)));
  if (piece.kind == JointPiece::Kind::Coil)
    return draw_coil({rod.start, rod.span, piece.radius / kCoilRadius,
                      std::max(piece.relaxed, 20 * piece.radius)},
                     radii_at_ends(joint, canvas.scene), glm::vec3(ink), canvas);
  const Color color =
      is_selected ? mix(piece.color, Color(canvas.inks.selection), 0.6) : piece.color;
  if (piece.kind == JointPiece::Kind::Knob)
    return canvas.add(
        {canvas.place(piece.from), static_cast<float>(piece.radius), with_opacity(color)});
  const Mat3 axes = piece.axes();
  canvas.add(
      canvas.caches.meshes.get(piece_mesh_name(piece.kind), [&] { return piece_mesh(piece.kind); }),
      {.shading = canvas.shading(), .gloss = 0.35F},
      canvas.instance({axes[0] * piece.radius, axes[1] * piece.radius, rod.span}, piece.from,
                      with_opacity(color)));
  if (piece.kind == JointPiece::Kind::Bar && canvas.scene.joints.size() <= kMaxMarkedJoints)
    draw_rod_outline(rod, is_selected ? canvas.inks.selection : with_opacity(0.62 * color, 0.9),
                     is_selected ? 2 : 1, canvas);
}

/// A pin, as a diagram has it. It shows through the bodies that it is in.
void mark_pin(const Vec3& point, bool is_selected, const Canvas& canvas) {
  canvas.add_ring({point, 0}, with_opacity(Color(0.12, 0.14, 0.18), 0.85), 4, 3);
  canvas.add_ring({point, 0},
                  is_selected ? canvas.inks.selection : with_opacity(Color(0.95, 0.8, 0.42)), 2, 3);
  if (is_selected) canvas.add_ring({point, 0}, canvas.inks.selection, 2, 10);
}

/// An arc about a hinge's axis, from where its second end lies, by angles in degrees.
void draw_arc(const Joint& joint, const Interval& angles, double points, const glm::vec4& ink,
              const Canvas& canvas) {
  constexpr int kPieces = 24;
  const auto& hinge = std::get<HingeJoint>(joint);
  const Vec3 axis = *axis_of(joint);
  const JointEnds ends = ends_of(joint, canvas.scene);
  const Vec3 spoke =
      unit_or(across(object_at(canvas.scene, *ends[ends[1] ? 1 : 0]).position - *hinge.point, axis),
              perpendicular(axis));
  const auto at = [&](int i) {
    const double angle = glm::mix(angles.low, angles.high, 1.0 * i / kPieces) * kDegree;
    return *hinge.point + points * canvas.point_size(*hinge.point) *
                              (math::cos(angle) * spoke + math::sin(angle) * cross(axis, spoke));
  };
  for (int i = 0; i < kPieces; ++i) canvas.add_line(at(i), at(i + 1), ink, 1.5);
  if (angles.low == 0 && hinge.motor) return canvas.add_arrow(at(kPieces - 3), at(kPieces), ink, 2);
  for (const int end : {0, kPieces})
    canvas.add_line(mix(*hinge.point, at(end), 0.75), mix(*hinge.point, at(end), 1.2), ink, 2);
}

/// A motor turns its second end one way and its first the other, and what is seen to turn is the
/// one with less inertia about the axis: a wheel, and not its chassis. Returns 1 for the second.
double sense_of_lighter_end(const Joint& hinge, const Scene& scene) {
  const Vec3 axis = *axis_of(hinge);
  const auto moment_of = [&](std::optional<std::size_t> end) {
    if (!end || !is_dynamic(scene, *end) || !inertia_of(scene, *end).can_turn()) return kInfinity;
    const Object& object = object_at(scene, *end);
    return dot(axis, inertia_of(scene, *end).angular_momentum_from(axis, orientation_of(object))) +
           object.mass * squared(across(object.position - anchors_of(hinge, scene)[0], axis));
  };
  const JointEnds ends = ends_of(hinge, scene);
  return moment_of(ends[0]) < moment_of(ends[1]) ? -1 : 1;
}

void mark_joint(const Joint& joint, bool is_selected, const Canvas& canvas) {
  const auto* placed = joint_as<PointJoint>(joint);
  if (placed == nullptr || (!is_selected && canvas.scene.joints.size() > kMaxMarkedJoints / 10))
    return;
  mark_pin(*placed->point, is_selected, canvas);
  const auto* hinge = std::get_if<HingeJoint>(&joint);
  if (hinge != nullptr && hinge->limits)
    draw_arc(joint, {hinge->limits->low - hinge->angle, hinge->limits->high - hinge->angle}, 30,
             with_opacity(canvas.inks.text, 0.7), canvas);
  if (hinge != nullptr && hinge->motor && hinge->motor->speed != 0)
    draw_arc(
        joint,
        {0, std::copysign(240, hinge->motor->speed) * sense_of_lighter_end(joint, canvas.scene)},
        19, canvas.inks.legible(colors::kOrange), canvas);
}

}  // namespace

void draw_joints(const Canvas& canvas) {
  for (std::size_t i = 0; i < canvas.scene.joints.size(); ++i) {
    const Joint& joint = canvas.scene.joints[i];
    const bool is_selected =
        !canvas.viewpoint.selected_parts.empty() && canvas.is_selected(child_pointer("/joints", i));
    const std::vector<JointPiece> pieces = figure_of(joint, canvas.scene);
    for (const JointPiece& piece : pieces) draw_piece(piece, joint, is_selected, canvas);
    if (!pieces.empty()) canvas.on_top([&] { mark_joint(joint, is_selected, canvas); });
  }
}

}  // namespace carom
