#include "core/sim/methods/stepped/heap_pairs.hpp"

#include <cassert>

#include "core/sim/methods/stepped/effort.hpp"
#include "core/sim/methods/stepped/manifold_packing.hpp"

namespace carom {

std::vector<PairIndex> HeapMemory::publish(StepState& state, std::span<const BodyIndex> of) const {
  std::vector<PairIndex> published;
  std::vector<CachedPoint> points;
  for (const HeapPair& each : pairs) {
    if (each.count == 0 || !(std::ranges::binary_search(of, bodies[each.a]) ||
                             std::ranges::binary_search(of, bodies[each.b])))
      continue;
    Pair& pair = state.pairs[each.pair];
    assert(pair.a == bodies[each.a] && pair.b == bodies[each.b]);
    points.clear();
    unpack_points(std::span(manifolds).subspan(each.first, each.count), unit_mass, points);
    state.contacts.store(pair, points);
    published.push_back(each.pair);
  }
  return published;
}

std::vector<bool> HeapMemory::find_sliding(const World& world) const {
  const auto slides = [](const PackedManifold& manifold) {
    const float bound = manifold.friction * manifold.normal_force();
    return bound > 0 && dot(manifold.tangent_force, manifold.tangent_force) >=
                            stepped::kSlidingShare * bound * bound;
  };
  std::vector<bool> is_sliding(world.object_count);
  for (const HeapPair& each : pairs)
    if (const auto [a, b] = std::pair(bodies[each.a], bodies[each.b]);
        std::ranges::any_of(std::span(manifolds).subspan(each.first, each.count), slides) &&
        world.bodies[a].can_move && world.bodies[b].can_move)
      is_sliding[a] = is_sliding[b] = true;
  return is_sliding;
}

bool HeapMemory::expire_sunken(const StepState& state) {
  bool is_any = false;
  for (HeapPair& each : pairs) {
    if (each.count == 0) continue;
    const Pair& pair = state.pairs[each.pair];
    const ContactPoint nearest = nearest_contact(
        state.world.bodies[pair.a].place_at(state.now),
        state.world.bodies[pair.b].place_at(state.now, pair.shift), 0, unit_or(each.axis, Vec3(0)));
    if (nearest.gap >= -stepped::kRestingOverlap * state.size_of(pair)) continue;
    each.drift = std::numeric_limits<float>::infinity();
    is_any = true;
  }
  return is_any;
}

void HeapPairs::add(const StepState& state, HeapBodies& heap, BodyIndex body,
                    const Neighbour& neighbour) {
  const World& world = state.world;
  if (!heap.is_member(neighbour.body) && neighbour.body < world.object_count &&
      world.bodies[neighbour.body].can_move)
    return;
  if (world.is_wall(neighbour.body)) by_walls_.push_back(static_cast<std::uint32_t>(all.size()));
  all.push_back({neighbour.pair, heap.place_of(world, std::min(body, neighbour.body)),
                 heap.place_of(world, std::max(body, neighbour.body))});
}

/// Manifolds are kept only by pairs that touch, or nearly.
void HeapPairs::recall(const HeapBodies& heap, const HeapMemory& last,
                       std::vector<PackedManifold>& manifolds) {
  sources_.assign(manifolds.size(), 0);
  for (const HeapPair& old : last.pairs) {
    if ((old.count == 0 && old.reach == 0) || old.pair >= places_.size() ||
        places_[old.pair] >= all.size())
      continue;
    HeapPair& own = all[places_[old.pair]];
    if (own.pair != old.pair || heap.index_of(own.a) != last.bodies[old.a] ||
        heap.index_of(own.b) != last.bodies[old.b])
      continue;
    std::tie(own.clearance, own.drift, own.reach, own.axis) =
        std::tie(old.clearance, old.drift, old.reach, old.axis);
    if (old.gap - old.approach > stepped::kManifoldDrift / 2 *
                                     std::min(heap.bodies[own.a].size, heap.bodies[own.b].size) &&
        old.count == 1 && last.manifolds[old.first].normal_force() == 0)
      continue;
    own.first = static_cast<std::uint32_t>(sources_.size());
    own.count = old.count;
    for (std::uint32_t i = 0; i < old.count; ++i) sources_.push_back(old.first + i);
  }
  manifolds.resize(sources_.size());
  const auto scale = static_cast<float>(last.unit_mass / heap.unit_mass);
  for_each_in_parallel(all.size(), [&](std::uint32_t index) {
    const HeapPair& own = all[index];
    for (std::uint32_t i = own.first; i < own.first + own.count; ++i) {
      PackedManifold& manifold = manifolds[i] = last.manifolds[sources_[i]];
      std::tie(manifold.a, manifold.b, manifold.source) =
          std::tuple(heap.slot_of(own.a), heap.slot_of(own.b), index);
      if (scale != 1) manifold.scale_forces(scale);
    }
  });
}

/// Its forces are a first guess. Its points will be found again.
void HeapPairs::inherit(StepState& state, const HeapBodies& heap, const FixedStep& step,
                        PairIndex index, std::vector<PackedManifold>& manifolds) {
  Pair& pair = state.pairs[index];
  if (const std::uint32_t place = places_[index];
      place < all.size() && all[place].pair == index && all[place].count == 0) {
    HeapPair& own = all[place];
    own.first = static_cast<std::uint32_t>(manifolds.size());
    pack_points(state.world, pair, state.contacts.of(pair),
                blank_manifold(state.world, heap, own, place, step.nominal), heap.unit_mass,
                manifolds);
    own.count = static_cast<std::uint32_t>(manifolds.size()) - own.first;
  }
  if (heap.is_member(pair.a) || heap.is_member(pair.b)) pair.point_count = 0;
}

void HeapPairs::begin(StepState& state, HeapBodies& heap, const FixedStep& step, HeapMemory& last,
                      std::vector<PackedManifold>& manifolds) {
  // Bounds for the whole of a fast step would make far more pairs than ever touch.
  constexpr double kCoveredSubsteps = 2;
  const double seconds = std::min(step.length, kCoveredSubsteps * longest_substep(heap));
  for (std::size_t i = 0; i < heap.members.size(); ++i) {
    const HeapBody& body = heap.bodies[i];
    state.pairs.cover(state.world, heap.members[i], {body.position, body.radius},
                      seconds * Vec3(body.velocity),
                      squared(seconds) * body.pull + stepped::kRestingDrift * body.size);
  }
  all.clear();
  by_walls_.clear();
  for (const BodyIndex member : heap.members)
    for (const Neighbour& next : state.pairs.of(member))
      if (next.body > member || !heap.is_member(next.body)) add(state, heap, member, next);
  places_.resize(state.pairs.all().size());
  for (std::uint32_t i = 0; i < all.size(); ++i) places_[all[i].pair] = i;
  recall(heap, last, manifolds);
  for (const PairIndex index : std::exchange(last.inherited, {}))
    inherit(state, heap, step, index, manifolds);
}

void HeapPairs::refit_escaped(StepState& state, HeapBodies& heap, double seconds) {
  for (std::size_t i = 0; i < heap.members.size(); ++i) {
    const HeapBody& body = heap.bodies[i];
    const BodyIndex member = heap.members[i];
    if (!state.pairs.widen(state.world, member, {body.position, body.radius},
                           seconds * Vec3(body.velocity)))
      continue;
    for (const PairIndex index : state.pairs.added()) {
      const Pair& pair = state.pairs[index];
      add(state, heap, member, {index, pair.a == member ? pair.b : pair.a});
    }
  }
}

void HeapPairs::count(StepState& state, const HeapBodies& heap,
                      std::span<const PackedManifold> manifolds,
                      std::span<const BatchSolver::ImpactImpulse> impacts, double seconds,
                      WallSums& wall_impulses) const {
  World& world = state.world;
  for (const auto& [index, impulse] : impacts) {
    Pair& pair = state.pairs[all[manifolds[index].source].pair];
    if (world.is_wall(pair.b)) wall_impulses.add(manifolds[index].normal, heap.unit_mass * impulse);
    if (std::exchange(pair.touched_at, state.time()) == state.time()) continue;
    ++(pair.b < world.object_count ? world.tally.pair_impacts : world.tally.wall_impacts);
    state.impacts.count(with_id(pair.a), with_id(pair.b));
  }
  for (const std::uint32_t index : by_walls_)
    for (const PackedManifold& manifold : manifolds.subspan(all[index].first, all[index].count))
      wall_impulses.add(manifold.normal, heap.unit_mass * seconds * manifold.normal_force());
}

void HeapPairs::end(const HeapBodies& heap, std::vector<PackedManifold>& manifolds,
                    HeapMemory& memory) {
  memory.bodies.assign(heap.indices().begin(), heap.indices().end());
  memory.pairs.swap(all);
  memory.manifolds.swap(manifolds);
  memory.unit_mass = heap.unit_mass;
}

}  // namespace carom
