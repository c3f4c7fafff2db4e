// The velocity half of RATTLE (Andersen, 1983). The contacts' impulses over the second half of the
// substep are taken back and found again with the kicks, so a contact can ease off but never pull.

#include <set>

#include "core/sim/steps/islands/island_solver.hpp"
#include "core/sim/steps/tolerances.hpp"

namespace carom {
namespace {

/// Its load is taken back out of the velocities, so that the solver may lessen it.
void add_loaded_point(ConstraintProblem& problem, const std::array<std::uint32_t, 2>& slots,
                      const CachedPoint& point, double friction, double seconds) {
  const Vec3 pressing = dot(point.force, point.normal) * point.normal;
  const bool sticks = point.sticks;
  Constraint& added = problem.add(slots[0], slots[1], {point.normal, point.arm_a, point.arm_b},
                                  sticks ? friction : 0);
  added.guess(seconds / 2 * (sticks ? point.force : pressing), 0);
  for (const ConstraintRow<double>& row : added.rows)
    row.apply(-row.impulse, problem.bodies[added.a].velocity, problem.bodies[added.b].velocity);
}

template <class Visit>
void for_each_mover(const Mechanism& mechanism, const Visit& visit) {
  for (const JointedBody& part : mechanism.bodies)
    if (part.is_dynamic()) visit(*part.object);
}

void add_held_rows(const World& world, const Mechanism& mechanism, ConstraintProblem& problem) {
  for (std::size_t i = 0; i < mechanism.rows().size(); ++i)
    if (const std::optional<BoundedRow> row = mechanism.states[i].is_held
                                                  ? bounded_row(world, mechanism, i, problem.bodies)
                                                  : std::nullopt)
      problem.rows.emplace_back(*row).bounds.low = -kInfinity;
}

}  // namespace

void IslandSolver::project_kicks(StepState& state, std::span<const Kick> kicks, double seconds) {
  World& world = state.world;
  ++state.visit;
  nearby_.clear();
  problem_.bodies.clear();
  problem_.clear_rows();
  const auto slot_of = [&](BodyIndex index) {
    BodyState& body = world.bodies[index];
    if (std::exchange(body.visit, state.visit) == state.visit) return body.slot;
    nearby_.push_back(index);
    const SolverBody moving = solver_body_of(body);
    problem_.bodies.push_back(
        {{.inverse_mass = moving.velocity.inverse_mass}, moving.inverse_inertia, moving.is_planar});
    return body.slot = static_cast<std::uint32_t>(nearby_.size() - 1);
  };
  double largest_kick = 0;
  std::set<std::uint32_t> mechanisms;
  for (const Kick& kick : kicks) {
    const std::uint32_t slot = slot_of(kick.body);
    problem_.bodies[slot].velocity.linear = kick.velocity;
    problem_.bodies[slot].velocity.angular = kick.spin;
    largest_kick =
        std::max(largest_kick, length(kick.velocity) +
                                   length(kick.spin) * world.bodies[kick.body].collider.radius);
  }
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows on the way
  for (std::size_t next = 0; next < nearby_.size(); ++next) {
    if (!world.bodies[nearby_[next]].is_dynamic()) continue;
    if (const std::optional<std::uint32_t> index = world.bodies[nearby_[next]].mechanism;
        index && mechanisms.insert(*index).second)
      for_each_mover(world.mechanisms[*index], slot_of);
    for (const Neighbour& neighbour : state.pairs.of(nearby_[next])) {
      Pair& pair = state.pairs[neighbour.pair];
      if (!pair.is_resting || std::exchange(pair.visit, state.visit) == state.visit) continue;
      const std::array slots{slot_of(pair.a), slot_of(pair.b)};
      const double friction = world.material_of(pair.a, pair.b).static_friction;
      for (const CachedPoint& point : state.contacts.of(pair))
        add_loaded_point(problem_, slots, point, friction, seconds);
    }
  }
  if (!mechanisms.empty()) problem_.bodies.emplace_back();
  for (const std::uint32_t index : mechanisms)
    add_held_rows(world, world.mechanisms[index], problem_);
  solver_.solve(problem_, {kKickTolerance * largest_kick}, state.work);
  for (const Kick& kick : kicks) {
    BodyVelocity<double>& change = problem_.bodies[world.bodies[kick.body].slot].velocity;
    world.bodies[kick.body].motion.path.velocity -= kick.velocity;
    change.angular -= kick.spin;
  }
  for (std::size_t i = 0; i < nearby_.size(); ++i) {
    BodyState& body = world.bodies[nearby_[i]];
    if (!body.is_dynamic()) continue;
    body.motion.path.velocity += problem_.bodies[i].velocity.linear;
    body.motion.angular_momentum += body.inertia.angular_momentum_from(
        problem_.bodies[i].velocity.angular, body.motion.orientation);
  }
}

}  // namespace carom
