// What happens at an event: gather, solve the impacts, partition, choose each method and start it.

#include "core/sim/dynamics/constants.hpp"
#include "core/sim/dynamics/platform_load.hpp"
#include "core/sim/methods/flight/flight.hpp"
#include "core/sim/steps/island_traits.hpp"
#include "core/sim/steps/islands.hpp"

namespace carom {
namespace {

Method method_of(const RunningIsland& island) {
  return island.is_heap()                                ? Method::Stepped
         : std::holds_alternative<Smooth>(island.method) ? Method::Smooth
                                                         : Method::Particles;
}

/// By their bodies, so that rounding does not depend on when the broad phase found them.
void sort_pairs(const BroadPhase& all, std::vector<PairIndex>& pairs) {
  std::ranges::sort(pairs, {}, [&](PairIndex index) {
    const Pair& pair = all[index];
    return std::tuple(pair.a, pair.b, pair.shift.x, pair.shift.y, pair.shift.z);
  });
}

}  // namespace

bool Islands::is_gathered(BodyIndex body) const {
  const std::vector<BodyIndex>& members = work_.gathered.members;
  return work_.places[body] < members.size() && members[work_.places[body]] == body;
}

/// A particle that only flies through its step is borrowed from its island, which goes on.
void Islands::gather_body(StepState& state, BodyIndex body, bool may_borrow) {
  std::vector<BodyIndex>& members = work_.gathered.members;
  const std::size_t first = members.size();
  const RunningIsland* island = of(body);
  const auto* particles = island != nullptr ? std::get_if<ParticleSteps>(&island->method) : nullptr;
  if (particles != nullptr) work_.fixed_step = std::max(work_.fixed_step, particles->step());
  if (may_borrow && particles != nullptr && island->is_moving && particles->is_ballistic(body)) {
    state.world.bodies[body].advance(state.now);
    members.push_back(body);
  } else {
    if (island != nullptr) work_.last = std::max(work_.last, std::optional(method_of(*island)));
    release(state, body, members);
  }
  auto kept = static_cast<std::uint32_t>(first);
  for (std::size_t i = first; i < members.size(); ++i)
    if (const BodyIndex member = members[i];
        work_.places[member] >= first || members[work_.places[member]] != member)
      members[work_.places[member] = kept++] = member;
  members.resize(kept);
}

/// Collects all that touches the seed. It stops on reaching a heap, which then takes in everything
/// collected.
void Islands::gather(StepState& state, BodyIndex seed, std::optional<PairIndex> cause) {
  auto& [members, pairs] = work_.gathered;
  members.clear();
  pairs.clear();
  work_.places.resize(island_of_.size());
  work_.last.reset();
  work_.fixed_step = 0;
  ++visit_;
  gather_body(state, seed, cause.has_value());
  if (cause)
    for (const BodyIndex end : {state.pairs[*cause].a, state.pairs[*cause].b})
      if (state.world.bodies[end].can_move && !is_gathered(end)) gather_body(state, end, true);
  for (std::size_t next = 0; next < members.size() && work_.last != Method::Stepped; ++next) {
    for (const Neighbour& each : state.pairs.of(members[next])) {
      Pair& pair = state.current(each.pair);
      if (std::exchange(pair.visit, visit_) == visit_) continue;
      if (pair.is_ignored || (!pair.is_lasting && each.pair != cause &&
                              !work_.system.finder().is_touching(state, pair))) {
        std::tie(pair.is_lasting, pair.point_count) = std::pair(false, 0);
        continue;
      }
      pairs.push_back(each.pair);
      if (state.world.bodies[each.body].can_move && !is_gathered(each.body))
        gather_body(state, each.body, true);
    }
  }
  std::ranges::sort(members);
  for (std::uint32_t i = 0; i < members.size(); ++i) work_.places[members[i]] = i;
  sort_pairs(state.pairs, pairs);
}

/// Whether the gathered bodies should become a heap. If so, also gathers those that have lately
/// collided with them.
bool Islands::turns_into_heap(StepState& state, bool is_struck) {
  const World& world = state.world;
  const Island& gathered = work_.gathered;
  if (!world.may_be_heap || (world.materials.is_elastic() && world.materials.is_frictionless()))
    return false;
  double restitution = 1;
  for (const PairIndex index : gathered.pairs)
    restitution = std::min(
        restitution, world.material_of(state.pairs[index].a, state.pairs[index].b).restitution);
  IslandTraits traits = traits_of(state, gathered);
  work_.colliding.clear();
  if (is_struck && restitution < 1)
    traits.colliding = find_colliding(state, gathered.members, restitution, work_.colliding);
  traits.is_struck = is_struck;
  traits.may_be_heap = traits.may_be_heap || restitution < 1;
  if (choose_method(traits) != Method::Stepped) return false;
  for (const BodyIndex body : work_.colliding)
    if (!is_gathered(body)) gather_body(state, body, false);
  return true;
}

/// Leaves only the pairs that last among those gathered. Returns false, having solved nothing, if
/// they should be a heap.
bool Islands::solve_impacts(StepState& state, std::optional<PairIndex> cause) {
  World& world = state.world;
  auto& [members, pairs] = work_.gathered;
  Pace pace = pace_of(state, members);
  if (pairs.empty() && !world.is_jointed(members[0]) && members.size() == 1) return true;
  // Fixed steps could not follow the small hops of an elastic contact.
  if (work_.fixed_step > 0) pace.energy = kInfinity;
  work_.system.load(state, members, pairs);
  const bool is_struck =
      work_.impacts.find(state, work_.system, pace, std::max(pace.short_step(), work_.fixed_step));
  if (turns_into_heap(state, is_struck)) return false;
  work_.impacts.solve(state, work_.system);
  count_event(state, members, pace);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    Pair& pair = state.pairs[pairs[i]];
    pair.touched_at = state.time();
    pair.is_lasting = !pair.is_ignored && work_.impacts.lasts(i, pairs[i] == cause);
    if (pair.is_lasting)
      pairs[kept++] = pairs[i];
    else
      pair.point_count = 0;
  }
  pairs.resize(kept);
  return true;
}

