// Velocity Verlet (Swope et al., 1982), with exactly timed impacts within each substep.
//   h  the substep      a₀, a₁  the acceleration at its two ends      ω  the fastest vibration

#include "core/sim/steps/step_solver.hpp"

#include <fmt/format.h>

#include <cassert>

#include "core/sim/steps/collision/walls.hpp"
#include "core/sim/steps/crowd/effort.hpp"
#include "core/sim/steps/islands/sleep.hpp"
#include "core/sim/steps/tolerances.hpp"

namespace carom {
namespace {

constexpr double kLongestSubstep = 1.0 / 60;
/// Forces and spins that would need less than this get it anyway, with a warning.
constexpr double kShortestSubstep = 2e-6;
/// A pass that needs under this share of it would fling its object away, so the run stops.
constexpr double kHopelessPass = 0.2;
/// Few objects can afford this share of the substep that their forces allow, which keeps their
/// energy through bounces.
constexpr double kFineFieldShare = 0.25;
/// With a time step of over a second and no uniform force, a substep is this share of the time that
/// an object would take to fall to its nearest neighbour.
constexpr double kFallShare = 0.05;
/// A jointed body turns at most so many radians in a substep: if it touches something, and if it is
/// far from everything. Its parabola must find its impacts.
constexpr double kNearJointTurn = 0.05;
constexpr double kFreeJointTurn = 1;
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

void mark_contacts(const StepState& state, Frame& frame) {
  const auto ref_to = [&](BodyIndex body) {
    return body < state.world.object_count ? object_at(frame.scene, body).id : kNoObject;
  };
  frame.contacts.clear();
  for (const Pair& pair : state.pairs.all())
    for (const CachedPoint& point : state.contacts.of(pair))
      if (const double force = dot(point.force, point.normal); force > 0)
        frame.contacts.push_back({ref_to(pair.a), ref_to(pair.b),
                                  state.world.bodies[pair.a].motion.path.position + point.arm_a,
                                  point.normal, point.force, force * state.substep.length});
}

/// No more than the gap to the nearest thing that a body could hit.
double clearance_of(const StepState& state, BodyIndex index) {
  const BodyState& body = state.world.bodies[index];
  double gap = kInfinity;
  for (const Neighbour& next : state.pairs.of(index))
    gap = std::min(
        gap,
        rough_gap({body.motion.path.position, body.collider.radius},
                  state.world.bodies[next.body].place(state.pairs.shift_of(state.world, next))));
  return std::max(gap, 0.0);
}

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
    : state_(from),
      springs_(from.scene, state_.world),
      loads_(state_.world.object_count),
      time_step_(from.scene.time_step) {
  smooth_ = SmoothMotion(state_.world, from.scene);
  has_long_steps_ =
      time_step_ > 1 && std::ranges::all_of(state_.world.objects(), [](const BodyState& body) {
        return body.steady == Vec3(0);
      });
  flight_ = Flight(state_.world, state_.world.field.varies() && state_.world.top_drag == 0 &&
                                     state_.world.object_count <= kMaxObjectsEndingAtImpacts);
  if (flight_.ends_at_impacts() && state_.pairs.is_needed() &&
      state_.world.object_count <= kFewObjects)
    field_share_ = kFineFieldShare;
  state_.world.has_steady_paths = !state_.world.field.varies() && state_.world.top_drag == 0 &&
                                  from.scene.links.empty() && from.scene.joints.empty() &&
                                  !from.scene.platform;
  spring_step_ =
      step_for_springs(springs_.top_frequency(), state_.pairs.is_needed() || from.scene.platform);
  const double work =
      static_cast<double>(springs_.links().size() + state_.world.ball_count) / spring_step_;

  if (work > kSlowWork) warning_ = too_stiff(spring_step_, "so this will run slowly");
  if (spring_step_ < kHopelessSubstep || (work > kHopelessWork && spring_step_ < kSlowSubstep))
    state_.world.fault = too_stiff(spring_step_, "which would be hopelessly slow");

  find_loads(0);
  state_.world.smooth_losses = 0;  // finding the first loads moved nothing
  for (BodyIndex i = 0; i < state_.world.object_count; ++i) state_.world.bodies[i].load = loads_[i];
  springs_.snap(state_.world, 0);
  state_.world.book_losses();
  for (BodyState& body : state_.world.objects()) {
    body.is_supported = body.is_dynamic() && state_.pairs.is_needed() &&
                        body.load.acceleration != Vec3(0);  // until the first substep has looked
    if (body.is_dynamic()) body.motion.path.acceleration = body.load.acceleration;
  }
  if (springs_.links().size() > 0 && !state_.pairs.is_needed() &&
      FreeStructure::suits(state_.world))
    free_structure_.emplace(state_.world, springs_.links());
  plan();
}

double StepSolver::longest_in_space() const {
  double longest = kInfinity;
  for (const Pair& pair : state_.pairs.all()) {
    if (!pair.is_used()) continue;
    const BodyState& a = state_.world.bodies[pair.a];
    const BodyState& b = state_.world.bodies[pair.b];
    const double gap =
        std::max(state_.size_of(pair),
                 rough_gap({a.motion.path.position, a.collider.radius}, b.place(pair.shift)));
    longest = std::min(
        longest, kFallShare * std::sqrt(gap / distance(a.load.acceleration, b.load.acceleration)));
  }
  return std::max(longest, kLongestSubstep);
}

double StepSolver::longest_for_turning() const {
  double longest = kInfinity;
  for (const Mechanism& mechanism : state_.world.mechanisms) {
    for (const JointedBody& part : mechanism.bodies) {
      if (!part.is_dynamic()) continue;
      const BodyState& body = state_.world.bodies[*part.object];
      const double turn =
          body.is_supported
              ? 0
              : std::sqrt(clearance_of(state_, *part.object) / (4 * body.collider.radius));
      longest =
          std::min(longest, std::clamp(turn, kNearJointTurn, kFreeJointTurn) / length(body.spin()));
    }
  }
  return longest;
}

double StepSolver::longest_substep() const {
  double fine = std::min(field_step_ * field_share_,
                         std::max(0.25 / state_.world.top_drag, kShortestDragSubstep));
  for (const BodyState& body : state_.world.objects()) {
    if (!state_.world.field.is_restless()) break;
    if (body.is_awake && body.load.driven != Vec3(0))
      fine = std::min(fine, 0.05 / body.top_spin(0));
  }
  if (state_.pairs.is_needed()) fine = std::min(fine, longest_crowd_substep(state_.world));
  fine =
      std::max(std::min(fine, longest_for_turning()), kShortestSubstep * state_.world.time_scale);
  return std::min({has_long_steps_ ? longest_in_space() : kLongestSubstep, spring_step_,
                   joint_step_, fine, time_step_});
}

/// Cuts what is left of the time step into equal substeps, and chooses the first.
void StepSolver::plan() {
  const double shortest = kShortestSubstep * state_.world.time_scale;
  if (field_step_ < shortest)
    (field_step_ < kHopelessPass * shortest ? state_.world.fault : warning_) =
        Diagnostic{{},
                   Problem::Solver,
                   "an object passed too close to a well, a source or another that pulls "
                   "it, to be followed accurately",
                   "raise the softening"};
  const double left = time_step_ - into_step_;
  const double longest = longest_substep();
  const double count = std::ceil(left / longest * (1 - kSubstepRoundoff));
  ends_step_ = count <= 1;
  substep_ = {ends_step_ ? left : left / count,
              time_step_ / std::ceil(time_step_ / longest * (1 - kSubstepRoundoff))};
}

double StepSolver::end_time() const {
  if (ends_step_ && flight_.end() == substep_.length)
    return static_cast<double>(steps_ + 1) * time_step_;
  return state_.start + flight_.end();
}

Progress StepSolver::advance(double time, Budget& budget) {
  while (true) {
    if (state_.world.fault) throw RunError(*state_.world.fault);
    if (!is_in_flight_) {
      if (time - this->time() <= kSubstepRoundoff * substep_.nominal) return Progress::Reached;
      if (budget.is_spent()) return Progress::OutOfBudget;
      begin();
    }
    if (!flight_.run(state_, end_time() <= time ? kNever : time - state_.start, budget))
      return Progress::OutOfBudget;
    if (end_time() > time) return Progress::Reached;
    if (!flight_.run(state_, kNever, budget)) return Progress::OutOfBudget;
    commit();
    budget.spent +=
        1 + state_.world.field.work() +
        (state_.world.bodies.size() + springs_.links().size() / 4 + 4 * state_.pairs.all().size()) /
            50;
  }
}

void StepSolver::begin() {
  assert(substep_.length > 0);

  state_.start = time();
  state_.substep = substep_;
  ++state_.substep_number;
  state_.stop_time = kNever;
  is_in_flight_ = true;
  is_asleep_ =
      free_structure_ || std::ranges::none_of(state_.world.objects(), &BodyState::is_awake);
  if (is_asleep_) return flight_.skip(substep_.length);

  for (BodyIndex i = 0; i < state_.world.object_count; ++i) {
    BodyState& body = state_.world.bodies[i];
    body.travel = body.turn = Vec3(0);
    body.is_smooth = body.has_had_drag = false;
    if (!smooth_.may_take(state_, body)) begin_drag(body);
    if (!body.is_awake) continue;
    // A supported body keeps its last acceleration, by which its contacts judge what presses on
    // them.
    if (body.is_dynamic() && !body.is_supported && !body.mechanism)
      std::tie(body.motion.path.acceleration, body.motion.torque) =
          std::pair(body.load.acceleration, body.load.torque);
    if (state_.pairs.is_needed() && !state_.world.has_crowd &&
        state_.pairs.needs_refit(state_.world, i, substep_.nominal))
      state_.pairs.refit(state_.world, i, substep_.nominal);
  }
  flight_.begin(state_);
  smooth_.begin(state_);
  for (BodyIndex i = 0; state_.world.top_drag > 0 && i < state_.world.object_count; ++i)
    if (BodyState& body = state_.world.bodies[i]; !body.is_in_crowd)
      begin_drag(body);  // a crowd's velocities are settled by now
  flight_.launch(state_);
}

/// Ends the substep after some seconds of it.
void StepSolver::finish(double seconds) {
  if (free_structure_)
    state_.world.smooth_losses +=
        free_structure_->take(seconds, state_.start + seconds, springs_.links());
  if (!is_asleep_) {
    correct_drag(seconds);
    Flight::land(state_, seconds);
    smooth_.finish(state_, seconds);
    flight_.finish(state_, seconds);
    for (BodyIndex i = 0; state_.world.box.walls == Walls::Wrap && i < state_.world.object_count;
         ++i)
      if (state_.world.wrap(state_.world.bodies[i]) && state_.pairs.is_needed())
        state_.pairs.refit(state_.world, i, substep_.nominal);
    find_loads(state_.start + seconds);
    kick(seconds);
    finish_drag(seconds);
    springs_.apply_friction(state_.world, seconds);
    springs_.snap(state_.world, state_.start + seconds);
    project_joints();
    if (state_.pairs.is_needed()) wall_forces_ = force_on_walls(state_);
  }
  state_.world.tally.wall_impulses.add(wall_forces_, seconds);
  state_.world.book_losses();
}

void StepSolver::commit() {
  const double seconds = flight_.end();
  finish(seconds);
  if (!is_asleep_ && state_.pairs.is_needed()) put_to_sleep(state_, seconds);
  const bool ends_step =
      ends_step_ && (seconds == substep_.length || into_step_ + seconds >= time_step_);
  steps_ += ends_step ? 1 : 0;
  into_step_ = ends_step ? 0 : into_step_ + seconds;
  state_.now = 0;
  is_in_flight_ = false;
  plan();
}

void StepSolver::sample(double time, Frame& frame) const {
  if (!is_in_flight_) return write_to(frame, time);
  StepSolver copy = *this;
  copy.finish(std::clamp(time - state_.start, state_.now, flight_.end()));
  copy.write_to(frame, time);
}

void StepSolver::write_to(Frame& frame, double time) const {
  free_structure_ ? free_structure_->write_to(frame.scene, springs_.links())
                  : state_.world.write_to(frame.scene);
  springs_.links().write_to(frame.scene);
  frame.tally = state_.world.tally;
  if (warning_) frame.warning = warning_;
  frame.sleepers = std::ranges::count_if(state_.world.objects(), &BodyState::is_asleep);
  frame.crowded = std::ranges::count_if(state_.world.objects(), &BodyState::is_in_crowd);
  mark_contacts(state_, frame);
  frame.joint_loads.assign(frame.scene.joints.size(), {});
  for (const Mechanism& mechanism : state_.world.mechanisms)
    mechanism.write_loads_to(frame.joint_loads);
  state_.impacts.write_to(frame, time);
}

}  // namespace carom
