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

double SoftPairs::clearance_along(const Pair& pair, const Vec3& normal,
                                  const std::array<Vec3, 4>& points) {
  const double second = dot(points[1] - points[0], normal);
  const double rest =
      std::max(dot(points[2] - points[0], normal), dot(points[3] - points[0], normal));
  return pair.first_count == 1 ? -std::max(second, rest) : std::min(second, 0.0) - rest;
}

void SoftPairs::add_contacts(const SoftState& soft, std::vector<SoftContact>& contacts) {
  const double until = path_length_ + soft.spread * soft.horizon;
  for (std::size_t i = 0; i < pairs_.size(); ++i) {
    if (clear_until_[i] > until || pairs_[i].is_active) continue;
    Pair& pair = pairs_[i];
    const Rule& rule = rules_[pair.rule];
    const std::array<Vec3, 4> now = points_after(soft, pair.vertices, 0);
    const std::array<Vec3, 4> later = points_after(soft, pair.vertices, soft.horizon);
    const auto stays_clear = [&](double gap) {
      clear_until_[i] = path_length_ + (gap - rule.gap) / 2;
      return gap > rule.gap && pair.memory.force == Vec3(0) &&
             clearance_along(pair, pair.normal, later) > rule.gap;
    };
    if (stays_clear(clearance_along(pair, pair.normal, now))) continue;
    const Approach approach = approach_of(pair, now);
    const double gap = length(approach.offset);
    if (gap <= kCoincident * rule.gap) continue;
    pair.normal = approach.offset * (1 / gap);
    if (stays_clear(gap)) continue;
    pair.is_active = true;
    clear_until_[i] = path_length_;
    contacts.push_back({.vertices = pair.vertices,
                        .weights = approach.weights,
                        .count = 4,
                        .normal = pair.normal,
                        .least_opening = soft.least_opening(gap, rule.gap),
                        .friction = pair.memory.is_sliding ? rule.friction : rule.static_friction,
                        .key = i,
                        .memory = pair.memory,
                        .is_of_cloth = rule.is_of_cloth});
  }
}

// Conservative advancement (Li and others, 2021): they cannot close faster than their vertices
// move. A pair may come somewhat nearer in each step, until it is very near indeed.
bool SoftPairs::may_cross(const SoftState& soft, const Pair& pair) const {
  constexpr int kMostAdvances = 30;
  constexpr double kNearest = 1e-3;  // of the gap
  const double wanted = rules_[pair.rule].gap;
  if (clearance_along(pair, pair.normal, points_after(soft, pair.vertices, soft.horizon)) >
      wanted / 10)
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
  const double until = path_length_ + soft.spread * soft.horizon;
  for (std::size_t i = 0; i < pairs_.size(); ++i)
    if (clear_until_[i] <= until && may_cross(soft, pairs_[i])) found.push_back(pairs_[i].vertices);
}

void SoftPairs::remember(std::span<const SoftContact> contacts) {
  for (const SoftContact& contact : contacts)
    std::tie(pairs_[contact.key].memory, pairs_[contact.key].is_active) =
        std::pair(contact.memory, false);
}

}  // namespace carom
