#include "core/view/joint_figure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/base/math.hpp"
#include "core/geometry/polyhedron.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/scene/queries.hpp"
#include "core/scene/solids.hpp"
#include "core/view/meshes.hpp"

namespace carom {
namespace {

using PieceKind = JointPiece::Kind;

constexpr Color kSteel{0.74, 0.77, 0.82};
constexpr Color kIron{0.52, 0.56, 0.64};
constexpr Color kBrass{0.9, 0.74, 0.36};
constexpr Color kHemp{0.82, 0.7, 0.5};

/// A slack rope hangs in this many pieces.
constexpr int kRopePieces = 16;

/// Collects the pieces of one joint. Sizes are in its thickness.
class Figure {
 public:
  Figure(const Joint& joint, const Scene& scene)
      : joint_(joint),
        scene_(scene),
        ends_(ends_of(joint, scene)),
        path_(path_of(joint, scene)),
        unit_(thickness_of(joint, scene)) {}

  void add(const RodJoint& rod) {
    add_piece(PieceKind::Bar, path_[0], path_[1], 1, kSteel);
    add_fixings(rod);
  }

  void add(const SpringJoint& spring) {
    add_piece(PieceKind::Coil, path_[0], path_[1], 3.2, kSteel);
    pieces.back().relaxed = spring.relaxed.value_or(0);
    add_fixings(spring);
  }

  void add(const RopeJoint& rope) {
    const std::vector<RopeStation> stations = stations_of(rope, scene_);
    const double slack = std::max(rope.length.value_or(0) / taut_length(stations) - 1, 0.0);
    std::pair<Vec3, Vec3> last{path_[0], path_[0]};  // where it meets a fixed pulley, and leaves it
    Vec3 arriving;
    for (std::size_t i = 1; i < stations.size(); ++i) {
      const RopeStation& from = stations[i - 1];
      const RopeStation& to = stations[i];
      const Strand strand(from, to);
      const bool is_fixed_pulley = !to.object && i + 1 < stations.size();
      const auto next = is_fixed_pulley ? add_pulley(i) : std::pair(to.centre, to.centre);
      add_strand(std::exchange(last, next).second + rim_of(from) * strand.spokes[0],
                 next.first + rim_of(to) * strand.spokes[1], slack);
      if (from.radius > 0)
        add_wrap(from, strand.spokes[0],
                 i == 1 ? 2 * kPi : wrap_angle(from, arriving, strand.spokes[0]));
      if (from.radius == 0 && from.object && i > 1)
        add_piece(PieceKind::Knob, from.centre, from.centre, 2, kBrass);
      arriving = strand.spokes[1];
    }
    if (stations.back().radius > 0) add_wrap(stations.back(), arriving, 2 * kPi);
    add_fixings(rope);
  }

  void add(const TrackJoint& track) {
    for (std::size_t i = 1; i < path_.size(); ++i)
      add_piece(PieceKind::Cord, path_[i - 1], path_[i], 1.4, kSteel);
    if (!track.closed)
      for (const Vec3& stop : {path_.front(), path_.back()})
        add_piece(PieceKind::Knob, stop, stop, 3.5, kIron);
  }

