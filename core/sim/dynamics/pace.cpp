#include "core/sim/dynamics/pace.hpp"

#include "core/base/math.hpp"
#include "core/sim/contact/constants.hpp"
#include "core/sim/dynamics/constants.hpp"

namespace carom {
namespace {

double short_step_share(double burst) {
  return std::ldexp(kShortestStep, static_cast<int>(burst));
}

}  // namespace

double Pace::still_speed() const {
  return kStillShare * speed;
}

double Pace::short_step() const {
  return seconds * std::min(short_step_share(burst), kLongestShortStep);
}

bool Pace::is_swamped() const {
  return short_step_share(burst) > 2 * kLongestShortStep;
}

Pace pace_of(StepState& state, std::span<const BodyIndex> members) {
  World& world = state.world;
  Pace pace{.seconds = 4 * state.step};
  for (const BodyIndex member : members) {
    const BodyState& body = world.bodies[member];
    const double radius = body.collider.radius;
    const double spin = length(body.spin());
    const double pull = std::sqrt(
        std::max(squared(body.load.acceleration), squared(body.motion.path.acceleration)));
    const double falling = std::sqrt(pull * radius);
    const bool turning_matters = !body.collider.is_round() || world.is_jointed(member);
    pace.speed = std::max(pace.speed, length(body.motion.path.velocity) + spin * radius + falling);
    if (body.is_dynamic()) pace.energy += body.kinetic_energy() + body.mass * pull * radius / 10;
    pace.acceleration = std::max(pace.acceleration, pull);
    pace.seconds = std::min(pace.seconds, 1 / ((turning_matters ? spin : 0) + falling / radius));
  }
  for (const BodyIndex member : members) {
    EventCounts& events = world.bodies[member].events;
    if (const double elapsed = state.time() - events.time; elapsed > 0) {
      const double drained = elapsed / (kStepsPerEvent * kLongestShortStep * pace.seconds);
      const double kept = events.impacts + events.changes > 0
                              ? math::exp(-elapsed / (kEventMemory * world.time_scale))
                              : 0;
      events = {state.time(), std::max(events.burst - drained, 0.0), kept * events.impacts,
                kept * events.changes};
    }
    pace.burst = std::max(pace.burst, events.burst);
  }
  return pace;
}

void count_event(StepState& state, std::span<const BodyIndex> members, Pace& pace) {
  if (!pace.is_swamped()) ++pace.burst;
  for (const BodyIndex member : members) {
    EventCounts& events = state.world.bodies[member].events;
    events.burst = pace.burst;
    ++events.changes;
  }
}

double resting_speed(double pressing, double size, double seconds) {
  return pressing > 0
             ? std::max(std::sqrt(2 * kLowestHop * size * pressing), 2 * seconds * pressing)
             : 0;
}

double elastic_resting_speed(const World& world, const Pair& pair, double energy) {
  if (world.material_of(pair.a, pair.b).restitution < 1) return kInfinity;
  const auto mass_of = [&](BodyIndex end) {
    return world.bodies[end].is_dynamic() ? world.bodies[end].mass : 0;
  };
  return std::sqrt(2 * kElasticLoss * energy / std::max(mass_of(pair.a), mass_of(pair.b)));
}

}  // namespace carom
