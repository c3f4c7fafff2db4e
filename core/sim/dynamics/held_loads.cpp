#include "core/sim/dynamics/held_loads.hpp"

#include <fmt/format.h>

#include "core/base/math.hpp"
#include "core/sim/dynamics/constants.hpp"
#include "core/sim/dynamics/platform_load.hpp"

namespace carom {
namespace {

/// Verlet's method is stable below 2/ω, and follows a vibration well below 0.04/ω. That is kept to
/// unless it is finer than the Springs handout's own step.
double step_for_vibration(double frequency) {
  return std::min(0.8 * 2 / frequency, std::max(0.04 / frequency, 3e-4));
}

/// Drag is applied exactly, so however strong it is it needs no step shorter than 0.1 ms.
double step_for_drag(double rate) {
  return std::max(0.25 / rate, 1e-4);
}

void judge_spring_step(World& world, double step, std::size_t updates) {
  // In updates of a link or a ball for each simulated second.
  constexpr double kSlowWork = 3e8;
  constexpr double kHopelessWork = 3e10;
  const auto too_stiff = [&](std::string_view outcome) {
    return Diagnostic{{},
                      Problem::Solver,
                      fmt::format("the links or the platform are so stiff for the balls' mass that "
                                  "they need steps of {:.2g} s, {}",
                                  step, outcome),
                      "lower /springs/stiffness or /platform/stiffness, or make the balls heavier",
                      {"/springs/stiffness", "/platform/stiffness"}};
  };
  const double work = static_cast<double>(updates) / step;
  if (work > kSlowWork) world.warning = too_stiff("so this will run slowly");
  if (step < kHopelessStep || (work > kHopelessWork && step < 1000 * kHopelessStep))
    world.fault = too_stiff("which would be hopelessly slow");
}

void add_drag(BodyState& body, double seconds) {
  const Vec3 dragged = share_left_by_drag(body.drag, seconds) *
                       (body.load.acceleration - body.drag * body.motion.path.velocity);
  body.load.resisting += dragged - std::exchange(body.load.acceleration, dragged);
}

}  // namespace

Diagnostic close_pass() {
  return {{},
          Problem::Solver,
          "an object passed too close to a well, a source or another that pulls it, to be followed "
          "accurately",
          "raise the softening"};
}

double checked_spring_rate(World& world, const IslandSystem& system) {
  if (system.rows.fault != nullptr) world.fault = *system.rows.fault;
  const double rate = system.top_spring_rate();
  if (rate * kHopelessStep * world.time_scale > 1)
    world.fault = Diagnostic{at_pointer("/joints"), Problem::Solver,
                             "a spring is so stiff, or so damped, for its objects' mass that the "
                             "run would be hopelessly slow",
                             "soften it, or use a rod"};
  return rate;
}

double longest_field_step(StepState& state, std::span<const BodyIndex> members) {
  World& world = state.world;
  Load unused;
  return add_field_loads(world, members,
                         {[&](std::size_t i) { return world.probe(i); }, state.time(), true},
                         [&](std::size_t /*body*/) -> Load& { return unused; })
      .longest;
}

double longest_spring_step(StepState& state, std::span<const BodyIndex> members) {
  World& world = state.world;
  double frequency = 0;
  std::size_t updates = members.size();
  world.for_each_group(members, [&](const Group& group) {
    for (const std::uint32_t index : group.structures) {
      frequency = std::max(frequency, world.structures[index].top_frequency);
      updates += world.structures[index].links.size();
    }
  });
  double drag = 0;
  double on_platform = 0;  // ω²
  for (const BodyIndex member : members) {
    drag = std::max(drag, world.bodies[member].drag);
    if (world.platform && member < world.ball_count)
      on_platform =
          std::max(on_platform, world.platform->stiffness * world.bodies[member].inverse_mass);
  }
  const double step = step_for_vibration(std::sqrt(squared(frequency) + on_platform));
  judge_spring_step(world, step, updates);
  return std::min(step, step_for_drag(drag));
}

FixedStep next_fixed_step(const StepState& state, double longest) {
  constexpr double kLeeway = 1e-3;  // of a step, which covers the rounding of the clock
  const double whole = state.world.time_step;
  longest = std::min(longest, std::max(kLongestFixedStep, state.step));
  const double nominal = whole / std::ceil(whole / longest * (1 - kLeeway));
  const double left = whole * std::ceil((state.time() + kLeeway * nominal) / whole) - state.time();
  return {std::min(left / std::max(1.0, std::ceil(left / nominal - kLeeway)), state.longest_plan),
          nominal};
}

double hold_loads(StepState& state, std::span<const BodyIndex> members, double ahead,
                  double seconds) {
  World& world = state.world;
  for (const BodyIndex member : members) {
    BodyState& body = world.bodies[member];
    const Vec3 support = body.motion.path.acceleration - body.load.acceleration;
    (body.load = body.steady_load()).support = support;
  }
  const auto position_of = [&](std::size_t i) {
    return world.bodies[i].motion.path.position + ahead * world.bodies[i].motion.path.velocity;
  };
  const auto state_of = [&](std::size_t i) {
    const BodyState& body = world.bodies[i];
    KinematicState found{position_of(i), body.motion.path.velocity_at(ahead),
                         body.motion.orientation};
    if (!world.field->follows_turning()) return found;
    found.orientation = body.orientation_at(body.since + ahead);
    found.spin = body.spin_at(body.since + ahead, found.orientation);
    return found;
  };
  FieldSteps steps = add_field_loads(world, members, {state_of, state.time() + ahead, true},
                                     [&](std::size_t i) -> Load& { return world.bodies[i].load; });
  world.for_each_group(members, [&](const Group& group) {
    for (const std::uint32_t index : group.structures) {
      Structure& structure = world.structures[index];
      world.dissipate(
          structure.pull(state.time(), seconds, position_of, [&](BodyIndex i, const Vec3& force) {
            BodyState& ball = world.bodies[i];
            if (ball.can_move) ball.load.acceleration += force * (1 / ball.mass);
          }));
      state.work += kWorkPerRow / 10 * static_cast<double>(structure.links.size());
    }
  });
  for (const BodyIndex member : members) {
    BodyState& body = world.bodies[member];
    if (!body.is_dynamic()) continue;
    if (body.drag > 0) add_drag(body, seconds);
    if (world.platform && member < world.ball_count)
      steps.longest = std::min(steps.longest, add_platform_load(world, member, body, seconds));
    if (world.is_planar) body.load.flatten();
  }
  state.work +=
      static_cast<double>(world.field->work()) + kWorkPerRow * static_cast<double>(members.size());
  return steps.longest;
}

// Carrying a ball against its links is work too.
void book_held_load(StepState& state, BodyIndex index) {
  World& world = state.world;
  const BodyState& body = world.bodies[index];
  const Load& load = body.load;
  world.tally.input +=
      body.mass * dot(body.is_dynamic() ? load.driven : -load.acceleration, body.travel) +
      dot(load.driven_torque, body.turn);
  world.dissipate(-body.mass * dot(load.resisting, body.travel) -
                  dot(load.resisting_torque, body.turn));
  if (!world.field->burns(index)) return;
  world.tally.input +=
      (world.field->mass_at(index, state.time()) - body.mass) *
      world.energy_per_mass(index, {[&](std::size_t i) { return world.probe(i); }, state.time()});
  world.burn(index, state.time());
}

double share_left_by_drag(double rate, double seconds) {
  const double exponent = rate * seconds;
  // The series keeps the digits that the difference would lose.
  return exponent < 1e-3 ? 1 - exponent / 2 * (1 - exponent / 3 * (1 - exponent / 4))
                         : (1 - math::exp(-exponent)) / exponent;
}

}  // namespace carom
