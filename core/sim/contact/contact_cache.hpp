#pragma once

#include "core/sim/contact/broad_phase.hpp"

namespace carom {

/// A point of a lasting contact or of a heap, kept to warm start the next solve.
struct CachedPoint {
  Vec3 arm_a;
  Vec3 arm_b;
  Vec3 normal;
  double gap = 0;
  Vec3 force;          ///< on a
  double torsion = 0;  ///< as a force at the torsion arm
};

/// Every pair's points, in one array.
class ContactCache {
 public:
  std::span<CachedPoint> of(const Pair& pair) {
    return pair.point_count > 0 ? std::span(points_).subspan(pair.first_point, pair.point_count)
                                : std::span<CachedPoint>();
  }
  std::span<const CachedPoint> of(const Pair& pair) const {
    return pair.point_count > 0 ? std::span(points_).subspan(pair.first_point, pair.point_count)
                                : std::span<const CachedPoint>();
  }

  /// Any thread may store as many as the pair has capacity for.
  void store(Pair& pair, std::span<const CachedPoint> points) {
    if (points.size() > pair.point_capacity) {
      pair.point_capacity = static_cast<std::uint32_t>(points.size());
      pair.first_point = static_cast<std::uint32_t>(points_.size());
      points_.resize(points_.size() + points.size());
    }
    pair.point_count = static_cast<std::uint32_t>(points.size());
    std::ranges::copy(points, of(pair).begin());
  }

  /// Drops the points that no pair has any more, once they are most of them.
  void compact(BroadPhase& pairs) {
    if (points_.size() < 2 * size_after_compacting_ + 256) return;
    std::vector<CachedPoint> kept;
    for (Pair& pair : pairs.all()) {
      const std::span<const CachedPoint> own = of(pair);
      pair.first_point = static_cast<std::uint32_t>(kept.size());
      pair.point_capacity = pair.point_count;
      kept.insert(kept.end(), own.begin(), own.end());
    }
    points_.assign(kept.begin(), kept.end());
    size_after_compacting_ = points_.size();
  }

  std::size_t bytes() const { return points_.size() * sizeof(CachedPoint); }

 private:
  std::vector<CachedPoint> points_;
  std::size_t size_after_compacting_ = 0;
};

/// Gives each old point's force to the new one nearest it, if that is within `reach`.
template <class Point, class ArmOf>
void match_points(std::span<const CachedPoint> old, std::span<Point> fresh, double reach,
                  const ArmOf& arm_of) {
  for (const CachedPoint& each : old) {
    const auto spacing = [&](const Point& point) { return squared(arm_of(point) - each.arm_a); };
    const auto nearest = std::ranges::min_element(fresh, {}, spacing);
    if (nearest == fresh.end() ||
        (old.size() + fresh.size() > 2 && spacing(*nearest) > reach * reach))
      continue;
    nearest->force += each.force;
    nearest->torsion += each.torsion;
  }
}

}  // namespace carom
