#pragma once

#include <tuple>

#include "core/base/vec.hpp"
#include "core/geometry/polyhedron.hpp"

namespace carom {

/// It is 0 inside.
inline double distance_to_box(const Vec3& point, const Bounds& box) {
  return distance(point, clamp(point, box.low, box.high));
}

/// The share of the way along a segment at which it is closest to a point. Its ends may coincide.
inline double closest_on_segment(const Vec3& point, const Vec3& from, const Vec3& to) {
  const double span = squared(to - from);
  return span > 0 ? std::clamp(dot(point - from, to - from) / span, 0.0, 1.0) : 0;
}

/// The barycentric weights of a point's foot in a triangle's plane. They are NaN if it has no area.
inline Vec3 foot_in_plane(const Vec3& point, const Triangle& triangle) {
  const auto& [a, b, c] = triangle;
  const Vec3 normal = cross(b - a, c - a);
  const Vec3 side = cross(normal, point - a) * (1 / squared(normal));
  const double second = dot(side, c - a);
  const double third = -dot(side, b - a);
  return {1 - second - third, second, third};
}

inline bool is_within_triangle(const Vec3& weights) {
  return weights.x >= 0 && weights.y >= 0 && weights.z >= 0;
}

inline Vec3 point_of(const Triangle& triangle, const Vec3& weights) {
  return weights.x * triangle[0] + weights.y * triangle[1] + weights.z * triangle[2];
}

/// The barycentric weights of a triangle's closest point.
inline Vec3 closest_on_triangle(const Vec3& point, const Triangle& triangle) {
  const Vec3 foot = foot_in_plane(point, triangle);
  if (is_within_triangle(foot)) return foot;
  Vec3 best;
  double least = kInfinity;
  for (int opposite = 0; opposite < 3; ++opposite) {
    if (foot[opposite] >= 0) continue;  // the point is on the inner side of that edge
    const int from = (opposite + 1) % 3;
    const int to = (opposite + 2) % 3;
    const double share = closest_on_segment(point, triangle[from], triangle[to]);
    if (const double span = squared(mix(triangle[from], triangle[to], share) - point); span < least)
      std::tie(least, best) =
          std::pair(span, axis_vector(from, 1 - share) + axis_vector(to, share));
  }
  return best;
}

/// The shares of the way along ab and along cd at which they are closest.
inline Vec2 closest_on_segments(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
  const Vec3 normal = cross(b - a, d - c);
  const double skew = squared(normal);
  const double first = skew > 0 ? std::clamp(dot(cross(c - a, d - c), normal) / skew, 0.0, 1.0) : 0;
  const double second = closest_on_segment(mix(a, b, first), c, d);
  return {closest_on_segment(mix(c, d, second), a, b), second};
}

}  // namespace carom
