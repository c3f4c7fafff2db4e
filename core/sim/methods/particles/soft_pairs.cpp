#include "core/sim/methods/particles/soft_pairs.hpp"

#include "core/geometry/closest_points.hpp"

namespace carom {
namespace {

/// A pair that is within this share of its gap began by crossing, and has no sides to tell apart.
constexpr double kCoincident = 1e-9;

std::array<Vec3, 4> points_after(const SoftState& soft,
                                 const std::array<std::uint32_t, 4>& vertices, double seconds) {
  std::array<Vec3, 4> points;
  for (std::size_t i = 0; i < 4; ++i)
    points[i] = soft.positions[vertices[i]] + seconds * soft.after[vertices[i]];
  return points;
}

}  // namespace

SoftPairs::Approach SoftPairs::approach_of(const Pair& pair, const std::array<Vec3, 4>& points) {
  const auto& [a, b, c, d] = points;
  if (pair.first_count == 1) {
    const Vec3 weights = closest_on_triangle(a, {b, c, d});
    return {{1, -weights.x, -weights.y, -weights.z}, point_of({a - b, a - c, a - d}, weights)};
  }
  const Vec2 shares = closest_on_segments(a, b, c, d);
  return {{1 - shares.x, shares.x, shares.y - 1, -shares.y},
          a - c + shares.x * (b - a) - shares.y * (d - c)};
}

double SoftPairs::clearance_along(const Pair& pair, const std::array<Vec3, 4>& points) {
  const double second = dot(points[1] - points[0], pair.normal);
  const double rest =
      std::max(dot(points[2] - points[0], pair.normal), dot(points[3] - points[0], pair.normal));
  return pair.first_count == 1 ? -std::max(second, rest) : std::min(second, 0.0) - rest;
}

/// A solid meets itself only from outside, or its contacts would lock any fold that it has been
/// crushed into.
bool SoftPairs::may_pass(const SoftState& soft, const Rule& rule, const Pair& pair) {
  constexpr double kLeastFacing = 0.5;  // the sum of two cosines
  const SoftPiece& piece = soft.pieces[rule.pieces[0]];
  if (rule.pieces[0] != rule.pieces[1] || piece.is_cloth()) return false;
  const Approach approach = approach_of(pair, points_after(soft, pair.vertices, 0));
  Vec3 outward;  // the first side's, less the second's
  for (std::size_t i = 0; i < 4; ++i)
    outward += approach.weights[i] * piece.normal_at(pair.vertices[i], soft.positions);
  return dot(outward, approach.offset) >= -kLeastFacing * length(approach.offset);
}

// The plane that last parted it usually still does.
std::optional<SoftContact> SoftPairs::contact_of(const SoftState& soft, const PatchPair& near,
                                                 Pair& pair) const {
  const Rule& rule = rules_[near.rule];
  const std::array<Vec3, 4> now = points_after(soft, pair.vertices, 0);
  const auto stays_clear = [&](double gap) {
    pair.clear_until = near.travel + gap - rule.gap;
    return gap > rule.gap && !pair.memory.is_loaded() &&
           (gap > rule.gap + near.speed * soft.horizon ||
            clearance_along(pair, points_after(soft, pair.vertices, soft.horizon)) > rule.gap);
  };
  if (stays_clear(clearance_along(pair, now))) return std::nullopt;
  const Approach approach = approach_of(pair, now);
  const double gap = length(approach.offset);
  if (gap <= kCoincident * rule.gap) return std::nullopt;
  pair.normal = approach.offset * (1 / gap);
  if (stays_clear(gap)) return std::nullopt;
  if (may_pass(soft, rule, pair)) {
    pair.memory = {};
    return std::nullopt;
  }
  std::tie(pair.is_active, pair.clear_until) = std::pair(true, near.travel);
  return SoftContact{.vertices = pair.vertices,
                     .weights = approach.weights,
                     .count = 4,
                     .normal = pair.normal,
                     .least_opening = soft.least_opening(gap, rule.gap),
                     .friction = pair.memory.is_sliding ? rule.friction : rule.static_friction,
                     .memory = pair.memory,
                     .is_of_cloth = rule.is_of_cloth};
}

void SoftPairs::add_contacts(const SoftState& soft, std::vector<SoftContact>& contacts) {
  for (const std::uint32_t index : due_) {
    PatchPair& near = near_[index];
    const double until = near.travel + near.speed * soft.horizon;
    near.clear_until = kInfinity;
    for (std::size_t i = 0; i < near.pairs.size(); ++i) {
      Pair& pair = near.pairs[i];
      if (const std::optional<SoftContact> contact = pair.clear_until <= until && !pair.is_active
                                                         ? contact_of(soft, near, pair)
                                                         : std::nullopt) {
        contacts.emplace_back(*contact).key = (std::uint64_t{index} << 32U) + i;
        has_contacts_ = true;
      }
      near.clear_until = std::min(near.clear_until, pair.clear_until);
    }
  }
}

// Conservative advancement (Li and others, 2021): they cannot close faster than their vertices
// move. A pair may come somewhat nearer in each step, until it is very near indeed.
bool SoftPairs::may_cross(const SoftState& soft, const Pair& pair, double wanted) {
  constexpr int kMostAdvances = 30;
  constexpr double kNearest = 1e-3;  // of the gap
  if (clearance_along(pair, points_after(soft, pair.vertices, soft.horizon)) > wanted / 10)
    return false;
  double gap = length(approach_of(pair, points_after(soft, pair.vertices, 0)).offset);
  if (gap <= kCoincident * wanted) return false;
  const double least = std::min(gap, std::max(std::min(gap / 2, wanted / 10), kNearest * wanted));
  double speed = 0;
  for (std::size_t i = 0; i < pair.first_count; ++i)
    for (std::size_t j = pair.first_count; j < 4; ++j)
      speed = std::max(speed, distance(soft.after[pair.vertices[i]], soft.after[pair.vertices[j]]));
  double time = 0;
  for (int advance = 0; advance < kMostAdvances && speed > 0; ++advance) {
    time = std::min(time + (gap - least / 2) / speed, soft.horizon);
    gap = length(approach_of(pair, points_after(soft, pair.vertices, time)).offset);
    if (gap < least) return true;
    if (time == soft.horizon) return false;
  }
  return speed > 0;
}

void SoftPairs::find_crossing(const SoftState& soft,
                              std::vector<std::array<std::uint32_t, 4>>& found) const {
  for (const std::uint32_t index : due_) {
    const PatchPair& near = near_[index];
    for (const Pair& pair : near.pairs)
      if (pair.clear_until <= near.travel + near.speed * soft.horizon &&
          may_cross(soft, pair, rules_[near.rule].gap) && !may_pass(soft, rules_[near.rule], pair))
        found.push_back(pair.vertices);
  }
}

void SoftPairs::remember(std::span<const SoftContact> contacts) {
  for (const SoftContact& contact : contacts) {
    Pair& pair = near_[contact.key >> 32U].pairs[static_cast<std::uint32_t>(contact.key)];
    std::tie(pair.memory, pair.is_active) = std::pair(contact.memory, false);
  }
  has_contacts_ = false;
}

void SoftPairs::follow(double seconds) {
  for (PatchPair& near : near_) near.travel += seconds * near.speed;
}

void SoftPairs::expire_all() {
  for (PatchPair& near : near_) near.listed_until = -kInfinity;
}

std::size_t SoftPairs::bytes() const {
  std::size_t sum = 0;
  for (const PatchPair& near : near_)
    sum += 2 * sizeof(PatchPair) + near.pairs.size() * sizeof(Pair);
  return sum;
}

}  // namespace carom
