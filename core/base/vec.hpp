#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <utility>

namespace carom {

using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;

inline constexpr double kPi = std::numbers::pi;
inline constexpr double kDegree = kPi / 180;  ///< in radians
inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
inline constexpr double kNever = kInfinity;  ///< the time of something that does not happen

inline double squared(double x) {
  return x * x;
}
inline double squared(const Vec3& v) {
  return dot(v, v);
}
inline double smallest(const Vec3& v) {
  return glm::min(v.x, glm::min(v.y, v.z));
}
inline double largest(const Vec3& v) {
  return glm::max(v.x, glm::max(v.y, v.z));
}
/// The first, if several are as large.
inline int largest_axis(const Vec3& v) {
  return v.x == largest(v) ? 0 : v.y == largest(v) ? 1 : 2;
}
inline double sphere_volume(double radius) {
  return 4 * kPi / 3 * radius * radius * radius;
}

inline Vec3 axis_vector(int axis, double extent = 1) {
  Vec3 v;
  v[axis] = extent;
  return v;
}

/// The direction of `v`, or `fallback` when it has none.
inline Vec3 unit_or(const Vec3& v, const Vec3& fallback) {
  const double size = length(v);
  return size > 0 ? v / size : fallback;
}

/// The part of `v` at right angles to a unit vector.
inline Vec3 across(const Vec3& v, const Vec3& unit) {
  return v - dot(v, unit) * unit;
}

// What a planar scene keeps of a motion, and of a turn.
inline Vec3 in_plane(const Vec3& v) {
  return {v.x, v.y, 0};
}
inline Vec3 about_z(const Vec3& v) {
  return {0, 0, v.z};
}

/// Some unit vector at right angles to a unit vector.
inline Vec3 perpendicular(const Vec3& unit) {
  return normalize(across(std::abs(unit.x) < 0.9 ? Vec3(1, 0, 0) : Vec3(0, 0, 1), unit));
}

/// The copy of `v` nearest the origin, in a space that repeats with `period`.
inline Vec3 nearest_image(const Vec3& v, const Vec3& period) {
  const Vec3 image = v - period * floor(v / period + 0.5);
  return clamp(image, -period / 2.0, period / 2.0);
}

struct Sphere {
  Vec3 centre;
  double radius = 0;
};

/// An axis-aligned box that starts empty.
struct Bounds {
  Vec3 low{kInfinity};
  Vec3 high{-kInfinity};

  void include(const Vec3& centre, double radius = 0) {
    low = min(low, centre - radius);
    high = max(high, centre + radius);
  }
  bool empty() const { return low.x > high.x; }
  Vec3 size() const { return high - low; }
  Sphere enclosing_sphere() const { return {(low + high) / 2.0, length(size()) / 2}; }
};

}  // namespace carom