  // Wheels that touch get teeth, and others a belt.
  void add(const GearJoint& gear) {
    constexpr double kMeshingShare = 0.1;
    std::array<Sheave, 2> wheels;
    Vec2 angles;
    for (const int i : {0, 1}) {
      const Joint& geared = scene_.joints[joint_named(scene_, gear.joints[i]).value()];
      const auto* hinge = std::get_if<HingeJoint>(&geared);
      if (hinge == nullptr || gear.ratio == 0)
        return add_piece(PieceKind::Cord, path_[0], path_[1], 0.55, kBrass);
      const double sense = hinge->ends[1] ? 1 : -1;
      wheels[i] = {anchors_of(geared, scene_)[0], sense * *axis_of(geared),
                   wheel_radius(scene_, *ends_[i])};
      angles[i] = hinge->angle * kDegree;
    }
    const double ratio = std::abs(gear.ratio);
    const double apart = length(across(wheels[1].centre - wheels[0].centre, wheels[0].axis));
    const bool meshes =
        gear.ratio * dot(wheels[0].axis, wheels[1].axis) < 0 &&
        std::abs(wheels[0].radius + wheels[1].radius - apart) < kMeshingShare * apart;
    wheels[1].radius =
        meshes ? apart / (1 + ratio) : std::min(wheels[1].radius, wheels[0].radius / ratio);
    wheels[0].radius = ratio * wheels[1].radius;
    if (meshes) return add_teeth(wheels, angles);
    wheels[1].axis *= glm::sign(gear.ratio);
    const std::array strands{Strand(wheels[0], wheels[1]), Strand(wheels[1], wheels[0])};
    for (const std::size_t i : {0, 1}) {
      add_piece(PieceKind::Cord, wheels[i].centre + rim_of(wheels[i]) * strands[i].spokes[0],
                wheels[1 - i].centre + rim_of(wheels[1 - i]) * strands[i].spokes[1], 0.55, kHemp);
      add_wrap(wheels[i], strands[i].spokes[0],
               wrap_angle(wheels[i], strands[1 - i].spokes[1], strands[i].spokes[0]));
    }
  }

  void add(const PivotJoint& /*pivot*/) {
    add_piece(PieceKind::Knob, path_[0], path_[0], 2.6, is_fixed() ? kIron : kBrass);
    add_arms();
  }

  void add(const HingeJoint& hinge) {
    add_across(PieceKind::Wheel, path_[0], *axis_of(joint_), {hinge.motor ? 4 : 2.6, 2.6},
               is_fixed() ? kIron : kSteel);
    add_across(PieceKind::Wheel, path_[0], *axis_of(joint_), {1.1, 4.4}, kBrass);
    add_arms();
    if (hinge.stiffness > 0) add_spiral(hinge);
  }

  // The rail is the first end's, and runs between the limits or well past the carriage.
  void add(const SliderJoint& slider) {
    const Vec3 axis = *axis_of(joint_);
    const double reach = bounding_sphere(scene_, *ends_[ends_[1] ? 1 : 0]).radius;
    const Interval travel = slider.limits.value_or(Interval{
        std::min(slider.travel, 0.0) - 3 * reach, std::max(slider.travel, 0.0) + 3 * reach});
    const Vec3 low = path_[0] + (travel.low - slider.travel - 3.5 * unit_) * axis;
    const Vec3 high = path_[0] + (travel.high - slider.travel + 3.5 * unit_) * axis;
    add_piece(PieceKind::Bar, low, high, 0.8, kSteel);
    if (slider.limits)
      for (const Vec3& stop : {low, high})
        add_across(PieceKind::Wheel, stop, axis, {2.4, 0.5}, kIron);
    add_across(PieceKind::Block, path_[0], axis, {1.8, 3}, kBrass);
    if (slider.stiffness > 0) {
      add_piece(PieceKind::Coil, low, path_[0], 3.2, kSteel);
      pieces.back().relaxed = slider.relaxed - travel.low;
    }
    add_arm(0, path_[0] - slider.travel * axis);
    add_arm(1, path_[0]);
  }

  void add(const WeldJoint& /*weld*/) {
    add_across(PieceKind::Block, path_[0], {0, 0, 1}, {1.8, 1.8}, kIron);
    add_arms();
  }

  std::vector<JointPiece> pieces;

 private:
  bool is_fixed() const { return !ends_[0] || !ends_[1]; }

  void add_piece(PieceKind kind, const Vec3& from, const Vec3& to, double radius,
                 const Color& color) {
    pieces.push_back({kind, from, to, radius * unit_, color});
  }

  /// With a radius and a half length.
  void add_across(PieceKind kind, const Vec3& centre, const Vec3& axis, const Vec2& size,
                  const Color& color) {
    add_piece(kind, centre - size.y * unit_ * axis, centre + size.y * unit_ * axis, size.x, color);
  }

