// The life of an island: it is created, started and stopped again and again, and dissolved.

#include "core/sim/steps/islands.hpp"

#include <cassert>

#include "core/sim/contact/sleep.hpp"
#include "core/sim/contact/walls.hpp"
#include "core/sim/dynamics/platform_load.hpp"
#include "core/sim/dynamics/wall_projection.hpp"
#include "core/sim/methods/flight/flight.hpp"

namespace carom {
namespace {

/// A plan may last so many times the interval between loads, so that the next comes before its end.
constexpr double kPlanOverrun = 1.001;

}  // namespace

IslandIndex Islands::create(const Island& island, Method method) {
  assert(method != Method::Flight && std::ranges::is_sorted(island.members));
  if (unused_.empty()) {
    unused_.push_back(static_cast<IslandIndex>(islands_.size()));
    islands_.emplace_back();
  }
  const IslandIndex index = unused_.back();
  unused_.pop_back();
  RunningIsland& created = islands_[index];
  static_cast<Island&>(created) = island;
  created.age = 0;
  if (method == Method::Smooth) created.method.emplace<Smooth>();
  if (method == Method::Particles) created.method.emplace<ParticleSteps>();
  if (method == Method::Stepped) created.method.emplace<Stepped>();
  for (const BodyIndex member : island.members) island_of_[member] = index;
  return index;
}

void Islands::start(StepState& state, IslandIndex index) {
  RunningIsland& island = islands_[index];
  assert(!island.is_moving && !island.is_asleep);
  for (std::size_t i = 0; state.world.box.walls == Walls::Wrap && i < island.members.size(); ++i)
    state.wrap(island.members[i]);
  island.plan = std::visit(
      [&]<class Kind>(Kind& method) { return method.start(state, island, work_.of<Kind>()); },
      island.method);
  assert(island.plan.until >= state.now);
  const auto has_finite_path = [&](BodyIndex member) {
    const Path& path = state.world.bodies[member].motion.path;
    return std::isfinite(dot(path.velocity + path.acceleration, Vec3(1)));
  };
  if (!state.world.fault && !std::ranges::all_of(island.members, has_finite_path))
    state.world.fault = Diagnostic{
        {},
        Problem::Solver,
        "the solver found no finite motion for some objects, so the simulation cannot go on",
        "move them a little, or make the forces on them smaller"};
  island.is_moving = true;
  ++island.age;
  ++island.serial;
  work_.changes.islands.push_back(index);
  if (island.is_heap())
    find_border(state, index, work_.changes.bodies);
  else if (state.pairs.is_needed())
    work_.changes.bodies.insert(work_.changes.bodies.end(), island.members.begin(),
                                island.members.end());
}

void Islands::stop(StepState& state, IslandIndex index) {
  RunningIsland& island = islands_[index];
  if (!std::exchange(island.is_moving, false)) return;
  assert(state.now <= island.plan.until);
  std::visit([&]<class Kind>(Kind& method) { method.stop(state, island, work_.of<Kind>()); },
             island.method);
}

/// While it moves, a heap keeps its contacts to itself, and the smooth method its joints' forces.
void Islands::publish(StepState& state, IslandIndex index) {
  RunningIsland& island = islands_[index];
  if (island.is_asleep || island.members.empty()) return;
  if (auto* heap = std::get_if<Stepped>(&island.method))
    island.pairs = heap->publish(state, island.members);
  if (auto* smooth = std::get_if<Smooth>(&island.method))
    smooth->publish(state, island, work_.of<Smooth>());
}

/// Appends its members to a list.
void Islands::dissolve(StepState& state, IslandIndex index, std::vector<BodyIndex>& members) {
  stop(state, index);
  RunningIsland& island = islands_[index];
  publish(state, index);
  for (const BodyIndex member : island.members) {
    BodyState& body = state.world.bodies[member];
    if (island.is_asleep) {
      body.advance(state.now);
      std::tie(body.stay.since, body.stay.is_creeping) = std::pair(state.time(), false);
    }
    island_of_[member] = kNone;
    members.push_back(member);
  }
  island.members.clear();
  island.pairs.clear();
  island.plan = {kNever};
  island.is_asleep = island.is_near_platform = false;
  ++island.serial;
  unused_.push_back(index);
}

/// Takes a body to now and out of its island, with all that is there or that it is tied to, and
/// appends them to a list.
void Islands::release(StepState& state, BodyIndex body, std::vector<BodyIndex>& members) {
  if (island_of_[body] != kNone) return dissolve(state, island_of_[body], members);
  World& world = state.world;
  const std::optional<std::uint32_t> group = world.bodies[body].group;
  for (const BodyIndex member :
       group ? std::span((*world.groups)[*group].members) : std::span(&std::as_const(body), 1)) {
    assert(island_of_[member] == kNone);
    world.bodies[member].advance(state.now);
    members.push_back(member);
  }
}

/// Only what rests on something or hangs from it can sleep.
bool Islands::falls_asleep(StepState& state, IslandIndex index) {
  RunningIsland& island = islands_[index];
  const double share = std::visit(
      []<class Kind>(const Kind& /*method*/) { return Kind::kQuietShare; }, island.method);
  const bool is_held =
      island.is_heap() || !island.pairs.empty() || state.world.is_jointed(island.members[0]);
  if (!is_held || !is_ready_to_sleep(state, island.members, share)) return false;
  if (island.is_heap() && std::get<Stepped>(island.method).keep_settling(state)) return false;
  sleep(state, index, share);
  return true;
}

void Islands::sleep(StepState& state, IslandIndex index, double share) {
  RunningIsland& island = islands_[index];
  put_to_sleep(state, island.members, share);
  publish(state, index);
  island.plan = {kNever};
  ++island.serial;
  // Whatever was coming toward it must look again.
  work_.changes.bodies.insert(work_.changes.bodies.end(), island.members.begin(),
                              island.members.end());
  island.is_asleep = true;
}

bool Islands::may_rest(const StepState& state, BodyIndex body, double speed) const {
  const World& world = state.world;
  const RunningIsland* island = of(body);
  return std::ranges::all_of(
      island != nullptr ? std::span(island->members) : std::span(&std::as_const(body), 1),
      [&](BodyIndex member) {
        const BodyState& own = world.bodies[member];
        return own.is_dynamic() &&
               length(own.motion.path.velocity) + length(own.spin()) * own.collider.radius <=
                   speed &&
               !world.field->influence_on(member).depends_on_time &&
               !(own.group && (*world.groups)[*own.group].depends_on_time);
      });
}

void Islands::rest(StepState& state, BodyIndex body) {
  if (island_of_[body] == kNone) {
    state.world.bodies[body].advance(state.now);
    create({{body}}, Method::Smooth);
  }
  stop(state, island_of_[body]);
  if (!of(body)->is_asleep) sleep(state, island_of_[body], 1);
}

void Islands::reload(StepState& state, std::span<const BodyIndex> bodies, double seconds) {
  std::vector<std::uint32_t> versions;
  for (const BodyIndex body : bodies) versions.push_back(state.world.bodies[body].version);
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    BodyState& body = state.world.bodies[bodies[i]];
    const IslandIndex index = island_of_[bodies[i]];
    if (body.version != versions[i] || (index == kNone && body.until != kNever)) continue;
    state.longest_plan = kPlanOverrun * seconds;
    if (index == kNone) {
      body.advance(state.now);
      fly(state, bodies[i]);
      work_.changes.bodies.push_back(bodies[i]);
    } else if (islands_[index].is_asleep) {
      regroup(state, bodies[i], std::nullopt);
    } else {
      islands_[index].plan.ends_in_event = false;  // it has not got that far
      renew(state, index);
    }
  }
  state.longest_plan = kNever;
}

