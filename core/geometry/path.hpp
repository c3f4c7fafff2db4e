#pragma once

#include "core/geometry/roots.hpp"

namespace carom {

/// Motion under constant acceleration, from time 0.
struct Path {
  Vec3 position;
  Vec3 velocity;
  Vec3 acceleration;

  Vec3 position_at(double t) const { return position + t * (velocity + t / 2 * acceleration); }
  Vec3 velocity_at(double t) const { return velocity + t * acceleration; }
  Path from(double t) const { return {position_at(t), velocity_at(t), acceleration}; }
};

/// The motion of `a` as seen from `b`.
inline Path operator-(const Path& a, const Path& b) {
  return {a.position - b.position, a.velocity - b.velocity, a.acceleration - b.acceleration};
}

/// When a point at q with velocity v comes within `reach` of the origin: the smaller root of
/// v²t² + 2(q·v)t + q² − reach² = 0. Only an approaching point does; one already within reach
/// does so now.
inline double time_to_reach(const Vec3& q, const Vec3& v, double reach) {
  const double approach = dot(q, v);

  // The discriminant by way of q × v keeps its digits when `reach` is tiny beside |q|.
  const double discriminant = squared(v) * reach * reach - squared(cross(q, v));
  if (std::min(-approach, discriminant) <= 0)
    return kNever;  // one test, which nearly always passes
  return glm::max(0.0, (squared(q) - reach * reach) / (std::sqrt(discriminant) - approach));
}

/// The same for a parabola, which makes the equation a quartic. Looks no further than `horizon`.
double time_to_reach(const Path& path, double reach, double horizon = kNever);

/// The same for the rectangle from −half to half in the plane z = 0. Like a wall, it is reached
/// now by a point that is within reach and closing faster than `noise`.
double time_to_rectangle(const Path& path, const Vec2& half, double reach, double noise);

/// From the nearest point of that rectangle to `point`.
inline Vec3 from_rectangle(const Vec3& point, const Vec2& half) {
  return point - Vec3(clamp(Vec2(point), -half, half), 0);
}

}  // namespace carom
