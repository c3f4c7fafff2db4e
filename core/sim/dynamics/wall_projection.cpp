#include "core/sim/dynamics/wall_projection.hpp"

#include "core/sim/contact/walls.hpp"

namespace carom {
namespace {

constexpr int kMaxWallProjections = 40;
/// A mechanism that would have to move a body by over this share of its radius is jammed against
/// the wall, and is left there.
constexpr double kLongestWallProjection = 0.5;

/// A stop for each member that is beyond a wall. It leaves turning out, since a turn could take
/// another corner through.
void add_wall_rows(const World& world, IslandSystem& system) {
  for (std::uint32_t slot = 0; slot < system.members().size(); ++slot) {
    const Placed own{world.bodies[system.members()[slot]].collider, system.bodies[slot].pose};
    for (const BodyState& wall : std::span(world.bodies).subspan(world.object_count))
      if (const double depth = wall.collider.is_half_space() ? depth_beyond(own, wall) : 0;
          depth > 0) {
        system.rows.add_term({slot, wall.axes[2]});
        system.rows.finish({.value = -depth, .kind = Row::Kind::Stop, .size = own.collider.radius});
      }
  }
}

/// Equalities and the stops that are passed. A wall's stands by the first row on its body, which
/// keeps the matrix near its diagonal.
std::vector<std::uint32_t> rows_to_meet(const IslandSystem& system, std::uint32_t of_joints) {
  std::vector<std::uint32_t> rows;
  std::vector<std::uint32_t> first_rows(system.bodies.size(), of_joints);
  for (std::uint32_t i = 0; i < system.rows.size(); ++i) {
    if (system.rows[i].is(Row::Kind::Equality) || system.rows[i].violation() > 0) rows.push_back(i);
    for (const RowTerm& term : system.rows.terms_of(i))
      first_rows[term.body] = std::min(first_rows[term.body], i);
  }
  std::ranges::stable_sort(rows, {}, [&](std::uint32_t i) {
    return i < of_joints ? i : first_rows[system.rows.terms_of(i)[0].body];
  });
  return rows;
}

}  // namespace

void project_within_walls(const StepState& state, IslandSystem& system) {
  const std::vector<RigidBody> first = system.bodies;
  const std::uint32_t of_joints = system.rows.size();
  bool has_moved = true;
  for (int round = 0; has_moved && round < kMaxWallProjections; ++round) {
    add_wall_rows(state.world, system);
    system.activate(rows_to_meet(system, of_joints));
    has_moved = system.step_toward_rows();
    for (std::size_t i = 0; i < system.members().size(); ++i)
      if (distance(system.bodies[i].pose.position, first[i].pose.position) >
          kLongestWallProjection * state.world.bodies[system.members()[i]].collider.radius) {
        system.bodies = first;
        has_moved = false;
      }
    system.renew_joint_rows(state, state.now);
  }
}

}  // namespace carom