// The particles method picks its way of stepping from the forces, when its island is formed.
void Islands::replan(StepState& state, BodyIndex body, double seconds) {
  Stay& stay = state.world.bodies[body].stay;
  std::tie(stay.since, stay.is_creeping) = std::pair(state.time(), false);
  state.longest_plan = kPlanOverrun * seconds;
  if (const RunningIsland* island = of(body);
      island != nullptr && !island->is_asleep &&
      !std::holds_alternative<ParticleSteps>(island->method)) {
    islands_[island_of_[body]].plan.ends_in_event = false;  // it has not got that far
    renew(state, island_of_[body]);
  } else {
    regroup(state, body, std::nullopt);
  }
  state.longest_plan = kNever;
}

void Islands::renew(StepState& state, IslandIndex index) {
  stop(state, index);
  if (falls_asleep(state, index)) return;
  if (islands_[index].plan.ends_in_event)
    return regroup(state, islands_[index].members[0], std::nullopt);
  if (islands_[index].is_heap()) {
    if (!split_heap(state, index)) return;
    grow_heap(state, index);
  }
  start(state, index);
}

void Islands::watch_platform(StepState& state) {
  const auto is_near = [&](BodyIndex body) { return is_near_platform(state, body); };
  for (BodyIndex i = 0; i < state.world.ball_count; ++i) {
    const RunningIsland* island = of(i);
    if (island != nullptr && (island->is_heap() || island->is_asleep)) continue;
    const bool was_near = island != nullptr && island->is_near_platform;
    if (was_near ? island->members[0] == i && std::ranges::none_of(island->members, is_near)
                 : is_near(i))
      regroup(state, i, std::nullopt);
  }
}