/// Sorts what has been gathered into islands. Some of those returned are empty.
std::span<Island> Islands::partition(const StepState& state) {
  const World& world = state.world;
  const auto& [members, pairs] = work_.gathered;
  DisjointSets sets(members.size());
  for (const PairIndex index : pairs)
    if (const Pair& pair = state.pairs[index];
        world.bodies[pair.a].can_move && world.bodies[pair.b].can_move)
      sets.join(work_.places[pair.a], work_.places[pair.b]);
  for (std::uint32_t i = 0; i < members.size(); ++i)
    if (const std::optional<std::uint32_t> group = world.bodies[members[i]].group;
        group && island_of_[members[i]] == kNone)
      sets.join(work_.places[(*world.groups)[*group].members[0]], i);
  work_.parts.resize(std::max(work_.parts.size(), members.size()));
  for (std::uint32_t i = 0; i < members.size(); ++i) {
    work_.parts[i].members.clear();
    work_.parts[i].pairs.clear();
  }
  for (std::uint32_t i = 0; i < members.size(); ++i)
    work_.parts[sets.root(i)].members.push_back(members[i]);
  for (const PairIndex index : pairs) {
    const Pair& pair = state.pairs[index];
    work_.parts[sets.root(work_.places[world.bodies[pair.a].can_move ? pair.a : pair.b])]
        .pairs.push_back(index);
  }
  return std::span(work_.parts).first(members.size());
}

void Islands::launch(StepState& state, Island& island) {
  const BodyIndex first = island.members[0];
  if (island_of_[first] != kNone) {  // borrowed
    ++state.world.bodies[first].version;
    return work_.changes.bodies.push_back(first);
  }
  IslandTraits traits = traits_of(state, island);
  traits.last = work_.last;
  traits.may_be_heap = false;  // that was decided before the impacts were solved
  const Method method = choose_method(traits);
  if (method == Method::Flight) {
    fly(state, first);
    return work_.changes.bodies.push_back(first);
  }
  assert(method != Method::Stepped);
  const IslandIndex index = create(island, method);
  islands_[index].is_near_platform =
      state.world.platform && std::ranges::any_of(island.members, [&](BodyIndex member) {
        return is_near_platform(state, member);
      });
  start(state, index);
}

void Islands::regroup(StepState& state, BodyIndex seed, std::optional<PairIndex> cause) {
  auto& [members, pairs] = work_.gathered;
  gather(state, seed, cause);
  const bool is_heap = work_.last == Method::Stepped || !solve_impacts(state, cause);
  // A borrowed particle that goes on touching something brings its whole island after all.
  const std::size_t touched = members.size();
  for (std::size_t i = 0; i < touched; ++i) {
    const RunningIsland* island = of(members[i]);
    if (island == nullptr ||
        !(is_heap || std::ranges::any_of(state.pairs.of(members[i]), [&](const Neighbour& each) {
            return state.pairs[each.pair].is_lasting;
          })))
      continue;
    pairs.insert(pairs.end(), island->pairs.begin(), island->pairs.end());
    gather_body(state, members[i], false);
  }
  if (is_heap || members.size() > touched) {
    std::ranges::sort(members);
    for (std::uint32_t i = 0; i < members.size(); ++i) work_.places[members[i]] = i;
    sort_pairs(state.pairs, pairs);
  }
  if (is_heap) {
    const IslandIndex index = create_heap(state, work_.gathered);
    grow_heap(state, index);
    return start(state, index);
  }
  for (Island& part : partition(state))
    if (!part.members.empty()) launch(state, part);
}

}  // namespace carom
