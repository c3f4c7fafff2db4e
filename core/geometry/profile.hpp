#pragma once

#include <vector>

#include "core/base/vec.hpp"

namespace carom {

/// A smooth solid of revolution about y, by its cross-section: a convex polygon of (radius, y)
/// points, anticlockwise, grown by `rounding`. The solid without that rounding is its core.
struct Profile {
  /// The point of the polygon's outline that is nearest to some other.
  struct Nearest {
    Vec2 normal;                  ///< outward
    double distance = kInfinity;  ///< negative inside
  };

  std::vector<Vec2> corners;
  double rounding = 0;

  bool is_hollow() const;
  bool is_sphere() const { return corners.size() == 1 && corners[0].x == 0; }

  /// The point of the core that is furthest along a direction.
  Vec3 support(const Vec3& direction) const;
  /// Any part of the outline that lies on the axis does not count.
  Nearest nearest_to(const Vec2& point) const;
};

/// The unit vector from the y axis toward a point.
inline Vec3 radial(const Vec3& point) {
  return unit_or({point.x, 0, point.z}, {1, 0, 0});
}

/// A point of a profile, turned to lie along `out`.
inline Vec3 revolved(const Vec2& point, const Vec3& out) {
  return {point.x * out.x, point.y, point.x * out.z};
}

}  // namespace carom
