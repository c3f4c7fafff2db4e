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

/// For a body that has gone some seconds along a path of free flight, or none.
void note_motion(const World& world, BodyIndex index, const BodyState& body, const Path& path,
                 double seconds, ObjectMotions& motions) {
  motions.moves.push_back({index, path.position, path.velocity});
  if (body.inertia.can_turn())
    motions.turns.push_back({index, body.motion.orientation, body.motion.angular_momentum,
                             body.inertia, body.is_spinning() ? seconds : 0,
                             world.first_orientation(index)});
}

/// Gives what `Islands::stop_all` would, for bodies that are in flight, asleep, or already at now.
void note_free_motions(const World& world, double now, ObjectMotions& motions) {
  const WallKeeper walls(world);
  for (BodyIndex i = 0; i < world.object_count; ++i) {
    const BodyState& body = world.bodies[i];
    if (!body.can_move) continue;
    const double end = std::min(now, body.until);
    const Path path = body.path_at(end);
    if (!walls.may_touch(path.position, body.collider.radius) &&
        !world.has_left_box(path.position)) {
      note_motion(world, i, body, path, end - body.since, motions);
      continue;
    }
    BodyState moved = body;
    moved.advance(end);
    walls.keep_within(moved);
    Path& kept = moved.motion.path;
    if (world.has_left_box(kept.position))
      kept.position = nearest_image(kept.position, world.box.size);
    note_motion(world, i, moved, kept, 0, motions);
  }
}

}  // namespace

void StepSolver::sample(double time, Frame& frame) const {
  StepState state = state_;
  Islands islands = islands_;
  state.now = clamped_now(time);
  state.world.tally.wall_impulses.add(islands.force_on_walls(state), state.now);
  islands.stop_all(state);
  islands.publish_all(state);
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

void StepSolver::sample(double time, ObjectMotions& motions) const {
  const auto needs_stopping = [&](const RunningIsland& island) {
    return island.is_heap() ? !island.members.empty() && !state_.world.mechanisms.empty()
                            : island.is_moving;
  };
  const double now = clamped_now(time);
  if (!soft_ && std::ranges::none_of(islands_.all(), needs_stopping)) {
    std::optional<World> moved;
    for (const RunningIsland& island : islands_.all())
      if (island.is_moving)
        std::get<Stepped>(island.method)
            .move_members(moved ? *moved : moved.emplace(state_.world), now);
    return note_free_motions(moved ? *moved : state_.world, now, motions);
  }
  StepState state = state_;
  state.now = now;
  Islands(islands_).stop_all(state);
  for (BodyIndex i = 0; i < state.world.object_count; ++i)
    if (const BodyState& body = state.world.bodies[i]; body.can_move)
      note_motion(state.world, i, body, body.motion.path, 0, motions);
}

}  // namespace carom
