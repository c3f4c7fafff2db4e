#pragma once

#include "core/geometry/convex.hpp"
#include "core/geometry/path.hpp"
#include "core/sim/impact.hpp"

namespace carom {

// A ball against a plane with this pose: infinite, or a rectangle of this size.

inline double time_to_plane(const Pose& pose, const std::optional<Vec2>& size, const Path& path,
                            double radius) {
  const Path local{pose.to_local(path.position), path.velocity * pose.axes,
                   path.acceleration * pose.axes};
  const double noise = kSpeedNoise * length(path.velocity);
  if (size) return time_to_rectangle(local, *size / 2.0, radius, noise);
  return time_to_close(local.position.z - radius,
                       std::abs(local.velocity.z) > noise ? local.velocity.z : 0,
                       local.acceleration.z);
}

inline Vec3 normal_from_plane(const Pose& pose, const std::optional<Vec2>& size,
                              const Vec3& centre) {
  const Vec3 face(0, 0, 1);
  return pose.axes *
         (size ? unit_or(from_rectangle(pose.to_local(centre), *size / 2.0), face) : face);
}

inline double gap_to_plane(const Pose& pose, const std::optional<Vec2>& size, const Vec3& centre,
                           double radius) {
  const Vec3 local = pose.to_local(centre);
  return (size ? length(from_rectangle(local, *size / 2.0)) : local.z) - radius;
}

}  // namespace carom
