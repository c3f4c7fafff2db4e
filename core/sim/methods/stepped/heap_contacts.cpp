#include "core/sim/methods/stepped/heap_contacts.hpp"

#include "core/base/parallel.hpp"
#include "core/sim/contact/constants.hpp"

namespace carom {
namespace {

constexpr std::size_t kPairsPerChunk = 512;
constexpr std::size_t kPointsPerManifold = 4;
constexpr std::size_t kPointsWhenFast = 6;
/// Marks an impact even where there is no restitution, in m/s.
constexpr float kLeastRebound = 1e-12F;

/// A manifold point's arm from b's centre.
Vec3 arm_from_b(const ManifoldPoint& point, const BodyState& a, const BodyState& b,
                const Vec3& shift) {
  return b.collider.is_ball() ? b.collider.radius * point.normal
                              : a.motion.path.position - b.motion.path.position - shift + point.arm;
}

double distance_moved_by(const World& world, const Pair& pair) {
  return world.bodies[pair.a].distance_moved + world.bodies[pair.b].distance_moved;
}

/// Of its velocities before and after the step.
Twist mean_velocity(const HeapBody& body, const BatchSolver& solver) {
  const BatchSolver::Body& after = solver.velocity(body.slot);
  return {(Vec3(body.velocity) + after.linear()) / 2.0, (Vec3(body.spin) + after.angular()) / 2.0};
}

double work_of(const BatchSolver::Point& point, const Twist& a, const Twist& b) {
  return dot(Vec3(point.impulse), a.at(point.arm_a) - b.at(point.arm_b)) +
         point.torsion * point.torsion_arm * dot(Vec3(point.normal), a.angular - b.angular);
}

/// Starts loading a later item's pair, and then its points.
template <class Item>
void prefetch_ahead(const StepState& state, const std::vector<Item>& items, std::size_t now) {
  if (now + 8 >= items.size()) return;
  prefetch_line(&state.pairs[items[now + 8].pair]);
  prefetch_line(&state.pairs[items[now + 8].pair].point_capacity);
  if (const std::span<const CachedPoint> points =
          state.contacts.of(state.pairs[items[now + 4].pair]);
      !points.empty()) {
    prefetch_line(points.data());
    prefetch_line(&points[0].torsion);
  }
}

}  // namespace

void HeapContacts::find_manifold(StepState& state, const HeapBodies& heap,
                                 const Candidate& candidate, Chunk& chunk) {
  Pair& pair = state.pairs[candidate.pair];
  const BodyState& a = state.world.bodies[pair.a];
  const BodyState& b = state.world.bodies[pair.b];
  const HeapBody& of_a = heap.bodies[pair.a];
  const HeapBody& of_b = heap.bodies[pair.b];
  const double margin = heap.margin_of(candidate);
  const double moved = distance_moved_by(state.world, pair);
  if (moved + margin < pair.clear_until) return;
  const ManifoldQuery query{
      margin,
      stepped::kPrecision * std::min(of_a.size, of_b.size),
      margin > stepped::kFastMargin * std::min(of_a.size, of_b.size) ? kPointsWhenFast
                                                                     : kPointsPerManifold,
      true,
      of_a.velocity - of_b.velocity -
          cross(of_b.spin, glm::vec3(of_a.position - of_b.position - pair.shift)),
      of_a.spin - of_b.spin,
      double{candidate.approach} + of_a.sweep + of_b.sweep};
  for (const ManifoldPoint& at :
       chunk.manifolds.build(a.place(), b.place(pair.shift), query, pair.normal))
    chunk.fresh.push_back({at.arm, arm_from_b(at, a, b, pair.shift), at.normal, at.gap});

  pair.clear_until = moved + chunk.manifolds.clearance();
  pair.found_at = moved;
  pair.margin = margin;
}

std::span<const CachedPoint> HeapContacts::renew(StepState& state, const HeapBodies& heap,
                                                 const Candidate& candidate, Chunk& chunk) {
  Pair& pair = state.pairs[candidate.pair];
  const HeapBody& a = heap.bodies[pair.a];
  const HeapBody& b = heap.bodies[pair.b];
  const std::span<CachedPoint> old = state.contacts.of(pair);
  const double drift = stepped::kManifoldDrift * std::min(a.size, b.size);
  chunk.fresh.clear();
  if (a.is_ball && b.is_ball) {
    const Vec3 apart = a.position - b.position - pair.shift;
    const double span = length(apart);
    const Vec3 normal = span > 0 ? apart * (1 / span) : Vec3(1, 0, 0);

    CachedPoint& point = old.empty() ? chunk.fresh.emplace_back() : old[0];
    point = {-double{a.radius} * normal,
             double{b.radius} * normal,
             normal,
             span - a.radius - b.radius,
             point.force,
             point.torsion};
    if (!old.empty()) return old;
  } else if (!old.empty() && distance_moved_by(state.world, pair) - pair.found_at < drift &&
             heap.margin_of(candidate) <= pair.margin + drift / 2) {
    const auto moved = [](const HeapBody& body, const glm::vec3& arm) {
      return body.travel + cross(body.turn, arm);
    };
    for (CachedPoint& point : old)
      point.gap += dot(glm::vec3(point.normal), moved(a, point.arm_a) - moved(b, point.arm_b));
    return old;
  } else {
    find_manifold(state, heap, candidate, chunk);
    match_points(
        std::span<const CachedPoint>(old), std::span(chunk.fresh),
        kNearShare * std::min(a.radius, b.radius),
        [](const CachedPoint& point) { return point.arm_a; },
        [](CachedPoint& point, const CachedPoint& from) {
          point.force += from.force;
          point.torsion += from.torsion;
        });
  }
  if (chunk.fresh.size() <= pair.point_capacity) {
    state.contacts.store(pair, chunk.fresh);
  } else {
    chunk.spills.push_back({candidate.pair, static_cast<std::uint32_t>(chunk.fresh.size())});
    chunk.spilled.insert(chunk.spilled.end(), chunk.fresh.begin(), chunk.fresh.end());
  }
  return chunk.fresh;
}

void HeapContacts::add_points(const StepState& state, const HeapBodies& heap, const Pair& pair,
                              std::span<const CachedPoint> points, double unit_mass, Chunk& chunk) {
  const HeapBody& a = heap.bodies[pair.a];
  const HeapBody& b = heap.bodies[pair.b];
  const PairMaterial material = state.world.material_of(pair.a, pair.b);
  const float size = std::min(a.size, b.size);
  const float torsion_arm = a.is_ball ? static_cast<float>(material.twisting_friction) * size : 0;
  const double slop = stepped::kSlop * size;
  const double per_second = 1 / heap.step.length;
  const double to_impulse = heap.step.length / unit_mass;
  for (const CachedPoint& point : points) {
    // A point that bears a load is taken to touch within the slop either way, or the two would
    // chatter.
    const double gap = point.gap < 0 ? std::min(point.gap + (std::isinf(b.radius) ? 0 : slop), 0.0)
                       : point.gap < slop && point.force != Vec3(0) ? 0
                                                                    : point.gap;
    BatchSolver::Point& added = chunk.points.emplace_back(BatchSolver::Point{
        a.slot, b.slot, point.normal, point.arm_a, torsion_arm,
        static_cast<float>(material.friction), point.arm_b, to_impulse * point.force,
        static_cast<float>(to_impulse * point.torsion), static_cast<float>(per_second * gap)});
    const glm::vec3 motion =
        b.velocity + cross(b.spin, added.arm_b) - a.velocity - cross(a.spin, added.arm_a);
    const float closing = dot(motion, added.normal);
    if (material.static_friction > material.friction &&
        length(motion) < std::max(a.resting_speed, b.resting_speed) / 10)
      added.friction = static_cast<float>(material.static_friction);
    added.is_likely =
        point.force != Vec3(0) || added.gap_rate < std::max(closing, 0.0F) + kLeastRebound;
    if (closing > std::max(a.resting_speed, b.resting_speed))
      added.rebound = std::max(static_cast<float>(material.restitution) * closing, kLeastRebound);
  }
}

void HeapContacts::find(StepState& state, const HeapBodies& heap, double unit_mass,
                        BatchSolver& solver, std::vector<PairIndex>& pairs) {
  chunk_count_ = (heap.candidates.size() + kPairsPerChunk - 1) / kPairsPerChunk;
  chunks_.resize(std::max(chunks_.size(), chunk_count_));
  parallel_for(chunk_count_, [&](std::size_t index) {
    Chunk& chunk = chunks_[index];
    const std::span<const Candidate> rest =
        std::span(heap.candidates).subspan(index * kPairsPerChunk);
    chunk.near.clear();
    chunk.spilled.clear();
    chunk.spills.clear();
    chunk.found.clear();
    chunk.points.clear();
    std::ranges::copy_if(rest.first(std::min(rest.size(), kPairsPerChunk)),
                         std::back_inserter(chunk.near),
                         [&](const Candidate& each) { return each.gap <= heap.margin_of(each); });
    for (std::size_t i = 0; i < chunk.near.size(); ++i) {
      prefetch_ahead(state, chunk.near, i);
      const std::span<const CachedPoint> points = renew(state, heap, chunk.near[i], chunk);
      const Pair& pair = state.pairs[chunk.near[i].pair];
      if (points.empty()) continue;

      chunk.found.push_back({chunk.near[i].pair, static_cast<std::uint32_t>(points.size())});
      add_points(state, heap, pair, points, unit_mass, chunk);
    }
  });
  is_found_.resize(state.pairs.all().size());
  const std::vector<PairIndex> last = std::exchange(pairs, {});
  for (Chunk& chunk : std::span(chunks_).first(chunk_count_)) {
    std::span<const CachedPoint> rest = chunk.spilled;
    for (const auto& [pair, count] : chunk.spills)
      state.contacts.store(state.pairs[pair],
                           std::exchange(rest, rest.subspan(count)).first(count));
    for (const Found& each : chunk.found) is_found_[pairs.emplace_back(each.pair)] = true;
    chunk.first_point = solver.points().size();
    solver.points().insert(solver.points().end(), chunk.points.begin(), chunk.points.end());
  }
  for (const PairIndex index : last)
    if (Pair& pair = state.pairs[index];
        !is_found_[index] && (heap.bodies[pair.a].slot > 0 || heap.bodies[pair.b].slot > 0))
      pair.point_count = 0;
  for (const PairIndex index : pairs) is_found_[index] = false;
}

/// An impact's impulse is not kept, since the next step will not need it again.
void HeapContacts::store_chunk(StepState& state, const HeapBodies& heap, double to_force,
                               const BatchSolver& solver, Chunk& chunk) {
  const BatchSolver::Point* solved = solver.points().data() + chunk.first_point;
  Totals& totals = chunk.totals = {};
  chunk.struck.clear();
  for (std::size_t i = 0; i < chunk.found.size(); ++i) {
    prefetch_ahead(state, chunk.found, i);
    const Pair& pair = state.pairs[chunk.found[i].pair];
    const HeapBody& a = heap.bodies[pair.a];
    const HeapBody& b = heap.bodies[pair.b];
    glm::vec3 total;
    bool is_struck = false;
    for (CachedPoint& point : state.contacts.of(pair)) {
      const bool is_pushing = solved->impulse != glm::vec3(0);
      const bool is_impact = solved->rebound > 0 && is_pushing;
      point.force = is_impact ? Vec3(0) : to_force * Vec3(solved->impulse);
      point.torsion = is_impact ? 0 : to_force * solved->torsion;
      if (is_impact && state.world.is_wall(pair.b))
        totals.wall_impulses.add(solved->normal, dot(solved->impulse, solved->normal));
      is_struck = is_struck || is_impact;
      if (is_pushing)
        totals.loss -= work_of(*solved, mean_velocity(a, solver), mean_velocity(b, solver));
      total += solved++->impulse;
    }
    if (!b.is_dynamic) totals.input += dot(total, b.velocity);
    if (!a.is_dynamic) totals.input -= dot(total, a.velocity);
    if (is_struck) chunk.struck.push_back(chunk.found[i].pair);
  }
}

HeapContacts::Totals HeapContacts::store(StepState& state, const HeapBodies& heap, double unit_mass,
                                         const BatchSolver& solver) {
  const double to_force = unit_mass / heap.step.length;
  parallel_for(chunk_count_, [&](std::size_t index) {
    store_chunk(state, heap, to_force, solver, chunks_[index]);
  });
  Totals sum;
  for (const Chunk& chunk : std::span(chunks_).first(chunk_count_)) {
    sum.input += chunk.totals.input;
    sum.loss += chunk.totals.loss;
    sum.wall_impulses.add(chunk.totals.wall_impulses, 1);
    for (const PairIndex index : chunk.struck) {
      Pair& pair = state.pairs[index];
      pair.touched_at = state.time();
      ++(pair.b < state.world.object_count ? sum.pair_impacts : sum.wall_impacts);
      state.impacts.count(with_id(pair.a), with_id(pair.b));
    }
  }
  return sum;
}

// Points stand for a hull less well the further it turns, so those that turn far are tried where
// they will end.
double HeapContacts::safe_share(const StepState& state, const HeapBodies& heap,
                                const BatchSolver& solver) {
  const double seconds = heap.step.length;
  const auto sweep_of = [&](const HeapBody& body) {
    return body.is_ball || !body.is_dynamic
               ? 0
               : seconds * length(solver.travel(body.slot).angular()) * body.radius;
  };
  parallel_for(chunk_count_, [&](std::size_t index) {
    Chunk& chunk = chunks_[index];
    chunk.safe_share = 1;
    for (const Candidate& each : chunk.near) {
      const double size = std::min(heap.bodies[each.a].size, heap.bodies[each.b].size);
      if (sweep_of(heap.bodies[each.a]) + sweep_of(heap.bodies[each.b]) <
          stepped::kLongSweep * size)
        continue;
      const Pair& pair = state.pairs[each.pair];
      const std::span<const CachedPoint> points = state.contacts.of(pair);
      const double before =
          points.empty() ? kInfinity : std::ranges::min(points, {}, &CachedPoint::gap).gap;
      if (before > stepped::kFastMargin * size) continue;
      const double deepest =
          std::min(-stepped::kDeepOverlap * size, before - stepped::kManifoldDrift * size);
      const double after =
          nearest_contact(state.world.bodies[pair.a].place_at(state.now + seconds),
                          state.world.bodies[pair.b].place_at(state.now + seconds, pair.shift),
                          deepest, pair.normal)
              .gap;
      if (after < deepest)
        chunk.safe_share = std::min(chunk.safe_share, (before - deepest) / (before - after));
    }
  });
  double share = 1;
  for (const Chunk& chunk : std::span(chunks_).first(chunk_count_))
    share = std::min(share, chunk.safe_share);
  return std::max(share, 0.25);
}

}  // namespace carom
