#include "core/geometry/closest_points.hpp"

namespace carom {
namespace {

bool pierces(const Vec3& from, const Vec3& to, const Triangle& triangle) {
  const Vec3 normal = cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
  const Vec2 heights(dot(from - triangle[0], normal), dot(to - triangle[0], normal));
  return heights.x * heights.y < 0 &&
         is_within_triangle(
             foot_in_plane(mix(from, to, heights.x / (heights.x - heights.y)), triangle));
}

/// Whether a corner or an edge of `a` is that near `b`.
bool reaches(const Triangle& a, const Triangle& b, double reach) {
  for (int i = 0; i < 3; ++i) {
    const Vec3& from = a[i];
    const Vec3& to = a[(i + 1) % 3];
    if (pierces(from, to, b) || distance(from, point_of(b, closest_on_triangle(from, b))) < reach)
      return true;
    for (int j = 0; j < 3; ++j)
      if (const Vec2 shares = closest_on_segments(from, to, b[j], b[(j + 1) % 3]);
          distance(mix(from, to, shares.x), mix(b[j], b[(j + 1) % 3], shares.y)) < reach)
        return true;
  }
  return false;
}

}  // namespace

bool are_within(const Triangle& a, const Triangle& b, double reach) {
  return reaches(a, b, reach) || reaches(b, a, reach);
}

}  // namespace carom
