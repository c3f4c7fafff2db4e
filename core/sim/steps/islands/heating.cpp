#include "core/sim/steps/islands/island_solver.hpp"

namespace carom {
namespace {

/// The mechanism at rest, just after one of its objects is given a unit impulse through its centre.
/// Its ropes, limits and motors give way.
Mechanism kicked(Mechanism mechanism, BodyIndex object, const Vec3& direction) {
  for (std::size_t i = 0; i < mechanism.states.size(); ++i)
    mechanism.states[i].is_held = mechanism.rows()[i].kind == JointRow::Kind::Equality;
  for (JointedBody& part : mechanism.bodies) {
    part.velocity = part.object == object ? part.inverse_mass * direction : Vec3(0);
    part.spin = {};
  }
  mechanism.project_velocities();
  return mechanism;
}

}  // namespace

/// Returns the impulse along the normal.
double IslandSolver::heat_free_ball(World& world, const BodyState& ball, const Vec3& normal,
                                    double temperature) {
  Vec3& velocity = island_.bodies[ball.slot].velocity.linear;
  const Vec3 arrival =
      std::exchange(velocity, world.hot_walls.emit(normal, temperature, ball.mass));
  world.tally.input += ball.mass * (squared(velocity) - squared(arrival)) / 2;
  return ball.mass * dot(velocity - arrival, normal);
}

/// Only its speed along the normal is drawn, for the mass that its joints give it that way, which
/// also leads to equipartition.
double IslandSolver::heat_jointed_ball(StepState& state, BodyIndex ball, const Vec3& normal,
                                       double temperature) {
  World& world = state.world;
  Mechanism& mechanism = world.mechanisms[*world.bodies[ball].mechanism];
  world.load(mechanism, state.now);
  const Mechanism response = kicked(mechanism, ball, normal);
  const double inverse_mass =
      dot(normal, std::ranges::find(response.bodies, ball, &JointedBody::object)->velocity);
  if (!(inverse_mass > 0)) return 0;
  const double arrival = dot(normal, island_.bodies[world.bodies[ball].slot].velocity.linear);
  const double departure = dot(normal, world.hot_walls.emit(normal, temperature, 1 / inverse_mass));
  const double impulse = (departure - arrival) / inverse_mass;
  world.tally.input += impulse * (departure + arrival) / 2;
  for (const JointedBody& part : response.bodies) {
    if (!part.is_dynamic()) continue;
    BodyVelocity<double>& velocity = island_.bodies[world.bodies[*part.object].slot].velocity;
    velocity.linear += impulse * part.velocity;
    velocity.angular += impulse * part.spin;
  }
  return impulse;
}

/// Sends each ball that strikes something hot and fixed on its way. Returns whether there was one.
bool IslandSolver::leave_hot_walls(StepState& state) {
  World& world = state.world;
  bool has_left = false;
  for (std::size_t i = 0; i < touching_.size(); ++i) {
    TouchingPoint& point = touching_[i];
    const bool is_a = island_.bodies[point.a].is_dynamic();
    const BodyIndex index = island_.members[is_a ? point.a : point.b];
    const BodyState& ball = world.bodies[index];
    const Vec3 normal = (is_a ? 1.0 : -1.0) * point.geometry.normal;
    const auto velocities = [&] {
      return std::array{island_.bodies[point.a].velocity.linear,
                        island_.bodies[point.b].velocity.linear};
    };
    const std::array before = velocities();
    if (!point.material.temperature || !ball.collider.is_ball() ||
        world.bodies[island_.members[is_a ? point.b : point.a]].type != MotionType::Static ||
        -dot(before[is_a ? 0 : 1], normal) <= point.least_closing)
      continue;
    const double impulse =
        ball.mechanism ? heat_jointed_ball(state, index, normal, *point.material.temperature)
                       : heat_free_ball(world, ball, normal, *point.material.temperature);
    point.impulse = impulse * point.geometry.normal;
    record(state, {i, point.geometry.arm_a, before, velocities(), impulse});
    has_left = true;
  }
  return has_left;
}

}  // namespace carom
