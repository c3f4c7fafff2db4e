#include "core/sim/steps/collision/flight.hpp"

#include <cassert>

#include "core/sim/steps/collision/time_of_impact.hpp"
#include "core/sim/steps/collision/walls.hpp"
#include "core/sim/steps/tolerances.hpp"

namespace carom {
namespace {

/// A substep does not end early within this share of the usual one from its end.
constexpr double kLatestEnd = 0.1;
/// Where paths last, a prediction looks this many substeps beyond its own.
constexpr double kSubstepsAhead = 1;

bool keeps_its_path(const BodyState& body) {
  return !body.is_supported && !body.is_in_crowd && !body.mechanism;
}

}  // namespace

Flight::Flight(const World& world, bool ends_at_impacts)
    : watchdog_(world.object_count, kStepJamEvents, kStepJamInterval * world.time_scale),
      ends_at_impacts_(ends_at_impacts) {}

void Flight::schedule(const StepState& state, double time, BodyIndex a, BodyIndex b,
                      PairIndex pair) {
  if (time <= end_)
    queue_.add({time, a, b, pair, state.world.bodies[a].version, state.world.bodies[b].version});
}

void Flight::predict(StepState& state, PairIndex index) {
  Pair& pair = state.current(index);
  if (pair.is_ignored) return;
  if (pair.is_resting) return schedule(state, pair.review_time, pair.a, pair.b, index);

  const BodyState& a = state.world.bodies[pair.a];
  const BodyState& b = state.world.bodies[pair.b];
  const bool lasts = state.world.has_steady_paths && keeps_its_path(a) && keeps_its_path(b);
  if (lasts && pair.versions == a.version + b.version && pair.apart_until - state.start > end_)
    return;
  const double horizon = end_ + (lasts && a.collider.is_convex() && b.collider.is_convex()
                                     ? kSubstepsAhead * state.substep.nominal
                                     : 0);
  const double noise =
      kSpeedNoise * (largest(abs(a.motion.path.velocity)) + largest(abs(b.motion.path.velocity)));
  const double time =
      time_of_impact(state.world, pair, {state.now, end_, horizon}, noise, islands_.manifolds());
  pair.versions = a.version + b.version;
  pair.apart_until =
      lasts ? state.start + std::min(time, horizon) - kSubstepRoundoff * state.substep.nominal
            : -kInfinity;
  schedule(state, time, pair.a, pair.b, index);
}

/// Predicts an awake body's escape from its padding, and its events with the neighbours that are
/// wanted.
template <class Wanted>
void Flight::predict_around(StepState& state, BodyIndex index, const Wanted& is_wanted) {
  const World& world = state.world;
  const BodyState& body = world.bodies[index];
  const BoundingSphereFilter filter(body, state.now, end_);
  for (const Neighbour& next : state.pairs.of(index)) {
    prefetch_line(&world.bodies[next.body]);
    prefetch_line(&world.bodies[next.body].motion.path.acceleration);
  }
  for (const Neighbour& next : state.pairs.of(index)) {
    const BodyState& other = world.bodies[next.body];
    const bool is_merged = body.is_in_crowd ? other.is_in_crowd || !other.is_dynamic()
                                            : other.is_in_crowd && !body.is_dynamic();
    if (!is_merged && is_wanted(next.body) &&
        (next.body >= world.object_count ||
         filter.may_meet(other, state.pairs.shift_of(world, next))))
      predict(state, next.pair);
  }
  if (body.is_in_crowd) return;
  schedule(state, std::max(state.now, state.pairs.escape_time(world, index, end_)), index, index,
           FlightEvent::kEscape);
}

void Flight::predict_island(StepState& state) {
  std::vector<BodyState>& bodies = state.world.bodies;
  const std::vector<BodyIndex>& members = islands_.island().members;
  for (const BodyIndex member : members)
    bodies[member].version += bodies[member].is_dynamic() ? 1 : 0;
  for (const BodyIndex member : members)
    if (bodies[member].is_dynamic())
      predict_around(state, member, [&](BodyIndex other) {
        return other > member || bodies[other].visit != state.visit || !bodies[other].is_dynamic();
      });
}

void Flight::begin(StepState& state) {
  World& world = state.world;
  end_ = state.substep.length;
  if (!state.pairs.is_needed()) return;
  queue_ = ImpactQueue(end_, world.object_count);
  state.contacts.compact(state.pairs);
  state.clusters.reset(world.object_count);
  for (BodyState& body : world.bodies) body.visit = 0;
  for (BodyIndex i = 0; i < world.object_count; ++i)
    if (const BodyState& body = world.bodies[i];
        body.is_awake && (body.is_supported || body.mechanism) && !body.is_in_crowd &&
        !body.joins_crowd && body.visit == 0)
      islands_.solve(state, i, std::nullopt);
  end_ = crowd_.begin(state);
}

void Flight::launch(StepState& state) {
  World& world = state.world;
  end_ = std::min(end_, state.stop_time);
  if (!state.pairs.is_needed()) return;
  const auto flies = [&](BodyIndex i) {
    return world.bodies[i].is_awake && !world.bodies[i].is_in_crowd;
  };
  for (BodyIndex i = 0; i < world.object_count; ++i)
    if (flies(i))
      predict_around(state, i, [&](BodyIndex other) { return other > i || !flies(other); });
}

void Flight::escape(StepState& state, BodyIndex index) {
  BodyState& body = state.world.bodies[index];
  state.world.advance(body, state.now);
  state.world.wrap(body);
  state.pairs.refit(state.world, index, state.substep.nominal);
  ++body.version;
  predict_around(state, index, [](BodyIndex /*other*/) { return true; });
}

bool Flight::end_early(const StepState& state) {
  if (end_ - state.now < kLatestEnd * state.substep.nominal) return false;
  end_ = std::max(state.now, kEarliestEnd * state.substep.nominal);
  return true;
}

void Flight::meet(StepState& state, PairIndex index, double last_event) {
  const Pair& pair = state.pairs[index];
  std::vector<BodyState>& bodies = state.world.bodies;
  const bool is_smooth = (bodies[pair.a].is_smooth || bodies[pair.b].is_smooth) &&
                         state.world.object_count <= kMaxObjectsEndingAtImpacts;
  if (bodies[pair.a].is_in_crowd || bodies[pair.b].is_in_crowd) {
    const BodyIndex member = bodies[pair.a].is_in_crowd ? pair.a : pair.b;
    state.world.advance(bodies[member], state.now);
    const Motion before = bodies[member].motion;
    islands_.strike_crowd(state, index);
    crowd_.note_blow(state, member, before);
    if (crowd_.take_exact_impact()) end_early(state);
  } else if (is_smooth && state.now > kEarliestEnd * state.substep.nominal) {
    // Its parabola is only near its true path, so the next substep finds the impact again from
    // close by.
    end_ = state.now = std::max(last_event, state.now - kEarliestEnd / 2 * state.substep.nominal);
    return queue_.clear();
  } else if (ends_at_impacts_ && !pair.is_resting &&
             state.now > kEarliestEnd * state.substep.nominal && state.now < end_) {
    end_ = state.now;
    return queue_.clear();  // the next substep finds it again
  } else if (islands_.solve(state, bodies[pair.a].is_dynamic() ? pair.a : pair.b, index)) {
    end_early(state);
  }
  end_ = std::min({end_, state.stop_time,
                   is_smooth ? std::max(state.now, kEarliestEnd * state.substep.nominal) : kNever});
  predict_island(state);
}

bool Flight::run(StepState& state, double until, Budget& budget) {
  const auto holds = [&](const FlightEvent& event) {
    return state.world.bodies[event.a].version == event.version_a &&
           state.world.bodies[event.b].version == event.version_b;
  };
  while (true) {
    const double whole = std::floor(state.work);
    budget.spent += static_cast<std::size_t>(whole);
    state.work -= whole;
    const std::optional<FlightEvent> event = queue_.next(holds);
    if (!event || event->time > std::min(until, end_)) return true;
    if (budget.is_spent()) return false;
    queue_.pop();
    assert(event->time >= state.now);
    const double last_event = std::exchange(state.now, event->time);
    state.work += kWorkPerEvent;
    watchdog_.count_event(state.start + state.now);
    event->pair == FlightEvent::kEscape ? escape(state, event->a)
                                        : meet(state, event->pair, last_event);
  }
}

void Flight::project_kicks(StepState& state, std::span<const Kick> kicks, double seconds) {
  islands_.project_kicks(state, kicks, seconds);
}

void Flight::land(StepState& state, double seconds) {
  for (BodyState& body : state.world.objects()) {
    state.world.advance(body, seconds);
    body.since = 0;
  }
}

void Flight::finish(StepState& state, double seconds) {
  if (!state.pairs.is_needed()) return;

  keep_within_walls(state);
  crowd_.finish(state, seconds);
}

}  // namespace carom
