#include "core/sim/contact/walls.hpp"

#include "core/geometry/tolerances.hpp"

namespace carom {
namespace {

/// Each move may push a body into another plane, as in a wedge.
constexpr int kMaxWallRounds = 16;

bool is_by_wall(const World& world, const BodyState& body) {
  return world.box.walls == Walls::Solid &&
         smallest(world.box.size / 2.0 - abs(body.motion.path.position)) < body.collider.radius;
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
  if (dot(object.pose.position - plane.motion.path.position, plane.axes[2]) >= radius) return 0;
  const double depth = -nearest_contact(object, plane.place(), 0).gap;
  return depth > kPositionRoundoff * (radius + largest(abs(object.pose.position))) ? depth : 0;
}

void keep_within_walls(StepState& state, std::span<const BodyIndex> members) {
  World& world = state.world;
  std::vector<const BodyState*> planes;
  for (BodyIndex i = world.object_count; i < world.bodies.size(); ++i)
    if (world.bodies[i].collider.is_half_space() && !world.is_wall(i))
      planes.push_back(&world.bodies[i]);
  if (planes.empty() && world.box.walls != Walls::Solid) return;
  for (const BodyIndex member : members) {
    BodyState& body = world.bodies[member];
    bool has_moved = body.is_dynamic();
    for (int round = 0; has_moved && round < kMaxWallRounds; ++round) {
      has_moved = false;
      for (const BodyState* plane : planes) has_moved |= move_out(body, *plane);
      if (!is_by_wall(world, body)) continue;
      for (const BodyState& wall : std::span(world.bodies).last(6))
        has_moved |= move_out(body, wall);
    }
  }
}

}  // namespace carom