  /// What carries a point that lies off its object.
  void add_arm(std::size_t end, const Vec3& point) {
    if (!ends_[end]) return;
    add_piece(PieceKind::Bar,
              point + wrapped(scene_.box, object_at(scene_, *ends_[end]).position - point), point,
              0.9, kSteel);
  }

  void add_arms() {
    for (const std::size_t end : {0, 1}) add_arm(end, path_[0]);
  }

  void add_fixings(const SpanJoint& span) {
    for (const std::size_t end : {0, 1}) {
      const Vec3& point = end == 0 ? path_.front() : path_.back();
      if (ends_[end] && (!span.points[end] || point == object_at(scene_, *ends_[end]).position))
        continue;
      add_piece(PieceKind::Knob, point, point, ends_[end] ? 1.6 : 2.6, ends_[end] ? kBrass : kIron);
      add_arm(end, point);
    }
  }

  /// The middle of a cord lies just outside the wheel that it is on.
  double rim_of(const Sheave& wheel) const {
    return wheel.radius > 0 ? wheel.radius + 0.55 * unit_ : 0;
  }

  /// A wheel, with cord round it for some radians up to a spoke.
  void add_wrap(const Sheave& wheel, const Vec3& leaving, double angle) {
    constexpr int kPieces = 24;
    const auto at = [&](int i) {
      return wheel.centre +
             rim_of(wheel) * (from_rotation_vector(-angle * i / kPieces * wheel.axis) * leaving);
    };
    add_across(PieceKind::Wheel, wheel.centre, wheel.axis, {0.98 * wheel.radius / unit_, 0.5},
               kIron);
    for (int i = 0; i < kPieces; ++i) add_piece(PieceKind::Cord, at(i), at(i + 1), 0.55, kHemp);
  }

  /// Of the numbers of teeth that look well, these come nearest to the ratio of the radii. A tooth
  /// of one faces a gap of the other.
  void add_teeth(const std::array<Sheave, 2>& wheels, const Vec2& angles) {
    constexpr Interval kTeeth{12, 24};  // on the smaller
    constexpr double kMostTeeth = 200;
    const Vec2 sizes =
        Vec2(wheels[0].radius, wheels[1].radius) / std::min(wheels[0].radius, wheels[1].radius);
    const auto misfit = [&](double count) { return distance(count * sizes, round(count * sizes)); };
    double fewer = kTeeth.low;
    for (int count = static_cast<int>(kTeeth.low); count <= kTeeth.high; ++count)
      if (misfit(count) < misfit(fewer) - 0.01) fewer = count;
    for (const int i : {0, 1}) {
      const auto& [centre, axis, radius] = wheels[i];
      const double count = std::min(std::round(fewer * sizes[i]), kMostTeeth);
      const double half = 0.2 * 2 * kPi * radius / count;
      const Vec3 toward = unit_or(across(wheels[1 - i].centre - centre, axis), perpendicular(axis));
      for (int tooth = 0; tooth < count; ++tooth) {
        const Vec3 out =
            from_rotation_vector((angles[i] + 2 * kPi * (tooth + i / 2.0) / count) * axis) * toward;
        add_piece(PieceKind::Block, centre + (radius - 2 * half) * out,
                  centre + (radius + 1.5 * half) * out, half / unit_,
                  object_at(scene_, *ends_[i]).color);
      }
    }
  }

  /// A clock spring, which winds up as the hinge turns.
  void add_spiral(const HingeJoint& hinge) {
    constexpr int kPieces = 72;
    const Vec3 axis = *axis_of(joint_);
    const double turn = 6 * kPi + std::clamp(hinge.angle * kDegree, -4 * kPi, 4 * kPi);
    const auto at = [&](int i) {
      const double share = 1.0 * i / kPieces;
      return path_[0] +
             unit_ * (3.5 * axis + (9 - 8 * share) * (from_rotation_vector(share * turn * axis) *
                                                      perpendicular(axis)));
    };
    for (int i = 0; i < kPieces; ++i) add_piece(PieceKind::Cord, at(i), at(i + 1), 0.3, kSteel);
  }

