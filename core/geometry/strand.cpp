#include "core/geometry/strand.hpp"

#include <algorithm>

#include "core/base/math.hpp"

namespace carom {

// The tangent for parallel axes is in closed form. Each end is then aimed at the other in turn.
Strand::Strand(const Sheave& from, const Sheave& to) : span(to.centre - from.centre) {
  constexpr int kMostRounds = 40;
  constexpr double kSettled = 1e-15;
  if (from.radius == 0 && to.radius == 0) return;
  const Vec3 apart = span;
  const auto spoke_to = [&](const Vec3& axis, double radius, const Vec3& target, double side) {
    const Vec3 flat = across(target, axis);
    exists = exists && length(flat) > std::abs(radius);
    const Vec3 out = unit_or(flat, perpendicular(axis));
    const double cosine = radius / std::max(length(flat), std::abs(radius));
    return cosine * out + side * std::sqrt(1 - cosine * cosine) * cross(axis, out);
  };
  if (const double alike = dot(from.axis, to.axis);
      from.radius > 0 && from.radius != alike * to.radius)
    spokes[0] = spoke_to(from.axis, from.radius - alike * to.radius, apart, -1);
  else if (from.radius > 0)
    spokes[0] = unit_or(cross(apart, from.axis), perpendicular(from.axis));
  for (int round = 0; round < kMostRounds; ++round) {
    const Vec3 last = spokes[0];
    exists = true;
    if (to.radius > 0) spokes[1] = spoke_to(to.axis, to.radius, from.radius * spokes[0] - apart, 1);
    if (from.radius > 0)
      spokes[0] = spoke_to(from.axis, from.radius, apart + to.radius * spokes[1], -1);
    if (to.radius == 0 || distance(last, spokes[0]) <= kSettled) break;
  }
  span = apart + to.radius * spokes[1] - from.radius * spokes[0];
}

double wrap_angle(const Sheave& sheave, const Vec3& arriving, const Vec3& leaving) {
  constexpr double kLeast = -0.5;
  const double angle =
      math::atan2(dot(cross(arriving, leaving), sheave.axis), dot(arriving, leaving));
  return angle < kLeast ? angle + 2 * kPi : angle;
}

}  // namespace carom
