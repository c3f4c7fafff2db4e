#pragma once

#include "core/geometry/manifold.hpp"
#include "core/sim/steps/constraints/problem.hpp"

namespace carom {

/// How a contact point moves over two bodies, and so how their relative velocity there changes with
/// no force at all.
struct ContactMotion {
  Vec3 velocity;  ///< of a's material, relative to b's
  Vec3 normal_rate;
  Vec3 arm_rate_a;
  Vec3 arm_rate_b;
  Vec3 drift;          ///< the rate of `velocity`, while neither body accelerates
  double opening = 0;  ///< the gap's rate
  double bend = 0;     ///< and its acceleration, on the same terms
};

/// The velocity at which a point moves round its circle, when the normal turns at some rate as that
/// circle's own body sees it.
inline Vec3 slide_round_rim(const ManifoldPoint& point, const Vec3& normal_rate) {
  if (point.rim == 0) return {};
  const Vec3 tangent = cross(point.axle, point.normal);
  const double sine = length(tangent);
  return (point.is_on_a ? -1 : 1) * point.rim * dot(tangent, normal_rate) / (sine * sine * sine) *
         tangent;
}

/// The corner or sphere carries the point along, and the other shape's surface turns the normal.
inline ContactMotion motion_of(const ManifoldPoint& point, const Vec3& arm_b, const SolverBody& a,
                               const SolverBody& b) {
  const Vec3& normal = point.normal;
  const double side = point.is_on_a ? 1 : -1;
  const Vec3 to_centre = side * point.radius * normal;
  const Vec3 on_a = a.velocity_at(point.arm + to_centre);
  const Vec3 on_b = b.velocity_at(arm_b + to_centre);
  ContactMotion motion{a.velocity_at(point.arm) - b.velocity_at(arm_b)};
  motion.normal_rate = cross((point.is_on_a ? b : a).velocity.angular, normal) +
                       point.curvature * across(across(on_a - on_b, normal), point.edge) +
                       point.edge_curvature * dot(on_a - on_b, point.edge) * point.edge;
  const Vec3 point_rate =
      (point.is_on_a ? on_a : on_b) - side * point.radius * motion.normal_rate +
      slide_round_rim(point,
                      motion.normal_rate - cross((point.is_on_a ? a : b).velocity.angular, normal));
  motion.arm_rate_a = point_rate - a.velocity.linear;
  motion.arm_rate_b = point_rate - b.velocity.linear;
  motion.drift =
      cross(a.velocity.angular, motion.arm_rate_a) - cross(b.velocity.angular, motion.arm_rate_b);
  motion.opening = dot(motion.velocity, normal);
  motion.bend = dot(motion.drift, normal) + dot(motion.normal_rate, motion.velocity);
  return motion;
}

}  // namespace carom