  /// A parabola that is longer than its chord by a share.
  void add_strand(const Vec3& from, const Vec3& to, double slack) {
    const Vec3 along = unit_or(to - from, Vec3(0, 1, 0));
    const Vec3 down = unit_or(across(Vec3(0.05, -1, 0), along), Vec3(1, 0, 0));
    const double sag = distance(from, to) * std::sqrt(slack * (0.375 + 0.25 * slack));
    const auto at = [&](double share) {
      return mix(from, to, share) + 4 * share * (1 - share) * sag * down;
    };
    for (int i = 0; i < kRopePieces; ++i)
      add_piece(PieceKind::Cord, at(1.0 * i / kRopePieces), at((i + 1.0) / kRopePieces), 0.55,
                kHemp);
  }

  /// The wheel lies inside the bend. Returns where the rope meets its rim and leaves it.
  std::pair<Vec3, Vec3> add_pulley(std::size_t bend) {
    constexpr double kWheel = 7;
    constexpr int kArcPieces = 8;
    const Vec3 back = unit_or(path_[bend - 1] - path_[bend], Vec3(0, -1, 0));
    const Vec3 on = unit_or(path_[bend + 1] - path_[bend], Vec3(0, -1, 0));
    const Vec3 axis = unit_or(cross(back, on), perpendicular(back));
    const Vec3 inward = unit_or(back + on, cross(axis, back));
    const Vec3 centre =
        path_[bend] + kWheel * unit_ / std::max(length(cross(back, inward)), 0.7) * inward;
    add_across(PieceKind::Wheel, centre, axis, {kWheel - 0.5, 1}, kIron);
    add_across(PieceKind::Wheel, centre, axis, {1.4, 1.8}, kBrass);
    const double half = math::acos(std::clamp(dot(cross(axis, back), inward), -1.0, 1.0));
    const auto at = [&](int i) {
      return centre - kWheel * unit_ *
                          (from_rotation_vector((1 - 2.0 * i / kArcPieces) * half * axis) * inward);
    };
    for (int i = 0; i < kArcPieces; ++i) add_piece(PieceKind::Cord, at(i), at(i + 1), 0.55, kHemp);
    return {at(0), at(kArcPieces)};
  }

  const Joint& joint_;
  const Scene& scene_;
  JointEnds ends_;
  std::vector<Vec3> path_;
  double unit_;
};

/// A surface about y, turned to lie along z from 0 to 1.
Mesh laid_along_z(const Polyhedron& surface) {
  const auto turned = [](const glm::vec3& v) { return glm::vec3(v.x, -v.z, v.y); };
  Mesh mesh = mesh_of(surface);
  for (Vertex& vertex : mesh)
    vertex = {turned(vertex.position) + glm::vec3(0, 0, 0.5), turned(vertex.normal)};
  return mesh;
}

}  // namespace

double thickness_of(const Joint& joint, const Scene& scene) {
  constexpr double kShareOfRadius = 0.13;
  double radius = kInfinity;
  for (const std::size_t object : objects_of(joint, scene)) {
    const Collider collider = placed(scene, object).collider;
    radius =
        std::min(radius, collider.is_ball() ? collider.radius
                                            : std::sqrt(collider.radius * collider.size() / 4));
  }
  return kShareOfRadius * radius;
}

std::vector<JointPiece> figure_of(const Joint& joint, const Scene& scene) {
  for (const std::size_t object : objects_of(joint, scene))
    if (!is_present(scene, object)) return {};
  Figure figure(joint, scene);
  std::visit([&](const auto& kind) { figure.add(kind); }, joint);
  return std::move(figure.pieces);
}

Mesh piece_mesh(PieceKind kind) {
  if (kind == PieceKind::Knob) return sphere_mesh(16, 12);
  if (kind == PieceKind::Coil) return coil_mesh();
  return laid_along_z(kind == PieceKind::Block
                          ? box_surface({2, 1, 2})
                          : cylinder_surface(1, 1, 0, kind == PieceKind::Wheel ? 32 : 12));
}

std::string piece_mesh_name(PieceKind kind) {
  return fmt::format("joint piece {}", static_cast<int>(kind));
}

}  // namespace carom
