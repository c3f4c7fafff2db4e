// The smooth forces of a substep: loads, the closing kick of velocity Verlet, and drag.

#include "core/base/math.hpp"
#include "core/sim/steps/step_solver.hpp"
#include "core/sim/steps/tolerances.hpp"

namespace carom {
namespace {

/// A substep covers at most so many radians of a joint's spring: where it is followed to second
/// order or near something, and otherwise.
constexpr double kRoughSpringStep = 0.05;
constexpr double kSmoothSpringStep = 1;
constexpr double kHopelessSpringStep = 1e-8;  // s

/// Less a constant, while its loads stay as they are.
double energy_of(const Mechanism& mechanism, const World& world) {
  double sum = 0;
  for (const JointedBody& part : mechanism.bodies)
    if (const BodyState* body = part.is_dynamic() ? &world.bodies[*part.object] : nullptr)
      sum += body->kinetic_energy() - body->mass * dot(body->load.acceleration, body->travel);
  return sum;
}

}  // namespace

/// The first half of a whole substep's drag is too much for a part of one, at first.
void StepSolver::correct_drag(double seconds) {
  if (state_.world.top_drag == 0 || state_.world.top_drag * substep_.length >= 1 ||
      seconds == substep_.length)
    return;
  for (BodyState& body : state_.world.objects()) {
    if (!body.is_awake || !body.is_dynamic() || body.since > 0 || !body.has_had_drag) continue;
    const double lag = body.drag * (substep_.length - seconds) / 2;
    body.displace(lag * seconds * body.motion.path.velocity, {});
    body.motion.path.acceleration *= 1 - lag;
  }
}

void StepSolver::find_loads(double time) {
  World& world = state_.world;
  for (BodyIndex i = 0; i < world.object_count; ++i) loads_[i] = {world.bodies[i].steady};
  field_step_ = kInfinity;
  world.field.apply_changing({[&](std::size_t i) { return world.probe(i); }, time, true},
                             [&](std::size_t i, const SpecificForce& specific) {
                               const BodyState& body = world.bodies[i];
                               loads_[i].add(specific, body.mass, body.motion.path.velocity,
                                             body.inertia.can_turn());
                               if (specific.fault != nullptr) world.fault = *specific.fault;
                               if (body.is_awake)
                                 field_step_ = std::min(field_step_, specific.longest_step);
                             });
  springs_.apply(world, loads_);
  add_joint_springs();
  for (std::size_t i = 0; state_.world.is_planar && i < loads_.size(); ++i) loads_[i].flatten();
}

/// Returns the longest step that they allow: their fastest vibration is within Gershgorin's bound.
double StepSolver::add_springs_of(Mechanism& mechanism) {
  World& world = state_.world;
  world.load(mechanism, 0);
  std::vector<Vec2> rates(mechanism.bodies.size());  // ω², and the rate of damping
  bool is_rough = false;
  for (std::size_t i = 0; i < mechanism.rows().size(); ++i) {
    const JointRow& row = mechanism.rows()[i];
    if (row.kind != JointRow::Kind::Spring) continue;
    double loss_rate = row.damping * squared(mechanism.rate_of(i));
    const double force = mechanism.states[i].force = mechanism.spring_force(i);
    for (std::size_t end = 0; end < 2; ++end) {
      const JointedBody& part = mechanism.bodies[mechanism.states[i].bodies[end]];
      if (!part.object) continue;
      Load& load = loads_[*part.object];
      load.acceleration += force / world.bodies[*part.object].mass * row.linear[end];
      if (!part.is_dynamic()) continue;
      if (part.inertia.can_turn()) load.torque += force * row.angular[end];
      load.loss_rate += std::exchange(loss_rate, 0);
      rates[mechanism.states[i].bodies[end]] +=
          Vec2(row.stiffness, row.damping) * mechanism.inverse_effective_mass(i);
      is_rough = is_rough || !world.bodies[*part.object].is_smooth ||
                 !state_.pairs.of(*part.object).empty();
    }
  }
  double fastest = 0;
  for (const Vec2& rate : rates) fastest = std::max({fastest, std::sqrt(rate.x), rate.y});
  return (is_rough ? kRoughSpringStep : kSmoothSpringStep) / fastest;
}

void StepSolver::add_joint_springs() {
  World& world = state_.world;
  joint_step_ = kInfinity;
  for (Mechanism& mechanism : world.mechanisms)
    if (mechanism.has(JointRow::Kind::Spring))
      joint_step_ = std::min(joint_step_, add_springs_of(mechanism));
  if (joint_step_ < kHopelessSpringStep * world.time_scale)
    world.fault = Diagnostic{at_pointer("/joints"), Problem::Solver,
                             "a spring is so stiff, or so damped, for its objects' mass that the "
                             "run would be hopelessly slow",
                             "soften it, or use a rod"};
}

/// Takes away what a substep of steady forces has left of each joint's error.
void StepSolver::project_joints() {
  World& world = state_.world;
  for (Mechanism& mechanism : world.mechanisms) {
    const BodyState& body = world.bodies[mechanism.moving_object()];
    world.load(mechanism, 0);
    if (body.is_smooth || !body.is_awake) continue;
    for (std::size_t i = 0; i < mechanism.rows().size(); ++i)
      if (mechanism.rows()[i].kind == JointRow::Kind::Motor) mechanism.states[i].is_held = false;
    const double before = energy_of(mechanism, world);
    mechanism.project();
    world.store(mechanism);
    if (body.is_in_crowd)
      world.contact_losses +=
          before - energy_of(mechanism, world);  // a rough solve leaves much to mend
  }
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
    } else if (body.is_awake && !body.is_smooth) {
      Kick kick{i, seconds / 2 * (after.acceleration - before.acceleration)};
      body.motion.path.velocity += kick.velocity;
      if (state_.world.field.varies() || body.mechanism) {
        const Vec3 change = seconds / 2 * (after.torque - before.torque);
        body.motion.angular_momentum += change;
        if (change != Vec3(0))
          kick.spin = body.inertia.angular_velocity(change, body.motion.orientation);
        input += body.mass * dot(before.driven + after.driven, body.travel) +
                 dot(before.driven_torque + after.driven_torque, body.turn);
        state_.world.smooth_losses += seconds / 2 * (before.loss_rate + after.loss_rate);
      }
      if (body.is_supported && !body.is_in_crowd &&
          squared(kick.velocity) + squared(body.collider.radius * kick.spin) >
              squared(kLeastKick * seconds) * squared(after.acceleration))
        kicks_.push_back(kick);
    }
    before = after;
  }
  state_.world.tally.input += input / 2;
  if (!kicks_.empty()) flight_.project_kicks(state_, kicks_, seconds);
}

// Half before the flight and half after, each exact, which is second order and never reverses
// anything.
void StepSolver::begin_drag(BodyState& body) {
  if (body.drag == 0 || body.is_smooth || std::exchange(body.has_had_drag, true)) return;
  apply_drag(body, substep_.length / 2);
}

void StepSolver::finish_drag(double seconds) {
  const double top = state_.world.top_drag;
  for (BodyIndex i = 0; top > 0 && i < state_.world.object_count; ++i)
    if (BodyState& body = state_.world.bodies[i]; !body.is_smooth)
      apply_drag(body, !body.has_had_drag          ? seconds
                       : top * substep_.length < 1 ? seconds - substep_.length / 2
                                                   : seconds / 2);
}

void StepSolver::apply_drag(BodyState& body, double seconds) {
  if (body.drag * seconds != last_drag_.x)
    last_drag_ = {body.drag * seconds, math::exp(-body.drag * seconds)};
  const double kept = last_drag_.y;
  Vec3& velocity = body.motion.path.velocity;
  state_.world.smooth_losses += body.mass * (1 - kept * kept) * squared(velocity) / 2;
  velocity = squared(velocity) < kNegligibleSquaredSpeed ? Vec3(0) : kept * velocity;
}

}  // namespace carom
