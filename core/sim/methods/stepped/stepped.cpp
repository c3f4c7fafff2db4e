// One step of a heap, stage by stage.
//   1. Hold the loads, pack the members, and list the pairs that may touch.
//   2. For each substep:
//        follow the manifolds, and find those that are new or have drifted
//        add the loads to the velocities, warm start, and sweep
//        add the rebounds, and part the overlaps
//        move the members
//   3. Keep the manifolds, and give the members straight paths for the rest of the world to see.

#include "core/sim/methods/stepped/stepped.hpp"

#include <cassert>

#include "core/sim/contact/walls.hpp"
#include "core/sim/dynamics/constants.hpp"

namespace carom {
namespace {

/// However fast its members, a heap must get on.
double shortest_step(const World& world) {
  constexpr double kSeconds = 1e-6;
  return kSeconds * world.time_scale;
}

}  // namespace

void Stepped::admit(StepState& state, BodyIndex body) {
  for (const Neighbour& neighbour : state.pairs.of(body)) {
    Pair& pair = state.pairs[neighbour.pair];
    pair.is_lasting = false;
    if (pair.point_count > 0) memory_.inherited.push_back(neighbour.pair);
  }
}

std::size_t Stepped::bytes() const {
  return records_.size() * members_.size() * sizeof(MemberState) +
         memory_.pairs.size() * sizeof(HeapPair) +
         memory_.manifolds.size() * sizeof(PackedManifold);
}

// The member may be stopped dead, so its own speed counts too. Something in flight flies on as
// truly within the heap, so it is taken in as soon as its bounding sphere could meet.
bool Stepped::may_meet(StepState& state, BodyIndex member, const Neighbour& neighbour,
                       bool is_in_flight, Workspace& work) {
  Pair& pair = state.pairs[neighbour.pair];
  const BodyState& own = state.world.bodies[member];
  const BodyState& other = state.world.bodies[neighbour.body];
  const Path path = other.path_at(state.now);
  const double seconds = std::min(state.world.time_step, kLongestFixedStep);
  const double margin =
      stepped::kRestingDrift * state.size_of(pair) +
      seconds *
          (std::max(distance(own.motion.path.velocity, path.velocity), length(path.velocity)) +
           own.rim_speed() + other.rim_speed() + seconds * length(other.steady));
  const double reach = own.collider.radius + other.collider.radius + margin;
  if (squared(path.position + state.pairs.shift_of(state.world, neighbour) -
              own.motion.path.position) > squared(reach))
    return false;
  return is_in_flight ||
         !work.manifolds
              .build(state.world.bodies[pair.a].place_at(state.now),
                     state.world.bodies[pair.b].place_at(state.now, pair.shift),
                     {margin, stepped::kPrecision * state.size_of(pair), 1, true}, pair.normal)
              .empty();
}

FixedStep Stepped::choose_step(StepState& state, const Island& island, Workspace& work) const {
  const double longest = std::min(field_step_, work.joints.longest_step(state.world));
  return next_fixed_step(state, std::min(std::max(longest, shortest_step(state.world)),
                                         longest_spring_step(state, island.members)));
}

void Stepped::take_substep(StepState& state, const FixedStep& step, const HeapEffort& effort,
                           Workspace& work) {
  auto& [heap, pairs, contacts, joints, solver, manifolds] = work;
  records_.resize(std::max(records_.size(), substeps_ + 2));
  const Record& before = records_[substeps_];
  Record& after = records_[++substeps_];
  const double left = step.length - before.elapsed;
  const double for_speed = longest_substep(heap);
  const double longest = std::max(std::min(for_speed, effort.longest_substep_under(compression_)),
                                  shortest_step(state.world));
  const double count = std::max(
      {std::ceil(left / longest), std::round(effort.fewest_substeps() * left / step.length), 1.0});
  const double seconds = left / count;

  if (substeps_ > 1) pairs.refit_escaped(state, heap, seconds);
  contacts.renew(
      {state, heap, pairs.all, solver.manifolds(), static_cast<float>(seconds), step.nominal});
  heap.load(before.states, seconds, solver);
  joints.add_rows(state, heap, before.states, state.now + before.elapsed, seconds, solver);
  const BatchSolver::Outcome& outcome = solver.solve(
      seconds, effort.for_substep(seconds, seconds / for_speed, solver.manifolds().size()));
  compression_ = outcome.compression;
  if (!outcome.impacts.empty()) settling_steps_ = 0;
  const HeapJoints::Work of_joints =
      joints.take_forces(state.world, heap.unit_mass, seconds, solver);
  after.states.resize(before.states.size());
  heap.integrate(before.states, seconds, solver, after.states);

  after.elapsed = count > 1 ? before.elapsed + seconds : step.length;
  after.loss = before.loss + heap.unit_mass * outcome.loss + of_joints.loss;
  after.input = before.input + heap.unit_mass * outcome.input + of_joints.input;
  after.wall_impulses = before.wall_impulses;
  pairs.count(state, heap, solver.manifolds(), outcome.impacts, seconds, after.wall_impulses);
  state.work +=
      kWorkPerPoint * static_cast<double>(solver.manifolds().size() + solver.rows().all().size() +
                                          heap.members.size());
}

// A member that nothing has pushed flies its true parabola.
void Stepped::set_paths(StepState& state, const HeapBodies& heap, double until) {
  const Record& end = records_[substeps_];
  members_ = heap.members;
  was_pushed_.resize(members_.size());
  for (std::uint32_t i = 0; i < members_.size(); ++i) was_pushed_[i] = heap.was_pushed(i);
  for_each_in_parallel(members_.size(), [&](std::uint32_t i) {
    BodyState& body = state.world.bodies[members_[i]];
    Motion& motion = body.motion;
    if (!heap.was_pushed(i))
      return body.set_path(body.is_dynamic() ? body.load.acceleration : Vec3(0), body.load.torque,
                           until);
    body.set_path({}, {}, until);
    motion.path.velocity = (end.states[i].position - motion.path.position) / end.elapsed;
    motion.angular_momentum =
        body.inertia.angular_momentum_from(end.states[i].turn / end.elapsed, motion.orientation);
  });
}

Plan Stepped::start(StepState& state, const Island& island, Workspace& work) {
  auto& [heap, pairs, contacts, joints, solver, manifolds] = work;
  joints.load(state, island);
  const FixedStep step = choose_step(state, island, work);
  field_step_ = hold_loads(state, island.members, 0, step.length);
  records_.resize(std::max<std::size_t>(records_.size(), 2));
  // The contacts were last brought up to date at the start of the last substep. Its states are
  // moved out of the way of the first record.
  std::vector<MemberState>& at_last_contacts = records_[1].states;
  if (substeps_ > 0) at_last_contacts.swap(records_[substeps_ - 1].states);
  heap.gather(state, island, members_, at_last_contacts, records_[0].states);
  solver.reset(heap.members.size(), heap.second_half, state.world.is_planar);
  pairs.begin(state, heap, step, memory_, solver.manifolds());
  ++state.world.tally.heap_steps;
  const HeapEffort effort(state.world, heap, step);
  substeps_ = 0;
  while (records_[substeps_].elapsed < step.length && substeps_ < stepped::kMostSubsteps)
    take_substep(state, step, effort, work);
  pairs.end(heap, solver.manifolds(), memory_);
  const double until = state.now + records_[substeps_].elapsed;
  set_paths(state, heap, until);
  return {until};
}

// Within a substep, everything moves steadily from one record to the next.
Stepped::Between Stepped::records_around(const World& world, double now) const {
  assert(substeps_ > 0);
  const BodyState& any = world.bodies[members_[0]];
  const double elapsed = now == any.until ? records_[substeps_].elapsed : now - any.since;
  std::size_t substep = 1;
  while (substep < substeps_ && records_[substep].elapsed < elapsed) ++substep;
  const Record& before = records_[substep - 1];
  const Record& after = records_[substep];
  return {before, after, (elapsed - before.elapsed) / (after.elapsed - before.elapsed)};
}

void Stepped::move_members(World& world, double now) const {
  const Between between = records_around(world, now);
  const double share = between.share;
  for_each_in_parallel(members_.size(), [&](std::uint32_t i) {
    BodyState& body = world.bodies[members_[i]];
    if (!was_pushed_[i]) return body.advance(now);
    const MemberState& from = between.before.states[i];
    const MemberState& to = between.after.states[i];
    Motion& motion = body.motion;
    body.travel = mix(from.position, to.position, share) - motion.path.position;
    body.turn = mix(from.turn, to.turn, share);
    body.since = now;
    motion.path = {mix(from.position, to.position, share), mix(from.velocity, to.velocity, share)};
    motion.angular_momentum = mix(from.angular_momentum, to.angular_momentum, share);
    if (from.orientation == to.orientation && to.orientation == motion.orientation) return;
    motion.orientation =
        share == 1
            ? to.orientation
            : normalize(from_rotation_vector(share * (to.turn - from.turn)) * from.orientation);
    if (body.collider.solid != nullptr) body.axes = to_matrix(motion.orientation);
  });
}

void Stepped::stop(StepState& state, const Island& island, Workspace& work) {
  World& world = state.world;
  assert(members_.size() == island.members.size());
  const auto [before, after, share] = records_around(world, state.now);
  move_members(world, state.now);
  for (const BodyIndex member : island.members) book_held_load(state, member);
  world.dissipate(glm::mix(before.loss, after.loss, share));
  world.tally.input += glm::mix(before.input, after.input, share);
  world.tally.wall_impulses.add(before.wall_impulses, 1 - share);
  world.tally.wall_impulses.add(after.wall_impulses, share);
  keep_within_walls(state, island.members);
  work.joints.project(state, island);
}

bool Stepped::keep_settling(const StepState& state) {
  return memory_.expire_sunken(state) && ++settling_steps_ <= stepped::kMostSettlingSteps;
}

}  // namespace carom
