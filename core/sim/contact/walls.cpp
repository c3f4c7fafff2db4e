#include "core/sim/contact/walls.hpp"

#include "core/geometry/tolerances.hpp"

namespace carom {
namespace {

/// Each move may push a body into another plane, as in a wedge.
constexpr int kMaxWallRounds = 16;

double height_above(const Vec3& point, const BodyState& plane) {
  return dot(point - plane.motion.path.position, plane.axes[2]);
}

/// Returns whether it moved the body.
bool move_out(BodyState& body, const BodyState& plane) {
  const double depth = depth_beyond(body.place(), plane);
  if (depth == 0) return false;
  const Vec3 shift = depth * (body.is_planar ? in_plane(plane.axes[2]) : plane.axes[2]);
  body.motion.path.position += shift;
  body.travel += shift;
  return true;
}

}  // namespace

double depth_beyond(const Placed& object, const BodyState& plane) {
  const double radius = object.collider.radius;
  if (height_above(object.pose.position, plane) >= radius) return 0;
  const double depth = -nearest_contact(object, plane.place(), 0).gap;
  return depth > kPositionRoundoff * (radius + largest(abs(object.pose.position))) ? depth : 0;
}

WallKeeper::WallKeeper(const World& world) : world_(world) {
  for (BodyIndex i = world.object_count; i < world.bodies.size(); ++i)
    if (world.bodies[i].collider.is_half_space() && !world.is_wall(i))
      planes_.push_back(&world.bodies[i]);
}

bool WallKeeper::is_by_wall(const Vec3& centre, double radius) const {
  return world_.box.walls == Walls::Solid && smallest(world_.box.size / 2.0 - abs(centre)) < radius;
}

bool WallKeeper::may_touch(const Vec3& centre, double radius) const {
  return is_by_wall(centre, radius) || std::ranges::any_of(planes_, [&](const BodyState* plane) {
           return height_above(centre, *plane) < radius;
         });
}

void WallKeeper::keep_within(BodyState& body) const {
  bool has_moved = body.is_dynamic();
  for (int round = 0; has_moved && round < kMaxWallRounds; ++round) {
    has_moved = false;
    for (const BodyState* plane : planes_) has_moved |= move_out(body, *plane);
    if (!is_by_wall(body.motion.path.position, body.collider.radius)) continue;
    for (const BodyState& wall : std::span(world_.bodies).last(6))
      has_moved |= move_out(body, wall);
  }
}

void keep_within_walls(StepState& state, std::span<const BodyIndex> members) {
  const WallKeeper walls(state.world);
  for (const BodyIndex member : members) walls.keep_within(state.world.bodies[member]);
}

}  // namespace carom
