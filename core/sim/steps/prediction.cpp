// Queues what will happen to the bodies that have new paths, up to the end of the step.

#include "core/sim/contact/time_of_impact.hpp"
#include "core/sim/steps/step_solver.hpp"

namespace carom {

void StepSolver::schedule(StepEvent::Kind kind, double time, BodyIndex a, BodyIndex b,
                          PairIndex pair) {
  const std::vector<BodyState>& bodies = state_.world.bodies;
  if (time <= state_.step)
    queue_.add({time, a, b, kind, pair, {bodies[a].version, bodies[b].version}});
}

// Where both paths last, the search looks a step further, and the next step need not repeat it.
void StepSolver::predict_impact(PairIndex index) {
  Pair& pair = state_.current(index);
  const BodyState& a = state_.world.bodies[pair.a];
  const BodyState& b = state_.world.bodies[pair.b];
  const double until = std::min({state_.step, a.until, b.until});
  const bool lasts = std::min(a.until, b.until) == kNever;
  if (pair.is_ignored || pair.is_lasting || std::min(a.until, b.until) <= state_.now ||
      (lasts && pair.versions == a.version + b.version && pair.apart_until - state_.start > until))
    return;
  const double horizon =
      until + (lasts && a.collider.is_convex() && b.collider.is_convex() ? state_.step : 0);
  const double noise =
      kSpeedNoise * (largest(abs(a.motion.path.velocity)) + largest(abs(b.motion.path.velocity)));
  const double time =
      time_of_impact(state_.world, pair, {state_.now, until, horizon}, noise, islands_.manifolds());
  pair.versions = a.version + b.version;
  pair.apart_until = lasts && time > until
                         ? state_.start + std::min(time, horizon) - state_.step / 1024
                         : -kInfinity;
  state_.work += 0.5;
  if (time <= until) schedule(StepEvent::Kind::Impact, time, pair.a, pair.b, index);
}

void StepSolver::predict_escape(BodyIndex index) {
  const double until = std::min(state_.step, state_.world.bodies[index].until);
  const double time = state_.pairs.escape_time(state_.world, index, {state_.now, until});
  if (time <= until) schedule(StepEvent::Kind::Escape, std::max(time, state_.now), index, index);
}

// A heap finds its own contacts and keeps its own bounds, so it looks only for outsiders that move.
void StepSolver::predict_around(BodyIndex index) {
  const World& world = state_.world;
  const BodyState& body = world.bodies[index];
  if (std::exchange(predicted_[index], round_) == round_ || body.until <= state_.now) return;
  const RunningIsland* island = islands_.of(index);
  const bool is_in_heap = island != nullptr && island->is_heap();
  const BoundingSphereFilter filter(body, state_.now, std::min(state_.step, body.until));
  for (const Neighbour& next : state_.pairs.of(index)) {
    if (next.body >= world.object_count) {
      if (!is_in_heap) predict_impact(next.pair);
      continue;
    }
    const BodyState& other = world.bodies[next.body];
    if (predicted_[next.body] == round_ ||
        (is_in_heap && (islands_.of(next.body) == island || !other.can_move)))
      continue;
    if (filter.may_meet(other, state_.pairs.shift_of(world, next))) predict_impact(next.pair);
  }
  if (!is_in_heap) predict_escape(index);
}

void StepSolver::predict_changes() {
  auto& [bodies, islands, released] = islands_.changes();
  for (const IslandIndex index : islands)
    if (const RunningIsland& island = islands_.all()[index]; island.plan.until <= state_.step)
      queue_.add(
          {island.plan.until, island.members[0], 0, StepEvent::Kind::End, index, {island.serial}});
  for (const BodyIndex body : released) schedule(StepEvent::Kind::Start, state_.now, body, body);
  ++round_;
  for (std::size_t i = 0; state_.pairs.is_needed() && i < bodies.size(); ++i)
    predict_around(bodies[i]);
  bodies.clear();
  islands.clear();
  released.clear();
}

// Its path is left as it is, unless it is in flight and has wrapped round the box.
void StepSolver::escape(BodyIndex index) {
  BodyState& body = state_.world.bodies[index];
  if (islands_.of(index) == nullptr &&
      state_.world.has_left_box(body.path_at(state_.now).position)) {
    body.advance(state_.now);
    state_.wrap(index);
    ++body.version;
    return islands_.changes().bodies.push_back(index);
  }
  state_.pairs.refit(state_.world, index, state_.now, state_.step);
  for (const PairIndex pair : state_.pairs.added()) predict_impact(pair);
  predict_escape(index);
}

}  // namespace carom
