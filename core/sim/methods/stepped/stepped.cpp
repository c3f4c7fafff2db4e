// Semi-implicit Euler with speculative contacts, as game engines take every step.

#include "core/sim/methods/stepped/stepped.hpp"

#include <cassert>

#include "core/sim/contact/walls.hpp"
#include "core/sim/dynamics/constants.hpp"
#include "core/sim/methods/stepped/effort.hpp"

namespace carom {
namespace {

void load_joints(StepState& state, const Island& island, Stepped::Workspace& work) {
  work.jointed.clear();
  std::ranges::copy_if(island.members, std::back_inserter(work.jointed),
                       [&](BodyIndex member) { return state.world.is_jointed(member); });
  work.joints.load(state, work.jointed, {});
}

}  // namespace

void Stepped::admit(StepState& state, BodyIndex body) {
  for (const Neighbour& neighbour : state.pairs.of(body)) {
    Pair& pair = state.pairs[neighbour.pair];
    pair.clear_until = pair.found_at = -kInfinity;
    pair.is_lasting = false;
    if (pair.point_count > 0) pairs_.push_back(neighbour.pair);
  }
}

// The member may be stopped dead, so its own speed counts too.
bool Stepped::may_meet(StepState& state, BodyIndex member, const Neighbour& neighbour,
                       Workspace& work) {
  Pair& pair = state.pairs[neighbour.pair];
  const BodyState& own = state.world.bodies[member];
  const BodyState& other = state.world.bodies[neighbour.body];
  const Path path = other.path_at(state.now);
  const double seconds = std::min(state.world.time_step, kLongestFixedStep);
  const double margin =
      stepped::kManifoldDrift * state.size_of(pair) +
      seconds *
          (std::max(distance(own.motion.path.velocity, path.velocity), length(path.velocity)) +
           own.rim_speed() + other.rim_speed() + seconds * length(other.steady));
  const double reach = own.collider.radius + other.collider.radius + margin;
  if (squared(path.position + state.pairs.shift_of(state.world, neighbour) -
              own.motion.path.position) > squared(reach))
    return false;
  return !work.manifolds
              .build(state.world.bodies[pair.a].place_at(state.now),
                     state.world.bodies[pair.b].place_at(state.now, pair.shift),
                     {margin, stepped::kPrecision * state.size_of(pair), 1, true}, pair.normal)
              .empty();
}

void Stepped::load_solver(StepState& state, Workspace& work) {
  const World& world = state.world;
  BatchSolver& solver = work.solver;
  solver.clear(world.is_planar);
  unit_mass_ = world.bodies[work.bodies.members[0]].mass;
  for (const BodyIndex index : work.bodies.members) {
    const BodyState& body = world.bodies[index];
    const Mat3 inverse_inertia = body.inertia.inverse_tensor(body.motion.orientation);
    if (index == work.bodies.second_half) solver.begin_second_half();
    [[maybe_unused]] const std::uint32_t slot = solver.add_body(
        body.motion.path.velocity + (body.is_dynamic() ? seconds_ : 0) * body.load.acceleration,
        inverse_inertia * (body.motion.angular_momentum + seconds_ * body.load.torque),
        unit_mass_ * body.inverse_mass, unit_mass_ * inverse_inertia);
    assert(slot == work.bodies.bodies[index].slot);
  }
  work.contacts.find(state, work.bodies, unit_mass_, solver, pairs_);
  work.rows.add(state, work.bodies, work.joints, pairs_, unit_mass_, solver);
}

void Stepped::take_impulses(StepState& state, Workspace& work) {
  Tally& tally = state.world.tally;
  const HeapContacts::Totals of_contacts =
      work.contacts.store(state, work.bodies, unit_mass_, work.solver);
  const HeapRows::Work of_rows =
      work.rows.take_forces(state.world, work.bodies, work.joints, unit_mass_, work.solver);
  input_ = unit_mass_ * of_contacts.input + of_rows.input;
  loss_ = unit_mass_ * of_contacts.loss + of_rows.loss;
  wall_impulses_ = of_contacts.wall_impulses;
  tally.pair_impacts += of_contacts.pair_impacts;
  tally.wall_impacts += of_contacts.wall_impacts;
  ++tally.heap_steps;
}

// A member that nothing pushes flies its true parabola, if its load is steady.
void Stepped::set_paths(StepState& state, const Workspace& work) {
  const BatchSolver& solver = work.solver;
  std::vector<bool> is_pushed(work.bodies.members.size() + 1);
  for (const BatchSolver::Point& point : solver.points())
    if (point.impulse != glm::vec3(0) || point.gap_rate < 0)
      is_pushed[point.a] = is_pushed[point.b] = true;
  pushed_.clear();
  for (const BodyIndex index : work.bodies.members) {
    BodyState& body = state.world.bodies[index];
    Motion& motion = body.motion;
    const std::uint32_t slot = work.bodies.bodies[index].slot;
    const bool is_free =
        !is_pushed[slot] && !body.group && solver.correction(slot).linear() == Vec3(0);
    body.set_path(is_free && body.is_dynamic() ? body.load.acceleration : Vec3(0),
                  is_free ? body.load.torque : Vec3(0), kNever);
    if (is_free || !body.is_dynamic()) continue;
    const auto momentum_of = [&](const Vec3& spin) {
      return body.inertia.angular_momentum_from(spin, motion.orientation);
    };
    pushed_.push_back({index,
                       {motion.path.velocity, solver.velocity(slot).linear()},
                       {motion.angular_momentum, momentum_of(solver.velocity(slot).angular())}});
    motion.path.velocity = solver.travel(slot).linear() + solver.correction(slot).linear();
    motion.angular_momentum =
        momentum_of(solver.travel(slot).angular() + solver.correction(slot).angular());
  }
}

Plan Stepped::start(StepState& state, const Island& island, Workspace& work) {
  World& world = state.world;
  load_joints(state, island, work);
  const double longest = std::min({longest_heap_step(world, island), field_step_,
                                   kLongestFixedTurn / checked_spring_rate(world, work.joints)});
  const FixedStep step =
      next_fixed_step(state, std::min(std::max(longest, 100 * kHopelessStep * world.time_scale),
                                      longest_spring_step(state, island.members)));
  seconds_ = step.length;
  field_step_ = hold_loads(state, island.members, 0, seconds_);
  work.bodies.gather(state, island, step);
  load_solver(state, work);
  BatchSolver& solver = work.solver;
  solver.solve(effort_for(world, work.bodies, solver.points().size()));
  state.work +=
      kWorkPerPoint * static_cast<double>(solver.points().size() + solver.rows().all.size() +
                                          island.members.size());
  take_impulses(state, work);
  set_paths(state, work);
  const double until =
      state.now + std::min(seconds_ * work.contacts.safe_share(state, work.bodies, solver),
                           time_within_margins(work.bodies, solver));
  for (const BodyIndex member : island.members) world.bodies[member].until = until;
  return {until};
}

void Stepped::stop(StepState& state, const Island& island, Workspace& work) {
  if (seconds_ == 0) return;
  World& world = state.world;
  const double share =
      (state.now - world.bodies[island.members[0]].since) / std::exchange(seconds_, 0);
  for (const BodyIndex member : island.members) {
    BodyState& body = world.bodies[member];
    body.advance(state.now);
    book_held_load(world, body);
  }
  keep_within_walls(state, island.members);
  for (const Pushed& each : pushed_) {
    Motion& motion = world.bodies[each.body].motion;
    motion.path.velocity = mix(each.velocity[0], each.velocity[1], share);
    motion.angular_momentum = mix(each.angular_momentum[0], each.angular_momentum[1], share);
  }
  world.dissipate(share * loss_);
  world.tally.input += share * input_;
  world.tally.wall_impulses.add(wall_impulses_, share * unit_mass_);
  load_joints(state, island, work);
  if (work.joints.has_joints()) {
    work.joints.project_onto_joints(state);
    work.joints.store(world);
  }
  for (const BodyIndex member : island.members) {
    BodyState& body = world.bodies[member];
    body.distance_moved += length(body.travel) +
                           (body.collider.is_ball() ? 0 : length(body.turn) * body.collider.radius);
  }
}

}  // namespace carom
