// Velocity Verlet (Swope et al., 1982), with exactly timed impacts within each substep.
//   h  the substep      a₀, a₁  the acceleration at its two ends      ω  the fastest vibration

#include "core/sim/steps/step_solver.hpp"

#include <fmt/format.h>

#include <cassert>

#include "core/base/math.hpp"
#include "core/sim/steps/constraints/position_solver.hpp"
#include "core/sim/steps/constraints/sleep.hpp"
#include "core/sim/steps/tolerances.hpp"

namespace carom {
namespace {

constexpr double kLongestSubstep = 1.0 / 60;
/// Forces and spins that would need less than this get it anyway, with a warning.
constexpr double kShortestSubstep = 2e-6;
/// Drag is applied exactly, so however strong it is it needs no shorter step than this.
constexpr double kShortestDragSubstep = 1e-4;

/// Verlet's method is stable below 2/ω. It follows a vibration well only below 0.25/ω, and one that
/// impacts keep striking below 0.04/ω. That is kept to unless it is finer than the Springs
/// handout's own step.
double step_for_springs(double frequency, bool is_struck) {
  return std::min(0.8 * 2 / frequency, std::max((is_struck ? 0.04 : 0.25) / frequency, 3e-4));
}

/// In updates of a link or ball for each simulated second.
constexpr double kSlowWork = 3e8;
constexpr double kHopelessWork = 3e10;
constexpr double kHopelessSubstep = 1e-8;  // s
constexpr double kSlowSubstep = 1e-5;

Diagnostic too_stiff(double step, std::string_view outcome) {
  return {{},
          Problem::Solver,
          fmt::format("the links or the platform are so stiff for the balls' mass that they need "
                      "steps of {:.2g} s, {}",
                      step, outcome),
          "lower /springs/stiffness or /platform/stiffness, or make the balls heavier",
          {"/springs/stiffness", "/platform/stiffness"}};
}

}  // namespace

StepSolver::StepSolver(const Frame& from)
    : world_(from),
      springs_(from.scene, world_),
      pairs_(world_),
      loads_(world_.object_count),
      time_step_(from.scene.time_step) {
  log_.watchdog = Watchdog(world_.object_count, kStepJamEvents, kStepJamInterval);
  for (const BodyState& body : world_.objects()) {
    top_drag_ = std::max(top_drag_, body.drag);
    if (body.collider.solid != nullptr && body.inertia.can_turn())
      least_tumbler_ = std::min(least_tumbler_, body.collider.radius);
  }
  spring_step_ =
      step_for_springs(springs_.top_frequency(), pairs_.is_needed() || from.scene.platform);
  const double work =
      static_cast<double>(springs_.links().size() + world_.ball_count) / spring_step_;

  if (work > kSlowWork) warning_ = too_stiff(spring_step_, "so this will run slowly");
  if (spring_step_ < kHopelessSubstep || (work > kHopelessWork && spring_step_ < kSlowSubstep))
    refusal_ = too_stiff(spring_step_, "which would be hopelessly slow");

  find_loads();
  world_.tally = from.tally;  // finding the first loads moved nothing
  for (BodyIndex i = 0; i < world_.object_count; ++i) world_.bodies[i].load = loads_[i];
  springs_.snap(world_, 0);
  if (springs_.links().size() > 0 && !pairs_.is_needed() && FreeStructure::suits(world_))
    free_structure_.emplace(world_, springs_.links());
  plan();
}

double StepSolver::longest_substep() const {
  double fine = std::min(field_step_, std::max(0.25 / top_drag_, kShortestDragSubstep));
  for (const BodyState& body : world_.objects()) {
    if (least_tumbler_ == kInfinity && !world_.field.is_restless()) break;
    if (!body.is_awake) continue;
    const bool is_steered = body.load.driven != Vec3(0);
    if (body.load.acceleration == Vec3(0) && world_.materials.against().restitution == 1 &&
        !is_steered)
      continue;  // no contact of its can last
    if (body.shape_turns() || is_steered)
      fine = std::min(fine, (is_steered ? 0.05 : 0.5) / body.top_spin(0));
    fine = std::min(fine, 2 * least_tumbler_ /
                              length(body.motion.path.velocity));  // a hit can turn speed into spin
  }
  return std::min({kLongestSubstep, spring_step_, std::max(fine, kShortestSubstep)});
}

/// Cuts what is left of the time step into equal substeps, and chooses the first.
void StepSolver::plan() {
  if (field_step_ < kShortestSubstep)
    warning_ =
        Diagnostic{{},
                   Problem::Solver,
                   "an object passed too close to a well or source to be followed accurately",
                   "raise its softening"};
  const double left = time_step_ - into_step_;
  const double count = std::ceil(left / longest_substep() * (1 - kSubstepRoundoff));
  ends_step_ = count <= 1;
  substep_ = ends_step_ ? left : left / count;
}

Progress StepSolver::advance(double time, Budget& budget) {
  if (refusal_) throw RunError(*refusal_);
  while (true) {
    const double end =
        ends_step_ ? static_cast<double>(steps_ + 1) * time_step_ : this->time() + substep_;
    if (end > time) return Progress::Reached;
    if (budget.is_spent()) return Progress::OutOfBudget;
    log_.events = 0;
    take({substep_, substep_});
    budget.spent +=
        1 + 3 * log_.events +
        (world_.bodies.size() + springs_.links().size() / 4 + 4 * pairs_.all().size()) / 50;
    steps_ += ends_step_ ? 1 : 0;
    into_step_ = ends_step_ ? 0 : into_step_ + substep_;
    plan();
  }
}

void StepSolver::take(const Substep& substep) {
  assert(substep.length > 0);
  if (free_structure_)
    return free_structure_->take(substep.length, time() + substep.length, springs_.links(),
                                 world_.tally);
  const auto is_active = [](const BodyState& body) { return body.is_awake; };
  world_.tally.wall_impulse += resting_.wall_force() * substep.length;
  if (std::ranges::none_of(world_.objects(), is_active)) return;
  apply_drag(substep.length / 2);
  begin(substep);
  if (pairs_.is_needed()) resting_.solve(world_, pairs_, substep);
  fly(world_, pairs_, substep, time(), log_);
  if (pairs_.is_needed()) solve_positions(world_, pairs_);
  for (BodyIndex i = 0; world_.box.walls == Walls::Wrap && i < world_.object_count; ++i)
    if (world_.wrap(world_.bodies[i]) && pairs_.is_needed())
      pairs_.refit(world_, i, substep.nominal);
  find_loads();
  kick(substep.length);
  apply_drag(substep.length / 2);
  springs_.apply_friction(world_, substep.length);
  springs_.snap(world_, time() + substep.length);
  put_to_sleep(world_, pairs_, substep.length);
}

void StepSolver::begin(const Substep& substep) {
  for (BodyIndex i = 0; i < world_.object_count; ++i) {
    BodyState& body = world_.bodies[i];
    body.travel = body.turn = Vec3(0);
    if (!body.is_awake) continue;
    if (body.is_dynamic()) body.motion.path.acceleration = body.load.acceleration;
    body.motion.torque = body.load.torque;
    if (pairs_.is_needed() && pairs_.needs_refit(world_, i, substep.nominal))
      pairs_.refit(world_, i, substep.nominal);
  }
}

void StepSolver::find_loads() {
  for (BodyIndex i = 0; i < world_.object_count; ++i) loads_[i] = {world_.bodies[i].steady};
  field_step_ = kInfinity;
  world_.field.apply(
      ForceField::Kind::Varying, [&](std::size_t i) { return world_.probe(i); },
      [&](std::size_t i, const SpecificForce& specific) {
        const BodyState& body = world_.bodies[i];
        loads_[i].acceleration += specific.acceleration;
        if (body.inertia.can_turn()) loads_[i].torque += body.mass * specific.torque;
        if (specific.is_driven) loads_[i].driven += specific.acceleration;
        if (body.is_awake) field_step_ = std::min(field_step_, specific.longest_step);
      });
  springs_.apply(world_, loads_);
}

void StepSolver::kick(double seconds) {
  double input = 0;
  for (BodyIndex i = 0; i < world_.object_count; ++i) {
    BodyState& body = world_.bodies[i];
    const Load& after = loads_[i];
    Load& before = body.load;
    if (!body.is_dynamic()) {
      input -= body.mass * dot(before.acceleration + after.acceleration,
                               body.travel);  // carrying it against its links
    } else if (body.is_awake) {
      body.motion.path.velocity += seconds / 2 * (after.acceleration - before.acceleration);
      if (world_.field.is_restless()) {
        body.motion.angular_momentum += seconds / 2 * (after.torque - before.torque);
        input += body.mass * dot(before.driven + after.driven, body.travel) +
                 dot(before.torque + after.torque, body.turn);
      }
    }
    before = after;
  }
  world_.tally.input += input / 2;
}

// Half before the flight and half after, each exact, which is second order and never reverses
// anything.
void StepSolver::apply_drag(double seconds) {
  if (top_drag_ == 0) return;
  const double usual = math::exp(-top_drag_ * seconds);
  double dissipated = 0;
  for (BodyState& body : world_.objects()) {
    const double kept = body.drag == top_drag_ ? usual : math::exp(-body.drag * seconds);
    Vec3& velocity = body.motion.path.velocity;
    dissipated += body.mass * (1 - kept * kept) * squared(velocity);
    velocity = squared(velocity) < kNegligibleSquaredSpeed ? Vec3(0) : kept * velocity;
  }
  world_.tally.dissipated += dissipated / 2;
}

void StepSolver::sample(double time, Frame& frame) const {
  const double rest = time - this->time();
  if (rest <= kSubstepRoundoff * substep_) return write_to(frame);
  StepSolver copy = *this;
  copy.take({rest, substep_});
  copy.write_to(frame);
}

void StepSolver::write_to(Frame& frame) const {
  free_structure_ ? free_structure_->write_to(frame.scene, springs_.links())
                  : world_.write_to(frame.scene);
  springs_.links().write_to(frame.scene);
  frame.tally = world_.tally;
  if (warning_) frame.warning = warning_;
  frame.sleepers = std::ranges::count_if(world_.objects(), &BodyState::is_asleep);
  resting_.mark(world_, pairs_, frame);
  log_.impacts.write_to(frame);
}

}  // namespace carom
