// Impacts of balls on hot walls.

#include "core/sim/dynamics/impacts.hpp"

namespace carom {

/// Returns the impulse along the normal.
double Impacts::heat_free_ball(World& world, std::uint32_t slot, const Vec3& normal, double mass,
                               double temperature) {
  Vec3& velocity = problem_.bodies[slot].velocity.linear;
  const Vec3 arrival = std::exchange(velocity, world.hot_walls.emit(normal, temperature, mass));
  world.tally.input += mass * (squared(velocity) - squared(arrival)) / 2;
  return mass * dot(velocity - arrival, normal);
}

/// Only its speed along the normal is drawn, for the mass that its joints give it that way, which
/// also leads to equipartition. Its ropes, limits and motors give way.
double Impacts::heat_jointed_ball(World& world, IslandSystem& system, std::uint32_t slot,
                                  const Vec3& normal, double temperature) {
  std::vector<Twist> response(system.bodies.size());  // to a unit impulse on the ball
  response[slot].linear = system.bodies[slot].inverse_mass * normal;
  std::vector<std::uint32_t> equalities;
  std::vector<double> amounts(system.rows.size());
  for (std::uint32_t i = 0; i < system.rows.size(); ++i)
    if (system.rows[i].is(Row::Kind::Equality)) equalities.push_back(i);
  system.activate(equalities);
  system.solve([&](std::uint32_t row) { return -system.along(row, response); }, amounts);
  for (const std::uint32_t row : equalities) system.respond(row, amounts[row], response);

  const double inverse_mass = dot(normal, response[slot].linear);
  if (!(inverse_mass > 0)) return 0;
  const double arrival = dot(normal, problem_.bodies[slot].velocity.linear);
  const double departure = dot(normal, world.hot_walls.emit(normal, temperature, 1 / inverse_mass));
  const double impulse = (departure - arrival) / inverse_mass;
  world.tally.input += impulse * (departure + arrival) / 2;
  for (std::uint32_t i = 0; i < response.size(); ++i)
    problem_.pusher()(i, {impulse * response[i].linear, impulse * response[i].angular});
  return impulse;
}

/// Sends each ball that strikes something hot and fixed on its way.
void Impacts::leave_hot_walls(StepState& state, IslandSystem& system) {
  World& world = state.world;
  for (std::size_t i = 0; i < points_.size(); ++i) {
    TouchingPoint& point = points_[i];
    const Pair& pair = state.pairs[point.pair];
    const bool is_a = world.bodies[pair.a].is_dynamic();
    const BodyIndex ball = is_a ? pair.a : pair.b;
    if (!point.material.temperature || !world.bodies[ball].collider.is_ball() ||
        world.bodies[is_a ? pair.b : pair.a].can_move || closing_at(point) <= point.least_closing)
      continue;
    const auto velocities = [&] {
      return std::array{problem_.bodies[point.a].velocity.linear,
                        problem_.bodies[point.b].velocity.linear};
    };
    const std::array before = velocities();
    const Vec3 normal = (is_a ? 1.0 : -1.0) * point.geometry.normal;
    const std::uint32_t slot = system.slot_of(ball);
    const double temperature = *point.material.temperature;
    const double impulse =
        world.is_jointed(ball)
            ? heat_jointed_ball(world, system, slot, normal, temperature)
            : heat_free_ball(world, slot, normal, world.bodies[ball].mass, temperature);
    point.impulse = impulse * point.geometry.normal;
    record(state, {i, point.geometry.arm_a, before, velocities(), impulse});
  }
}

}  // namespace carom
