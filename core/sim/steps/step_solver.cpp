// One step, stage by stage. It is only how far the solver looks ahead: each method takes steps of
// its own within it, or across it.
//   1. begin_step        bring what is in flight up to date, and fit the broad phase
//   2. predict_changes   queue the ends of the islands' plans, and the impacts before them
//   3. handle, for each event in the order of time:
//        End      Islands::renew: the island sleeps, or its method plans again. If the plan ended
//                 because a contact changed, it is regrouped.
//        Impact   Islands::regroup: solve the impacts, form islands, and choose their methods
//        Start    the same, for a body that has no path
//        Escape   give the body a new bound
//        Soft     take a step of the cloths and soft solids, and load what they touch
//      and then 2 again, for whatever has a new path.
// Between events, change_loads may cut the plans short of the islands that a script pushes.

#include "core/sim/steps/step_solver.hpp"

#include <atomic>
#include <cassert>

#include "core/sim/steps/soft_coupling.hpp"

namespace carom {
namespace {

/// A run is jammed once this many events have come at a mean interval, for each object, of fewer
/// seconds than this.
constexpr std::uint64_t kStepJamEvents = 2'000'000;
constexpr double kStepJamInterval = 1e-7;

/// How far to look ahead, in seconds. It is a power of two, so that times are counted from the next
/// step without rounding. It is 1/64 s, but follows the time step of a scene of atoms, or of
/// planets with no uniform gravity.
double step_for(const World& world) {
  const auto is_weightless = [](const BodyState& body) { return body.steady == Vec3(0); };
  const bool is_slow = world.time_step > 1 && std::ranges::all_of(world.objects(), is_weightless);
  return std::ldexp(1.0, std::ilogb(is_slow ? world.time_step : world.time_scale / 64));
}

}  // namespace

StepSolver::StepSolver(const Frame& from)
    : state_(from),
      islands_(state_.world.object_count),
      watchdog_(state_.world.object_count, kStepJamEvents,
                kStepJamInterval * state_.world.time_scale),
      predicted_(state_.world.object_count) {
  state_.step = step_for(state_.world);
  queue_ = StepQueue(state_.step, state_.world.object_count);
  for (BodyIndex i = 0; i < state_.world.object_count; ++i)
    if (state_.world.bodies[i].can_move) schedule(StepEvent::Kind::Start, 0, i, i);
  if (soft_count(from.scene) > 0) soft_ = std::make_shared<SoftCoupling>(from.scene, state_.world);
  schedule_soft();
}

std::size_t StepSolver::bytes() const {
  std::size_t sum = 1100 * state_.world.bodies.size() + sizeof(Pair) * state_.pairs.all().size() +
                    state_.contacts.bytes() + 1000 * islands_.all().size();
  for (const RunningIsland& island : islands_.all())
    if (const auto* heap = std::get_if<Stepped>(&island.method)) sum += heap->bytes();
  for (const Structure& structure : state_.world.structures) sum += 28 * structure.links.size();
  return sum + (soft_ ? soft_->soft().bytes() : 0);
}

Progress StepSolver::advance(double time, Budget& budget) {
  while (true) {
    const double whole = std::floor(state_.work);
    budget.spent += static_cast<std::size_t>(whole);
    state_.work -= whole;
    if (state_.world.fault) throw RunError(*state_.world.fault);
    const std::optional<StepEvent> event =
        queue_.next([&](const StepEvent& each) { return holds(each); });
    if ((event ? event->time : state_.step) > time - state_.start) return Progress::Reached;
    if (budget.is_spent()) return Progress::OutOfBudget;
    if (event) {
      queue_.pop();
      handle(*event);
    } else {
      begin_step();
    }
    predict_changes();
  }
}

void StepSolver::begin_step() {
  World& world = state_.world;
  const double step = state_.step;
  world.tally.wall_impulses.add(islands_.force_on_walls(state_), step);
  state_.start = static_cast<double>(++state_.step_number) * step;
  state_.now = 0;
  state_.contacts.compact(state_.pairs);
  queue_ = StepQueue(step, world.object_count);
  islands_.rebase(step);
  soft_due_ -= step;
  schedule_soft();

  Islands::Changes& changes = islands_.changes();
  for (IslandIndex i = 0; i < islands_.all().size(); ++i) changes.islands.push_back(i);
  for (BodyIndex i = 0; i < world.object_count; ++i) {
    BodyState& body = world.bodies[i];
    const RunningIsland* island = islands_.of(i);
    if (!body.can_move) continue;
    body.since -= step;
    body.until -= step;
    if (island != nullptr && island->is_asleep) continue;
    if (island == nullptr) {
      body.advance(0);
      if (state_.wrap(i)) ++body.version;
    }
    if (!state_.pairs.is_needed() || (island != nullptr && island->is_heap())) continue;
    if (state_.pairs.is_loose(world, i, 0, step)) state_.pairs.refit(world, i, 0, step);
    changes.bodies.push_back(i);
  }
  if (world.platform) islands_.watch_platform(state_);
  state_.work += 1 + static_cast<double>(world.bodies.size() + 4 * state_.pairs.all().size()) / 50;
}

void StepSolver::schedule_soft() {
  if (soft_ && soft_due_ <= state_.step)
    queue_.add({.time = std::max(soft_due_, state_.now), .kind = StepEvent::Kind::Soft});
}

bool StepSolver::holds(const StepEvent& event) const {
  if (event.kind == StepEvent::Kind::Soft) return true;
  if (event.kind == StepEvent::Kind::End)
    return islands_.all()[event.index].serial == event.versions[0];
  const std::vector<BodyState>& bodies = state_.world.bodies;
  if (bodies[event.a].version != event.versions[0] || bodies[event.b].version != event.versions[1])
    return false;
  if (event.kind == StepEvent::Kind::Start) return islands_.of(event.a) == nullptr;
  if (event.kind == StepEvent::Kind::Escape) return true;
  const Pair& pair = state_.pairs[event.index];
  return pair.a == event.a && pair.b == event.b;
}

void StepSolver::handle(const StepEvent& event) {
  assert(event.time >= state_.now && event.time <= state_.step);
  state_.now = event.time;
  state_.work += 2;
  if (event.kind != StepEvent::Kind::Soft) watchdog_.count_event(state_.time());
  const auto mover = [&] { return state_.world.bodies[event.a].can_move ? event.a : event.b; };
  switch (event.kind) {
    case StepEvent::Kind::End:
      return islands_.renew(state_, event.index);
    case StepEvent::Kind::Start:
      return islands_.regroup(state_, mover(), std::nullopt);
    case StepEvent::Kind::Escape:
      return escape(mover());
    case StepEvent::Kind::Impact:
      return islands_.regroup(state_, mover(), event.index);
    case StepEvent::Kind::Soft:
      if (soft_.use_count() > 1) soft_ = std::make_shared<SoftCoupling>(*soft_);
      std::atomic_thread_fence(std::memory_order_acquire);  // another thread may just have let go
      soft_due_ = state_.now + soft_->step(state_, islands_);
      return schedule_soft();
  }
}

double StepSolver::clamped_now(double time) const {
  double now = std::max(time - state_.start, state_.now);
  // Rounding the time can take it just past the end of a plan.
  for (const RunningIsland& island : islands_.all()) now = std::min(now, island.plan.until);
  return now;
}

// Soft bodies keep their own account of which objects are at rest.
bool StepSolver::can_change(const LoadChanges& changes) const {
  return !soft_ && std::ranges::all_of(changes.joints, [&](const auto& change) {
    return std::ranges::any_of(state_.world.mechanisms, [&](const Mechanism& mechanism) {
      return mechanism.has_constant_load(change.first);
    });
  });
}

void StepSolver::change_loads(double time, const Scene& first, const LoadChanges& changes) {
  assert(can_change(changes));
  World& world = state_.world;
  state_.now = clamped_now(time);
  const double interval = time - std::exchange(last_change_, time);
  std::vector<std::pair<BodyIndex, std::uint32_t>> loaded;  // with their versions
  const auto add = [&](std::size_t object) {
    if (const BodyState& body = world.bodies[object]; body.is_dynamic())
      loaded.emplace_back(object, body.version);
  };
  std::ranges::for_each(changes.objects, add);
  if (!loaded.empty()) world.field = std::make_shared<const ForceField>(first);
  for (const auto& [joint, load] : changes.joints) {
    for (Mechanism& mechanism : world.mechanisms) {
      if (!mechanism.has_constant_load(joint)) continue;
      mechanism.set_load(joint, load);
      std::ranges::for_each(mechanism.objects(), add);
    }
  }
  // One with a new path has been started again already, with another of its island.
  for (const auto& [body, version] : loaded)
    if (world.bodies[body].version == version) islands_.replan(state_, body, interval);
  state_.work += 2 + world.object_count / 50.0;
  predict_changes();
}

}  // namespace carom
