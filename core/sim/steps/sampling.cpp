// What the steps solver shows of a time between its events. Looking changes nothing.

#include "core/sim/contact/walls.hpp"
#include "core/sim/steps/soft_coupling.hpp"
#include "core/sim/steps/step_solver.hpp"

namespace carom {
namespace {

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
                                  point.normal, point.force, force * state.world.time_step});
}

/// For a body that is in flight or asleep, at a time on its path.
void write_state(const World& world, BodyIndex index, const BodyState& body, const Path& path,
                 double seconds, ObjectStates& states) {
  states.set_path(index, path.position, path.velocity);
  if (body.inertia.can_turn())
    states.set_turning({index, body.motion.orientation, body.motion.angular_momentum, body.inertia,
                        body.is_spinning() ? seconds : 0, world.first_orientation(index)});
}

}  // namespace

void StepSolver::sample(double time, Frame& frame) const {
  StepState state = state_;
  Islands islands = islands_;
  state.now = now_at(time);
  state.world.tally.wall_impulses.add(islands.force_on_walls(state), state.now);
  islands.stop_all(state);
  if (soft_) soft_->soft().write_to(state, frame.scene);
  state.world.write_to(frame, time);
  frame.sleepers = soft_ && soft_->soft().is_asleep() ? soft_count(frame.scene) : 0;
  frame.in_heaps = 0;
  for (const RunningIsland& island : islands.all())
    if (island.is_asleep || island.is_heap())
      (island.is_asleep ? frame.sleepers : frame.in_heaps) += island.members.size();
  mark_contacts(state, frame);
  if (soft_) soft_->mark_contacts(frame);
  state.impacts.write_to(frame, time);
}

bool StepSolver::sample(double time, ObjectStates& states) const {
  const World& world = state_.world;
  const auto needs_stopping = [&](const RunningIsland& island) {
    return island.is_moving ||
           (island.is_heap() && !island.members.empty() && !world.mechanisms.empty());
  };
  if (soft_ || std::ranges::any_of(islands_.all(), needs_stopping)) return false;
  const double now = now_at(time);
  const WallKeeper walls(world);
  for (BodyIndex i = 0; i < world.object_count; ++i) {
    const BodyState& body = world.bodies[i];
    if (!body.can_move) continue;
    const double end = std::min(now, body.until);
    const Path path = body.path_at(end);
    if (!walls.may_touch(path.position, body.collider.radius) && !world.has_left_box(path.position)) {
      write_state(world, i, body, path, end - body.since, states);
      continue;
    }
    BodyState moved = body;
    moved.advance(end);
    walls.keep_within(moved);
    Path& kept = moved.motion.path;
    if (world.has_left_box(kept.position)) kept.position = nearest_image(kept.position, world.box.size);
    write_state(world, i, moved, kept, 0, states);
  }
  return true;
}

}  // namespace carom
