#include "core/sim/methods/smooth/smooth.hpp"

#include <cassert>

#include "core/sim/dynamics/constants.hpp"
#include "core/sim/methods/smooth/poles.hpp"

namespace carom {
namespace {

/// Whether any row can change what it does.
bool can_have_events(const IslandSystem& system) {
  for (std::uint32_t i = 0; i < system.rows.size(); ++i)
    if (system.rows[i].is(Row::Kind::Stop) || system.rows[i].is(Row::Kind::Motor)) return true;
  return !system.pairs().empty();
}

void snap_links(StepState& state, const Island& island) {
  World& world = state.world;
  world.for_each_group(island.members, [&](const Group& group) {
    for (const std::uint32_t index : group.structures)
      world.dissipate(world.structures[index].snap(
          state.time(), [&](BodyIndex ball) { return world.bodies[ball].motion.path.position; }));
  });
}

Diagnostic unbounded_force() {
  return {{},
          Problem::Solver,
          "a force grows without bound here, so the motion has no value beyond",
          "keep its formula from dividing by zero, and from the poles of tan"};
}

/// Whether the motion, carried straight on for so long, meets an applied force that grows without
/// bound. Those of joints are left out, since off their path they do that at any dead point.
bool heads_for_pole(World& world, Smooth::Workspace& work, double seconds) {
  const Equations::State& start = work.integrator.start();
  const Equations::State& slope = work.integrator.first_slope();
  Equations::State y(start.size());
  Equations::State rate(start.size());
  return has_pole([&](double share) {
    for (std::size_t i = 0; i < y.size(); ++i) y[i] = start[i] + share * seconds * slope[i];
    work.equations.derivative(share * seconds, y, rate);
    double size = 0;
    for (const Load& load : work.equations.loads())
      size += length(load.acceleration) + length(load.torque);
    return std::exchange(world.fault, std::nullopt) ? 0
                                                    : size;  // the true motion may not get there
  });
}

Curve curve_of(const std::shared_ptr<const DenseOutput>& output, const Equations::Member& member) {
  Curve curve{output, member.first, member.turns,
              output->vector_bound(member.first + BodyNumbers::kVelocity, 2)};
  if (member.turns)
    std::tie(curve.spin, curve.spin_rate) =
        std::pair(output->vector_bound(member.first + BodyNumbers::kSpin, 0),
                  output->vector_bound(member.first + BodyNumbers::kSpin, 1));
  return curve;
}

}  // namespace

/// The longer that tries have failed, the more short steps are taken before the next.
bool Smooth::is_time_to_try_smooth(const Pace& pace) const {
  constexpr int kLongestWait = 32;
  const int waited = short_steps_ - last_try_;
  return waited >= std::min(last_try_ / 4, kLongestWait) &&
         (!pace.is_swamped() || waited >= kStepsPerEvent);
}

Plan Smooth::start(StepState& state, const Island& island, Workspace& work) {
  snap_links(state, island);
  Pace pace = pace_of(state, island.members);
  work.system.load(state, island.members, island.pairs);
  work.system.check_drives(state.world, kDriveMiss);
  if (is_time_to_try_smooth(pace) || !can_have_events(work.system)) {
    if (const std::optional<Plan> plan = smooth_step(state, island, pace, work)) return *plan;
    last_try_ = short_steps_;
    count_event(state, island.members, pace);
    work.system.load(state, island.members, island.pairs);
  } else if (!pace.is_swamped()) {
    count_event(state, island.members, pace);
  }
  return short_step(state, island, pace, work);
}

/// Moves the bodies onto the active rows, which rounding and the last step's error have taken them
/// a little off. Returns false if a closed contact has been lost, or if the rows do not fit the
/// motion after all.
bool Smooth::project(StepState& state, const Pace& pace, Workspace& work) {
  ConstraintForces& forces = work.equations.forces;
  forces.activate(work.system, set_, false);
  for (int round = 0; round < kMaxProjections && work.system.step_toward_rows(); ++round) {
    if (!forces.add_rows(state, work.system, set_, state.now)) return false;
    forces.activate(work.system, set_, false);
  }
  if (set_.holds_velocities(work.system)) forces.activate(work.system, set_, true);
  const RowSystem::Projection done = work.system.project_velocities();
  work.projection_input += done.input;
  return stage_ == Stage::None || done.error <= smooth::kShortStepError / 10 * pace.energy;
}

/// Leaves the equations at the start of a step, with their forces found. Returns false if the
/// active set does not hold there.
bool Smooth::find_active_set(StepState& state, const Pace& pace, Workspace& work) {
  IslandSystem& system = work.system;
  Equations& equations = work.equations;
  work.projection_input = 0;
  const bool is_new = stage_ != Stage::SmoothStep;
  const double still = pace.still_speed() + short_error_;
  if (is_new)
    set_.choose(state, system, still, stage_ == Stage::ShortStep);
  else if (!set_.renew(state, system))
    return false;
  for (bool is_first = true;; is_first = false) {
    equations.forces.begin(set_);
    // The system has been loaded with its joints' rows.
    if ((!is_first || !set_.closed.empty()) &&
        !equations.forces.add_rows(state, system, set_, state.now))
      return false;
    set_.note_slips(system, is_new && is_first ? std::optional(still) : std::nullopt);
    if (system.rows.size() > 0 && !project(state, pace, work)) return false;
    equations.begin(state, system, set_, work.integrator.start());
    if (!equations.place(0, work.integrator.start())) return false;
    equations.accelerate(0, true);
    // Redundant contacts can do without one that would pull.
    const std::optional<std::size_t> pulling =
        equations.forces.pulling_patch(system, set_, pace.acceleration);
    if (!pulling || !system.is_redundant() || stage_ == Stage::None) break;
    set_.open_patch(*pulling);
  }
  work.integrator.first_slope().resize(work.integrator.start().size());
  equations.write_rate(work.integrator.start(), work.integrator.first_slope());
  const EventSearch::Step step{state, system, set_, equations, pace};
  const bool is_out_of_bounds = work.events.begin(step);
  if (!is_out_of_bounds) return true;
  // With redundant rows, a force may be out of bounds only because of how the load was shared. A
  // new set is then put to the converged solver now, and an old one during the search.
  if (!system.is_redundant() || stage_ == Stage::None) return false;
  if (!is_new) return true;
  const std::vector<RigidBody> bodies = system.bodies;
  const bool holds = work.events.holds_now(step);
  system.bodies = bodies;
  return holds && equations.forces.add_rows(state, system, set_, state.now);
}

/// Whether a step that fails at its shortest may be taken anyway. At a pole the run stops.
bool Smooth::may_force_step(World& world, Workspace& work, double seconds) const {
  if (!set_.closed.empty()) return false;
  if (!world.fault && heads_for_pole(world, work, smooth::kPoleReach * seconds))
    world.fault = unbounded_force();
  return true;
}

/// Takes one step, as long as its error allows. Returns false if none can be taken.
bool Smooth::integrate(StepState& state, const Island& island, Pace& pace, Workspace& work) {
  World& world = state.world;
  Equations& equations = work.equations;
  const FieldSteps field = equations.field_steps();
  if (field.longest < kHopelessStep / 10 * world.time_scale) world.fault = close_pass();
  const double resolving = std::min(
      field.longest,
      kOrbitStep / std::max(equations.top_rate(), checked_spring_rate(world, work.system)));
  const double shortest = std::min(
      std::max(smooth::kForcedStepShare * pace.short_step(), smooth::kFinestStep * state.step),
      resolving);
  // Friction turns a slow slip faster than an explicit step can follow.
  const double relaxation = equations.forces.slip_relaxation(work.system, set_);
  if (relaxation < kLongestShortStep * pace.seconds) {
    while (pace.short_step() < std::min(relaxation, kLongestShortStep * pace.seconds / 2))
      ++pace.burst;
    return false;
  }
  if (stage_ != Stage::SmoothStep)
    next_step_ = std::min({next_step_, pace.seconds / 4, 4 * resolving, 2 * relaxation});
  const double longest =
      std::min({(equations.influence().depends_on_time ? 1 : smooth::kLongestStep) * state.step,
                field.longest_smooth, work.events.longest_step(), 2 * state.longest_plan});
  const auto derivative = [&](double time, const Equations::State& y, Equations::State& rate) {
    equations.derivative(time, y, rate);
  };

  // A fault within a step that is too long may be no fault of the true motion.
  for (int tries = 0; !world.fault; ++tries) {
    const double seconds = std::max(std::min(next_step_, longest), shortest);
    double error =
        work.integrator.try_step(seconds, derivative, [&](const Equations::State& change) {
          return equations.squared_error(change, pace, seconds);
        });
    if (seconds > shortest && std::exchange(world.fault, std::nullopt)) error = kInfinity;
    next_step_ = seconds * std::min(DormandPrince::growth_after(error), tries > 0 ? 1 : kInfinity);
    if (!(error <= 1) && seconds > shortest) continue;
    if (!std::isfinite(error) || (error > 1 && !may_force_step(world, work, seconds))) return false;
    // Steps that stay tiny while a contact slips count as events, until short steps take over.
    const bool is_tiny = seconds < smooth::kForcedStepShare / 4 * kLongestShortStep * pace.seconds;
    if (error > 1 || (is_tiny && set_.has_slip())) count_event(state, island.members, pace);
    if (tries > 1) ++world.bodies[island.members[0]].events.changes;
    output_ = std::make_shared<const DenseOutput>(work.integrator.accept(derivative));
    return std::ranges::all_of(output_->numbers, [](const DenseOutput::Polynomial& number) {
      return std::isfinite(number.back());
    });
  }
  return false;
}

std::optional<Plan> Smooth::smooth_step(StepState& state, const Island& island, Pace& pace,
                                        Workspace& work) {
  World& world = state.world;
  if (!find_active_set(state, pace, work)) return std::nullopt;
  for (std::size_t i = 0; i < island.members.size(); ++i) {
    const Load& load = world.bodies[island.members[i]].load = work.equations.loads()[i];
    pace.acceleration = std::max(pace.acceleration, length(load.acceleration));
  }
  if (island.pairs.empty()) work.system.store_joint_forces(world, work.equations.forces.forces());
  work.projected.assign(work.system.bodies.begin(),
                        work.system.bodies.begin() + std::ssize(island.members));
  if (!integrate(state, island, pace, work)) return std::nullopt;
  const Plan plan = work.events.search({state, work.system, set_, work.equations, pace}, *output_);
  assert(plan.until >= state.now);
  for (std::size_t i = 0; i < island.members.size(); ++i) {
    BodyState& body = world.bodies[island.members[i]];
    const Equations::Member& member = work.equations.members()[i];
    if (body.is_dynamic()) body.take_state(work.projected[i]);
    body.set_path({}, {}, plan.until);
    body.curve = curve_of(output_, member);
  }
  world.tally.input += work.projection_input;
  set_.strides += work.events.search_rate() * (plan.until - state.now);
  stage_ = Stage::SmoothStep;
  short_steps_ = last_try_ = 0;
  short_error_ = 0;
  return plan;
}

Plan Smooth::short_step(StepState& state, const Island& island, const Pace& pace, Workspace& work) {
  constexpr double kGrowth = 1.5;  // of a step that had to be shortened
  const double rate = checked_spring_rate(state.world, work.system);
  double seconds = std::min(pace.short_step(), kOrbitStep / 8 / rate);
  if (stage_ == Stage::ShortStep && pace.is_swamped())
    seconds = std::min(seconds, kGrowth * short_work_.seconds);
  if (pace.burst > 0 && seconds > kShortestStep * state.step)
    seconds = std::min({seconds, longest_spring_step(state, island.members) / 8,
                        longest_field_step(state, island.members) / 8});
  hold_loads(state, island.members, seconds / 2, seconds);
  const ConvergedStep::Accuracy accuracy{
      {pace.is_swamped() ? smooth::kHoldTolerance : smooth::kForceTolerance},
      smooth::kShortStepError,
      pace.energy,
      kShortestStep * pace.seconds};
  const Plan plan = work.converged.take(state, work.system, {seconds, seconds}, accuracy,
                                        stage_ == Stage::None, short_work_);
  stage_ = Stage::ShortStep;
  ++short_steps_;
  short_error_ =
      10 * work.converged.error() + 2 * squared(short_work_.seconds / pace.seconds) * pace.speed;
  return plan;
}

/// Finds the forces of now, for the frame and for whichever method comes next.
void Smooth::store_forces(StepState& state, const Island& island, Workspace& work) {
  IslandSystem& system = work.system;
  Equations& equations = work.equations;
  system.load(state, island.members, island.pairs);
  equations.begin(state, system, set_, work.integrator.start());
  if (!equations.place(0, work.integrator.start())) return;
  equations.forces.activate(system, set_, true);
  equations.accelerate(0, true);
  equations.forces.spread_forces(set_);
  system.store_joint_forces(state.world, equations.forces.forces());
  for (const PairIndex pair : island.pairs) {
    work.stored.clear();
    for (const Patch& patch : set_.closed)
      for (const std::uint32_t point : set_.patches.points_of(patch))
        if (const PointContact& contact = equations.forces.contacts()[point]; contact.pair == pair)
          work.stored.push_back(contact.cached());
    state.contacts.store(state.pairs[pair], work.stored);
  }
}

void Smooth::stop(StepState& state, const Island& island, Workspace& work) {
  World& world = state.world;
  const double elapsed = state.now - world.bodies[island.members[0]].since;
  for (const BodyIndex member : island.members) world.bodies[member].advance(state.now);
  if (stage_ == Stage::ShortStep) {
    finish_converged_step(state, island.members, island.members, short_work_, work.system);
    return;
  }
  assert(stage_ == Stage::SmoothStep);
  const std::size_t count = output_->numbers.size();
  world.tally.input += output_->at(count - 2, elapsed);
  world.dissipate(output_->at(count - 1, elapsed));
  output_.reset();
  for (const BodyIndex member : island.members)
    if (world.field->burns(member)) world.burn(member, state.time());
  if (!island.pairs.empty()) store_forces(state, island, work);
}

void Smooth::publish(StepState& state, const Island& island, Workspace& work) {
  if (stage_ == Stage::SmoothStep && island.pairs.empty() && !set_.is_active.empty())
    store_forces(state, island, work);
}

}  // namespace carom