WallSums Islands::force_on_walls(const StepState& state) const {
  WallSums sum;
  if (state.world.box.walls != Walls::Solid) return sum;
  for (const RunningIsland& island : islands_)
    for (const PairIndex index : island.pairs)
      if (const Pair& pair = state.pairs[index]; state.world.is_wall(pair.b))
        for (const CachedPoint& point : state.contacts.of(pair))
          sum.add(point.normal, dot(point.force, point.normal));
  return sum;
}

void Islands::rebase(double step) {
  for (RunningIsland& island : islands_) island.plan.until -= step;
}

// A frame's objects are within its walls and its joints are whole, to rounding, so that it loads
// again unchanged.
void Islands::stop_all(StepState& state) {
  std::vector<IslandIndex> drifting;
  for (IslandIndex i = 0; i < islands_.size(); ++i) {
    if (!islands_[i].members.empty() &&
        (islands_[i].is_heap() ||
         (std::holds_alternative<Smooth>(islands_[i].method) && !islands_[i].is_asleep)))
      drifting.push_back(i);
    stop(state, i);
  }
  std::vector<BodyIndex> movers;
  for (BodyIndex i = 0; i < state.world.object_count; ++i) {
    BodyState& body = state.world.bodies[i];
    if (!body.can_move) continue;
    if (island_of_[i] == kNone || of(i)->is_asleep) body.advance(std::min(state.now, body.until));
    movers.push_back(i);
  }
  if (state.time() > 0) keep_within_walls(state, movers);
  for (std::size_t i = 0; !state.world.mechanisms.empty() && i < drifting.size(); ++i) {
    const RunningIsland& island = islands_[drifting[i]];
    state.world.for_each_group(island.members, [&](const Group& group) {
      if (group.mechanisms.empty()) return;
      work_.system.load(state, group.members, {});
      if (island.is_heap()) project_within_walls(state, work_.system);
      work_.system.project_onto_joints(state);
      work_.system.store(state.world);
    });
  }
  for (const BodyIndex mover : movers) state.world.wrap(state.world.bodies[mover]);
}

void Islands::publish_all(StepState& state) {
  for (IslandIndex i = 0; i < islands_.size(); ++i) {
    publish(state, i);
    if (const auto* particles = std::get_if<ParticleSteps>(&islands_[i].method))
      particles->publish(state);
  }
}

}  // namespace carom
