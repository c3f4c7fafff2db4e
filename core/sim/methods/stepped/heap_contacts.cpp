#include "core/sim/methods/stepped/heap_contacts.hpp"

#include "core/sim/contact/constants.hpp"
#include "core/sim/methods/stepped/manifold_packing.hpp"

namespace carom {
namespace {

using Substep = HeapContacts::Substep;

Vec3 shift_of(const StepState& state, const HeapPair& pair) {
  return state.world.box.walls == Walls::Wrap ? state.pairs[pair.pair].shift : Vec3(0);
}

std::span<PackedManifold> manifolds_of(const Substep& now, const HeapPair& pair) {
  return {now.manifolds.data() + pair.first, pair.count};
}

/// How far turning and its load can take a body's surface off its straight path.
float sweep_of(const HeapBody& body, float seconds) {
  return seconds * (body.rim_speed + seconds * body.pull);
}

/// How much a move takes off a pair's clearance, at most.
float approach_of(const HeapPair& pair, const glm::vec3& move) {
  return pair.axis == glm::vec3(0) ? length(move) : -dot(move, pair.axis);
}

void touch_balls(const HeapBody& a, const HeapBody& b, const glm::vec3& apart,
                 PackedManifold& manifold) {
  const float span = length(apart);
  manifold.normal = span > 0 ? apart * (1 / span) : glm::vec3(1, 0, 0);
  manifold.offset = apart;
  manifold.points[0] = {-a.radius * manifold.normal, span - a.radius - b.radius};
  manifold.count = 1;
}

/// Each gap opens as the two bodies have moved at its point. A corner turns with its body, or its
/// torque would lag and keep the body rocking. What rolls keeps its arm.
void follow_points(const HeapBody& a, const HeapBody& b, const glm::vec3& apart,
                   PackedManifold& manifold) {
  const glm::vec3& normal = manifold.normal;
  const float opening = dot(normal, a.travel - b.travel - cross(b.turn, manifold.offset));
  const glm::vec3 tilt = cross(normal, a.turn - b.turn);
  const glm::vec3 turn = a.is_faceted && b.is_faceted ? a.turn : glm::vec3(0);
  for (PackedManifold::Point& point : std::span(manifold.points).first(manifold.count)) {
    const glm::vec3 halfway = point.arm + cross(turn, point.arm) / 2.0F;
    point.gap += opening + dot(tilt, halfway);
    point.arm += cross(turn, halfway);
  }
  manifold.offset = apart;
}

/// Brings a pair up to date with its bodies' last move.
void follow(const Substep& now, HeapPair& pair) {
  const HeapBody& a = now.heap.bodies[pair.a];
  const HeapBody& b = now.heap.bodies[pair.b];
  const glm::vec3 move = now.seconds * (a.velocity - b.velocity);
  const glm::vec3 apart = a.position - b.position - shift_of(now.state, pair);
  const bool are_balls = a.is_ball && b.is_ball;
  for (PackedManifold& manifold : manifolds_of(now, pair))
    are_balls ? touch_balls(a, b, apart, manifold) : follow_points(a, b, apart, manifold);
  if (b.is_dynamic || b.is_ball) {
    const float span = length(apart);
    pair.gap = span - a.radius - b.radius;
    pair.approach = are_balls || pair.gap > 0 ? -dot(move, apart) / span : length(move);
  } else {
    const Placed fixed = now.heap.placed(pair.b, shift_of(now.state, pair));
    pair.gap = static_cast<float>(rough_gap({a.position, a.radius}, fixed));
    pair.approach =
        fixed.collider.is_half_space() ? -dot(move, glm::vec3(fixed.pose.axes[2])) : length(move);
  }
  if (pair.reach > 0) {
    pair.drift += length(a.travel - b.travel) + a.swept + b.swept;
    pair.clearance -= approach_of(pair, a.travel - b.travel) + a.swept + b.swept;
    if (pair.clearance > pair.gap)
      std::tie(pair.gap, pair.approach) = std::pair(pair.clearance, approach_of(pair, move));
  }
  pair.approach = pair.approach > 0 ? pair.approach : 0;
}

/// A body that would overlap another is moved off its path by as much, and passes that on.
void spread_pushes(const Substep& now) {
  constexpr int kRounds = 2;
  for (int round = 0; round < kRounds; ++round) {
    for (const HeapPair& each : now.pairs) {
      HeapBody& a = now.heap.bodies[each.a];
      HeapBody& b = now.heap.bodies[each.b];
      const float push =
          std::max(each.approach, stepped::kPassedShare * std::max(a.pushed, b.pushed)) -
          std::max(each.gap, 0.0F);
      a.pushed = a.is_dynamic ? std::max(a.pushed, push) : 0;
      b.pushed = b.is_dynamic ? std::max(b.pushed, push) : 0;
    }
  }
}

/// Now and then a manifold is found again though it has hardly drifted, so that what comes to rest
/// does so exactly. In a hollow a normal that lagged would push forward, and set a heap swirling.
/// Elsewhere it does so less, but only friction keeps that from stirring the heap for ever.
float allowed_drift(const Substep& now, const HeapPair& pair) {
  constexpr std::uint64_t kStepsPerCheck = 8;
  constexpr float kLagPerFriction = 0.5F;  // so that a lagging normal is well within the cone
  const HeapBody& a = now.heap.bodies[pair.a];
  const HeapBody& b = now.heap.bodies[pair.b];
  const auto is_in_hollow = [](const HeapBody& one, const HeapBody& other) {
    return other.has_hollows && (one.is_ball || !other.is_dynamic);
  };
  if (is_in_hollow(a, b) || is_in_hollow(b, a)) return 0;
  const bool is_due = (now.state.step_number + now.heap.index_of(pair.a)) % kStepsPerCheck == 0;
  return std::min(is_due ? stepped::kRestingDrift : stepped::kManifoldDrift,
                  kLagPerFriction * now.manifolds[pair.first].friction);
}

/// A round face gets two manifolds. Four points leave much of its rim free to tip in between them.
std::size_t most_points(const HeapBody& a, const HeapBody& b) {
  const auto has_rims = [](const HeapBody& body) {
    return body.is_dynamic && !body.is_ball && !body.is_faceted;
  };
  return (has_rims(a) || has_rims(b) ? 2 : 1) * PackedManifold::kMostPoints;
}

}  // namespace

/// Gives the solver the chunk's fresh points in place of those that a pair had.
void HeapContacts::pack(const Substep& now, std::uint32_t index, Chunk& chunk) {
  HeapPair& pair = now.pairs[index];
  const std::span<PackedManifold> own = manifolds_of(now, pair);
  for (PackedManifold& manifold : own) manifold = {.a = manifold.a, .b = manifold.b};
  if (chunk.fresh.empty()) return;
  const std::size_t first = chunk.added.size();
  pack_points(now.state.world, now.state.pairs[pair.pair], chunk.fresh,
              blank_manifold(now.state.world, now.heap, pair, index, now.step), now.heap.unit_mass,
              chunk.added);
  if (chunk.added.size() - first > own.size()) return void(pair.count = 0);
  std::ranges::copy(std::span(chunk.added).subspan(first), own.begin());
  chunk.added.resize(first);
}

/// Leaves its points in the chunk, each with the force that was near it.
void HeapContacts::find_manifold(const Substep& now, HeapPair& pair, float reach, Chunk& chunk) {
  const HeapBody& a = now.heap.bodies[pair.a];
  const HeapBody& b = now.heap.bodies[pair.b];
  const Placed at_a = now.heap.placed(pair.a);
  const Placed at_b = now.heap.placed(pair.b, shift_of(now.state, pair));
  const Vec3 offset = at_a.pose.position - at_b.pose.position;
  const ManifoldQuery query{reach,
                            stepped::kPrecision * std::min(a.size, b.size),
                            most_points(a, b),
                            true,
                            a.velocity - b.velocity - cross(b.spin, glm::vec3(offset)),
                            a.spin - b.spin,
                            now.seconds * distance(a.velocity, b.velocity) +
                                sweep_of(a, now.seconds) + sweep_of(b, now.seconds)};
  Vec3 axis = unit_or(pair.axis, Vec3(0));
  chunk.fresh.clear();
  for (const ManifoldPoint& at : chunk.builder.build(at_a, at_b, query, axis))
    chunk.fresh.push_back({at.arm, at.arm + offset, at.normal, at.gap});
  pair.clearance = static_cast<float>(chunk.builder.clearance());
  pair.drift = 0;
  pair.reach = reach;
  pair.axis = at_b.collider.is_half_space() ? at_b.pose.axes[2] : axis;
  chunk.old.clear();
  unpack_points(manifolds_of(now, pair), now.heap.unit_mass, chunk.old);
  match_points(chunk.old, std::span(chunk.fresh), kNearShare * std::min(a.radius, b.radius),
               [](const CachedPoint& point) { return point.arm_a; });
}

/// Finds a pair's manifold if it may touch, unless the one that it has will still do.
void HeapContacts::refresh(const Substep& now, std::uint32_t index, Chunk& chunk) {
  HeapPair& pair = now.pairs[index];
  const HeapBody& a = now.heap.bodies[pair.a];
  const HeapBody& b = now.heap.bodies[pair.b];
  const float size = std::min(a.size, b.size);
  const float unplanned = sweep_of(a, now.seconds) + sweep_of(b, now.seconds) +
                          std::max(a.pushed, b.pushed) + stepped::kRestingDrift * size;
  const bool is_clear = pair.gap > pair.approach + unplanned;
  if (is_clear && pair.count == 0) return;
  if (a.is_ball && b.is_ball) {
    if (pair.count > 0) return;
    PackedManifold& added =
        chunk.added.emplace_back(blank_manifold(now.state.world, now.heap, pair, index, now.step));
    added.rolling_arm *= size;
    return touch_balls(a, b, a.position - b.position - shift_of(now.state, pair), added);
  }
  const float margin = now.seconds * distance(a.velocity, b.velocity) + unplanned;
  if (pair.count > 0 && now.manifolds[pair.first].count > 0 && pair.drift + margin < pair.reach &&
      pair.drift < allowed_drift(now, pair) * size)
    return;
  chunk.fresh.clear();
  if (!is_clear) find_manifold(now, pair, margin + stepped::kManifoldDrift * size, chunk);
  pack(now, index, chunk);
}

void HeapContacts::renew(const Substep& now) {
  constexpr std::size_t kPairsPerChunk = 256;
  for_each_in_parallel(now.pairs.size(), [&](std::uint32_t i) { follow(now, now.pairs[i]); });
  spread_pushes(now);
  const std::size_t count = (now.pairs.size() + kPairsPerChunk - 1) / kPairsPerChunk;
  chunks_.resize(std::max(chunks_.size(), count));
  parallel_for(count, [&](std::size_t chunk) {
    const std::size_t end = std::min(now.pairs.size(), (chunk + 1) * kPairsPerChunk);
    for (std::size_t i = chunk * kPairsPerChunk; i < end; ++i)
      refresh(now, static_cast<std::uint32_t>(i), chunks_[chunk]);
  });
  for (Chunk& chunk : std::span(chunks_).first(count)) {
    for (const PackedManifold& manifold : chunk.added) {
      HeapPair& pair = now.pairs[manifold.source];
      if (pair.count++ == 0) pair.first = static_cast<std::uint32_t>(now.manifolds.size());
      now.manifolds.push_back(manifold);
    }
    chunk.added.clear();
  }
}

}  // namespace carom
