#include "core/sim/dynamics/converged_step.hpp"

#include "core/geometry/roots.hpp"
#include "core/sim/contact/constants.hpp"
#include "core/sim/dynamics/constants.hpp"
#include "core/sim/dynamics/pace.hpp"

namespace carom {

/// The margin takes in every point that could touch within the step. Returns whether any pair has
/// parted.
bool ConvergedStep::find_contacts(StepState& state, IslandSystem& system, double seconds) {
  contacts_.clear();
  bool has_parted = false;
  for (const PairIndex index : system.pairs()) {
    const Pair& pair = state.pairs[index];
    const BodyState& a = state.world.bodies[pair.a];
    const BodyState& b = state.world.bodies[pair.b];
    const double stride =
        seconds *
        (distance(a.motion.path.velocity, b.motion.path.velocity) + a.rim_speed() + b.rim_speed() +
         4 * seconds * (length(a.load.acceleration) + length(b.load.acceleration)));
    const double parted = kPartedGap * state.size_of(pair);
    const double margin = std::max(
        parted, std::min(2 * stride, kNearShare * std::min(a.collider.radius, b.collider.radius)));
    has_parted |= system.find_contacts(state, index, margin, contacts_) > parted;
  }
  return has_parted;
}

/// Moves the bodies out of each other, and leaves their velocities. Returns whether it did.
bool ConvergedStep::part_overlaps(StepState& state, IslandSystem& system) {
  const auto is_deep = [](const PointContact& contact) {
    return -contact.gap > kSlop * contact.size + contact.band;
  };
  if (std::ranges::none_of(contacts_, is_deep)) return false;
  system.load_problem(state.world, problem_);
  system.add_rigid_rows(problem_);
  for (SolverBody& body : problem_.bodies) body.velocity.linear = body.velocity.angular = {};
  for (BoundedRow& row : problem_.rows.all) row.target = 0;
  double deepest = 0;
  for (const PointContact& contact : contacts_) {
    const double target = is_deep(contact) ? std::min(-contact.gap, kMaxCorrection * contact.size)
                                           : std::min(-contact.gap, 0.0);
    deepest = std::max(deepest, target);
    problem_.add(contact.a, contact.b, {contact.normal, contact.arm, contact.arm_b}, 0)
        .rows[Constraint::kNormal]
        .target = target;
  }
  // Overlaps that cannot all be removed are left to a few sweeps, which move nothing far.
  const bool is_exact = system.has_joints();
  correction_.solve(problem_, {kPatchAngle * deepest, is_exact ? 0 : 30, is_exact}, state.work);
  for (std::size_t i = 0; i < system.members().size(); ++i) {
    RigidBody& body = system.bodies[i];
    const BodyVelocity<double>& move = problem_.bodies[i].velocity;
    body.pose.position += move.linear;
    if (move.angular != Vec3(0))
      body.set_orientation(normalize(from_rotation_vector(move.angular) * body.orientation));
  }
  system.renew_joint_rows(state, state.now);
  system.store(state.world);
  return true;
}

/// Lists the contacts that close too slowly to bounce. Returns false if an impact must be solved
/// first.
bool ConvergedStep::choose_active(const StepState& state, const IslandSystem& system,
                                  double seconds, double energy, bool impacts_are_solved) {
  active_.clear();
  double pull = 0;
  for (const Twist& each : accelerations_) pull = std::max(pull, length(each.linear));
  for (std::uint32_t i = 0; i < contacts_.size(); ++i) {
    const PointContact& contact = contacts_[i];
    const double opening = contact.rates.opening;
    const double pressing =
        std::max(pull, -contact.gap_acceleration(accelerations_)) +
        dot(contact.force, contact.normal) *
            (system.bodies[contact.a].inverse_mass + system.bodies[contact.b].inverse_mass);
    const Pair& pair = state.pairs[contact.pair];
    const double slow = std::min(resting_speed(pressing, contact.size, seconds),
                                 2 * elastic_resting_speed(state.world, pair, energy)) +
                        kLowestHop * length(contact.rates.velocity);
    if (contact.is_touching() && -opening > slow && !impacts_are_solved) return false;
    if (!pair.is_ignored &&
        (contact.is_touching() ? opening <= slow
                               : comes_to_rest(contact.gap, opening, pressing, slow, seconds)))
      active_.push_back(i);
  }
  stops_.clear();
  for (std::uint32_t i = 0; i < system.rows.size(); ++i)
    stops_.emplace_back(system.rows[i].value, system.rate_of(i));
  return true;
}

/// No force can help what a carried ball crushes, so the ball passes through it. Returns whether
/// there was such a ball.
bool ConvergedStep::release_crushed(StepState& state, const IslandSystem& system) const {
  bool is_any = false;
  for (const std::uint32_t index : active_) {
    const PointContact& contact = contacts_[index];
    for (const std::uint32_t slot : {contact.a, contact.b})
      if (slot < system.members().size() && !system.bodies[slot].is_dynamic())
        is_any = state.current(contact.pair).is_ignored = true;
  }
  return is_any;
}

void ConvergedStep::store_forces(StepState& state, const IslandSystem& system) {
  auto next = active_.begin();
  for (const PairIndex index : system.pairs()) {
    stored_.clear();
    for (; next != active_.end() && contacts_[*next].pair == index; ++next)
      stored_.push_back(contacts_[*next].cached());
    state.contacts.store(state.pairs[index], stored_);
  }
  system.store_joint_forces(state.world, solver_.joint_forces());
}

/// The time until a contact or a stop that is not active closes, by a parabola. It is cut a little
/// short if a body turns much meanwhile.
double ConvergedStep::time_to_touch(const IslandSystem& system) const {
  double spin = 0;
  for (const RigidBody& body : system.bodies) spin = std::max(spin, length(body.spin));
  double soonest = kNever;
  auto next = active_.begin();
  for (std::uint32_t i = 0; i < contacts_.size(); ++i) {
    const PointContact& contact = contacts_[i];
    if (next != active_.end() && *next == i)
      ++next;
    else
      soonest = std::min(soonest, time_to_close(contact.gap, contact.rates.opening,
                                                contact.gap_acceleration(accelerations_)));
  }
  for (std::uint32_t i = 0; i < system.rows.size(); ++i)
    if (system.rows[i].is(Row::Kind::Stop) && !solver_.is_active(i))
      soonest =
          std::min(soonest, time_to_close(stops_[i].x, stops_[i].y,
                                          system.along(i, accelerations_) + system.rows[i].bias));
  return soonest * (soonest * spin > kLongestFixedTurn / 5 ? 0.9 : 1);
}

/// Finds each member's acceleration and torque for a step. Returns false if the plan must end at
/// once, for an impact.
bool ConvergedStep::solve(StepState& state, IslandSystem& system, const FixedStep& step,
                          const Accuracy& accuracy, bool impacts_are_solved) {
  const std::span<const BodyIndex> members = system.members();
  accelerations_.assign(system.bodies.size(), {});
  for (std::size_t i = 0; i < members.size(); ++i)
    if (const BodyState& body = state.world.bodies[members[i]]; body.is_dynamic())
      accelerations_[i] = {body.load.acceleration, system.bodies[i].spin_rate(body.load.torque)};
  if (!choose_active(state, system, step.nominal, accuracy.energy, impacts_are_solved))
    return false;
  if (!solver_.solve(state, system, contacts_, active_, accelerations_, step.length,
                     accuracy.solver) &&
      release_crushed(state, system))
    return false;
  torques_.clear();
  for (std::uint32_t i = 0; i < members.size(); ++i) {
    const BodyState& body = state.world.bodies[members[i]];
    auto [linear, angular] = solver_.support_of(i);
    if (length(angular) * body.collider.radius <= kSpinNoise * length(linear)) angular = {};
    accelerations_[i].linear += linear;
    accelerations_[i].angular += angular;
    torques_.push_back(body.load.torque +
                       body.inertia.angular_momentum_from(angular, system.bodies[i].orientation));
  }
  return true;
}

/// The errors after some seconds of the solved step, with 1 as the most that will do. Leaves the
/// system's bodies there.
double ConvergedStep::error_after(const StepState& state, IslandSystem& system, double elapsed,
                                  double seconds, const Accuracy& accuracy) const {
  double unbooked = solver_.loss().energy(elapsed, seconds) +
                    solver_.stored().energy(elapsed, seconds) -
                    solver_.input().energy(elapsed, seconds);
  double gained = 0;
  for (std::size_t i = 0; i < torques_.size(); ++i) {
    BodyState body = state.world.bodies[system.members()[i]];
    const double first = body.kinetic_energy();
    body.set_path(accelerations_[i].linear, torques_[i], kNever);
    body.advance(state.now + elapsed);
    system.bodies[i].pose = {body.motion.path.position, body.axes};
    if (!body.is_dynamic()) continue;
    unbooked -=
        dot(body.load.torque, body.turn) + body.mass * dot(body.load.acceleration, body.travel);
    gained += body.kinetic_energy() - first;
  }
  const double allowed = accuracy.energy_error * (accuracy.energy + std::abs(gained));
  double error = allowed > 0 ? std::abs(unbooked + gained) / allowed : 0;
  for (PointContact contact : first_.second)
    if (const double first = contact.gap;
        !state.pairs[contact.pair].is_ignored && contact.follow(contact.pose_in(system.bodies)))
      error = std::max(error, (std::min(first, 0.0) - contact.gap) / (contact.band / 4));
  return std::isnan(error) ? kInfinity : error;
}

Plan ConvergedStep::take(StepState& state, IslandSystem& system, FixedStep step,
                         const Accuracy& accuracy, bool impacts_are_solved, ConvergedWork& work) {
  World& world = state.world;
  const std::span<const BodyIndex> members = system.members();
  work = {state.time(), step.length};
  const bool has_parted = find_contacts(state, system, step.length);
  if (part_overlaps(state, system)) find_contacts(state, system, step.length);
  if (step.length > accuracy.shortest) first_ = {system.bodies, contacts_};
  while (solve(state, system, step, accuracy, impacts_are_solved)) {
    const double touch = time_to_touch(system);
    const double seconds = std::min(touch, step.length);
    double excess = 0;
    for (const double share : {0.5, 1.0})
      if (step.length > accuracy.shortest)
        excess =
            std::max(excess, error_after(state, system, share * seconds, step.length, accuracy));
    if (excess > 1) {
      step.length = step.nominal =
          std::max(step.length / std::clamp(1.5 * std::sqrt(excess), 2.0, 16.0), accuracy.shortest);
      std::tie(system.bodies, contacts_) = first_;
      system.renew_joint_rows(state, state.now);
      continue;
    }
    for (std::size_t i = 0; i < members.size(); ++i)
      world.bodies[members[i]].set_path(accelerations_[i].linear, torques_[i], state.now + seconds);
    store_forces(state, system);
    work = {state.time(), step.length, solver_.loss(), solver_.input()};
    return {state.now + seconds, has_parted || touch <= step.length};
  }
  for (const BodyIndex member : members) {
    BodyState& body = world.bodies[member];
    body.set_path(body.motion.path.acceleration, body.motion.torque, state.now);
  }
  return {state.now, true};
}

void finish_converged_step(StepState& state, std::span<const BodyIndex> members,
                           std::span<const BodyIndex> constrained, const ConvergedWork& work,
                           IslandSystem& system) {
  World& world = state.world;
  for (const BodyIndex member : members) book_held_load(state, member);
  world.dissipate(work.loss.energy(state.time() - work.start, work.seconds));
  world.tally.input += work.input.energy(state.time() - work.start, work.seconds);
  if (std::ranges::none_of(constrained, [&](BodyIndex i) { return world.is_jointed(i); })) return;
  system.load(state, constrained, {});
  system.project_onto_joints(state);
  system.store(world);
}

}  // namespace carom
