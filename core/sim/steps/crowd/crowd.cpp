// Merged substeps: semi-implicit Euler with speculative contacts, as game engines take every step.
// The ledger books what the crowd loses as a whole.

#include "core/sim/steps/crowd/crowd.hpp"

#include "core/sim/steps/crowd/effort.hpp"
#include "core/sim/steps/islands/island.hpp"
#include "core/sim/steps/tolerances.hpp"

namespace carom {
namespace {

/// Slowing by more would hide from the solver the velocities that it learns its forces from.
constexpr double kLeastScale = 0.6;

/// Outsiders' impacts that may each end a substep early: at most, and gained in each substep.
constexpr double kMaxExactImpacts = 4;
constexpr double kExactImpactsPerSubstep = 1.0 / 16;
constexpr std::uint64_t kSubstepsToLeave = 2;

double kinetic_energy(const BodyState& body, const Vec3& velocity, const Vec3& angular_momentum) {
  return (body.mass * squared(velocity) +
          dot(angular_momentum,
              body.inertia.angular_velocity(angular_momentum, body.motion.orientation))) /
         2;
}

}  // namespace

void Crowd::load_solver(StepState& state) {
  World& world = state.world;
  BatchSolver& solver = work_.solver;
  std::vector<CrowdBody>& packed = work_.bodies.bodies;
  const double seconds = state.substep.length;
  solver.clear(world.is_planar);
  unit_mass_ = world.bodies[work_.members[0]].mass;
  for (const BodyIndex index : work_.members) {
    BodyState& body = world.bodies[index];
    const SolverBody now = solver_body_of(body);
    const Motion& motion = body.motion;
    const double energy = (body.mass * squared(motion.path.velocity) +
                           dot(motion.angular_momentum, now.velocity.angular)) /
                          2;
    members_.push_back(
        {index, !body.mechanism, energy, {motion.path.velocity}, {motion.angular_momentum}});
    if (index == work_.bodies.second_half) solver.begin_second_half();
    body.slot = packed[index].slot =
        solver.add_body(now.velocity.linear + seconds * body.load.acceleration,
                        now.velocity.angular + now.inverse_inertia * (seconds * body.load.torque),
                        unit_mass_ * body.inverse_mass, unit_mass_ * now.inverse_inertia);
  }
  for (CrowdBody& body : packed)
    if (!body.is_dynamic && !body.is_tracked)
      body.slot = solver.add_body(body.velocity, {}, 0, Mat3(0));
  moves_.resize(world.bodies.size());
  work_.contacts.find(state, work_.bodies, moves_, unit_mass_, solver, pairs_);
  work_.rows.add(state, work_.bodies, pairs_, unit_mass_, solver);
}

void Crowd::take_impulses(StepState& state) {
  Tally& tally = state.world.tally;
  const CrowdContacts::Totals totals =
      work_.contacts.store(state, work_.bodies, unit_mass_, work_.solver);
  input_ = unit_mass_ * totals.input + work_.rows.take_forces(state, unit_mass_, work_.solver);
  wall_impulses_ = totals.wall_impulses;
  tally.pair_impacts += totals.pair_impacts;
  tally.wall_impacts += totals.wall_impacts;
  tally.merged_substeps += totals.pair_impacts + totals.wall_impacts > 0 ? 1 : 0;
  for (const BatchSolver::Point& point : work_.solver.points())
    if (point.impulse != glm::vec3(0) || point.gap_rate < 0)
      for (const std::uint32_t slot : {point.a, point.b})
        if (slot - 1 < members_.size()) members_[slot - 1].is_free = false;
}

/// Takes the solver's velocities, and works out what they have lost.
void Crowd::take_velocities(const StepState& state) {
  const BatchSolver& solver = work_.solver;
  loss_ = input_;
  for (Member& member : members_) {
    const BodyState& body = state.world.bodies[member.body];
    member.is_free = member.is_free && solver.correction(body.slot).linear() == Vec3(0);
    if (member.is_free) continue;
    const Vec3 spin = solver.velocity(body.slot).angular();
    member.velocity[1] = solver.velocity(body.slot).linear();
    member.angular_momentum[1] = body.inertia.angular_momentum_from(spin, body.motion.orientation);
    member.end_energy =
        (body.mass * squared(member.velocity[1]) + dot(member.angular_momentum[1], spin)) / 2;
    // What is all but still is slowed faster when it slows, or it would rock on the solver's
    // errors.
    if (member.end_energy < member.energy &&
        2 * member.energy < squared(kTwitchShare) * body.mass * length(body.load.acceleration) *
                                body.collider.size()) {
      const double kept = member.end_energy / member.energy;
      member.velocity[1] *= kept;
      member.angular_momentum[1] *= kept;
      member.end_energy *= kept * kept;
    }
    loss_ += member.energy - member.end_energy +
             state.substep.length *
                 (body.mass * dot(body.load.acceleration, solver.travel(body.slot).linear()) +
                  dot(body.load.torque, solver.travel(body.slot).angular()));
  }
}

/// If the rough solve has made energy, the members are slowed about their mean velocity.
Crowd::Slowing Crowd::keep_energy(const World& world) {
  if (loss_ >= 0) return {};
  double mass = 0;
  Vec3 momentum;
  double energy = 0;
  for (const Member& member : members_) {
    if (member.is_free) continue;
    mass += world.bodies[member.body].mass;
    momentum += world.bodies[member.body].mass * member.velocity[1];
    energy += member.end_energy;
  }
  if (mass == 0) return {};
  energy -= squared(momentum) / (2 * mass);
  const double made = -std::exchange(loss_, 0);
  const double most = 1 - squared(kLeastScale);
  return {momentum / mass, std::sqrt(1 - (made < most * energy ? made / energy : most))};
}

void Crowd::set_paths(World& world, const Slowing& slowing) {
  const BatchSolver& solver = work_.solver;
  const auto slowed = [&](const Vec3& velocity) {
    return mix(slowing.mean, velocity, slowing.scale);
  };
  for (Member& member : members_) {
    BodyState& body = world.bodies[member.body];
    Motion& motion = body.motion;
    body.is_supported = !member.is_free;
    motion.path.acceleration = member.is_free ? body.load.acceleration : Vec3(0);
    motion.torque = member.is_free ? body.load.torque : Vec3(0);
    if (member.is_free) continue;
    motion.path.velocity =
        slowed(solver.travel(body.slot).linear()) + solver.correction(body.slot).linear();
    motion.angular_momentum = body.inertia.angular_momentum_from(
        slowing.scale * solver.travel(body.slot).angular() + solver.correction(body.slot).angular(),
        motion.orientation);
    member.velocity[1] = slowed(member.velocity[1]);
    member.angular_momentum[1] *= slowing.scale;
  }
}

/// Those that can meet nothing, or are near too few others. One that is found twice running leaves.
void Crowd::find_strays(const StepState& state) {
  const std::vector<CrowdBody>& packed = work_.bodies.bodies;
  std::vector<bool> has_points(packed.size() + 1);
  for (const BatchSolver::Point& point : work_.solver.points())
    has_points[point.a] = has_points[point.b] = true;
  DisjointSets groups(state.world.object_count);
  for (const Candidate& each : work_.bodies.candidates)
    if (each.gap < static_cast<float>(kNearShare) *
                       std::min(packed[each.a].radius, packed[each.b].radius) &&
        packed[each.b].is_member)
      groups.join(each.a, each.b);
  std::vector<std::uint32_t> sizes(state.world.object_count);
  for (const Member& member : members_) ++sizes[groups.root(member.body)];
  for (Member& member : members_)
    member.is_stray = !has_points[packed[member.body].slot] ||
                      sizes[groups.root(member.body)] < Clusters::kSmallestCrowd;
  std::vector<bool> stays(state.world.mechanisms.size());
  for (const Member& member : members_)
    if (const std::optional<std::uint32_t> mechanism = state.world.bodies[member.body].mechanism;
        mechanism && !member.is_stray)
      stays[*mechanism] = true;
  for (Member& member : members_)
    if (const std::optional<std::uint32_t> mechanism = state.world.bodies[member.body].mechanism)
      member.is_stray = !stays[*mechanism];
}

double Crowd::begin(StepState& state) {
  World& world = state.world;
  members_.clear();
  work_.members.clear();
  for (BodyIndex i = 0; i < world.object_count; ++i)
    if (world.bodies[i].is_in_crowd) work_.members.push_back(i);
  for (BodyIndex i = 0; i < world.object_count; ++i) {
    BodyState& body = world.bodies[i];
    if (std::exchange(body.joins_crowd, false) && !body.is_in_crowd)
      enlist(state, i, work_.members);
  }
  std::ranges::sort(work_.members);
  exact_impacts_ = std::min(exact_impacts_ + kExactImpactsPerSubstep, kMaxExactImpacts);
  world.has_crowd = !work_.members.empty();
  if (!world.has_crowd) {
    world.tally.dissipated += std::max(std::exchange(unbooked_, 0), 0.0);
    pairs_.clear();
    return state.substep.length;
  }
  work_.bodies.gather(state, work_.members, static_cast<std::size_t>(exact_impacts_));
  load_solver(state);
  work_.solver.solve(effort_for(state, work_.bodies, work_.solver.points().size()));

  state.work += kWorkPerPoint * static_cast<double>(work_.solver.points().size() +
                                                    work_.solver.rows().size() + members_.size());
  take_impulses(state);
  take_velocities(state);
  set_paths(world, keep_energy(world));

  if (state.substep_number % kSubstepsToLeave == 0) find_strays(state);
  loss_ = std::max(loss_ + unbooked_, 0.0);
  return std::min(
      state.substep.length * work_.contacts.safe_share(state, work_.bodies, work_.solver),
      time_within_margins(work_.bodies, work_.solver));
}

void Crowd::note_blow(const StepState& state, BodyIndex index, const Motion& before) {
  const BodyState& body = state.world.bodies[index];
  Member& member = *std::ranges::find(members_, index, &Member::body);
  member.energy +=
      body.kinetic_energy() - kinetic_energy(body, before.path.velocity, before.angular_momentum);
  for (Vec3& velocity : member.velocity)
    velocity += body.motion.path.velocity - before.path.velocity;
  for (Vec3& each : member.angular_momentum)
    each += body.motion.angular_momentum - before.angular_momentum;
}

bool Crowd::take_exact_impact() {
  if (exact_impacts_ < 1) return false;
  --exact_impacts_;
  return true;
}

// The loss is booked evenly as it was forecast, so that it never falls, and the next forecast makes
// up the difference.
void Crowd::finish(StepState& state, double seconds) {
  if (members_.empty()) return;
  World& world = state.world;
  const double share = seconds / state.substep.length;
  world.tally.dissipated += share * loss_;
  world.tally.input += share * input_;
  world.tally.wall_impulses.add(wall_impulses_, share * unit_mass_);
  unbooked_ += share * (input_ - loss_);
  for (const Member& member : members_) {
    BodyState& body = world.bodies[member.body];
    const Vec3 turn = body.collider.is_ball() ? Vec3(0) : body.turn;
    body.odometer += length(body.travel) + length(turn) * body.collider.radius;
    ++body.version;
    moves_[member.body] = {body.travel, turn};
    if (state.substep_number % kSubstepsToLeave == 0)
      body.is_in_crowd = !(std::exchange(body.was_stray, member.is_stray) && member.is_stray);
    body.is_supported = body.is_supported || !body.is_in_crowd;  // so that its island is solved
    if (member.is_free) continue;
    body.motion.path.velocity = mix(member.velocity[0], member.velocity[1], share);
    body.motion.angular_momentum =
        mix(member.angular_momentum[0], member.angular_momentum[1], share);
    unbooked_ += member.energy - body.kinetic_energy() +
                 body.mass * dot(body.load.acceleration, body.travel) +
                 dot(body.load.torque, body.turn);
  }
}

}  // namespace carom
