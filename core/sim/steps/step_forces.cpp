// The smooth forces of a substep: loads, the closing kick of velocity Verlet, and drag.

#include "core/base/math.hpp"
#include "core/sim/steps/step_solver.hpp"
#include "core/sim/steps/tolerances.hpp"

namespace carom {

/// The first half of a whole substep's drag is too much for a part of one, at first.
void StepSolver::correct_drag(double seconds) {
  if (top_drag_ == 0 || top_drag_ * substep_.length >= 1 || seconds == substep_.length) return;
  for (BodyState& body : state_.world.objects()) {
    if (!body.is_awake || !body.is_dynamic() || body.since > 0) continue;
    const double lag = body.drag * (substep_.length - seconds) / 2;
    body.displace(lag * seconds * body.motion.path.velocity, {});
    body.motion.path.acceleration *= 1 - lag;
  }
}

void StepSolver::find_loads() {
  for (BodyIndex i = 0; i < state_.world.object_count; ++i)
    loads_[i] = {state_.world.bodies[i].steady};
  field_step_ = kInfinity;
  state_.world.field.apply(
      ForceField::Kind::Varying, [&](std::size_t i) { return state_.world.probe(i); },
      [&](std::size_t i, const SpecificForce& specific) {
        const BodyState& body = state_.world.bodies[i];
        loads_[i].acceleration += specific.acceleration;
        if (body.inertia.can_turn()) loads_[i].torque += body.mass * specific.torque;
        if (specific.is_driven) loads_[i].driven += specific.acceleration;
        if (body.is_awake) field_step_ = std::min(field_step_, specific.longest_step);
      });
  springs_.apply(state_.world, loads_);
}

void StepSolver::kick(double seconds) {
  double input = 0;
  kicks_.clear();
  for (BodyIndex i = 0; i < state_.world.object_count; ++i) {
    BodyState& body = state_.world.bodies[i];
    const Load& after = loads_[i];
    Load& before = body.load;
    if (!body.is_dynamic()) {
      input -= body.mass * dot(before.acceleration + after.acceleration,
                               body.travel);  // carrying it against its links
    } else if (body.is_awake) {
      const Vec3 change = seconds / 2 * (after.acceleration - before.acceleration);
      body.motion.path.velocity += change;
      if (body.is_supported && !body.is_in_crowd &&
          squared(change) > squared(kLeastKick * seconds) * squared(after.acceleration))
        kicks_.push_back({i, change});
      if (state_.world.field.is_restless()) {
        body.motion.angular_momentum += seconds / 2 * (after.torque - before.torque);
        input += body.mass * dot(before.driven + after.driven, body.travel) +
                 dot(before.torque + after.torque, body.turn);
      }
    }
    before = after;
  }
  state_.world.tally.input += input / 2;
  if (!kicks_.empty()) flight_.project_kicks(state_, kicks_, seconds);
}

// Half before the flight and half after, each exact, which is second order and never reverses
// anything.
void StepSolver::apply_drag(double seconds) {
  if (top_drag_ == 0) return;
  const double usual = math::exp(-top_drag_ * seconds);
  double dissipated = 0;
  for (BodyState& body : state_.world.objects()) {
    const double kept = body.drag == top_drag_ ? usual : math::exp(-body.drag * seconds);
    Vec3& velocity = body.motion.path.velocity;
    dissipated += body.mass * (1 - kept * kept) * squared(velocity);
    velocity = squared(velocity) < kNegligibleSquaredSpeed ? Vec3(0) : kept * velocity;
  }
  state_.world.smooth_losses += dissipated / 2;
}

}  // namespace carom
