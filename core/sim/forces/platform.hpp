#pragma once

#include <algorithm>

#include "core/geometry/collider.hpp"
#include "core/scene/queries.hpp"

namespace carom {

/// How the platform presses on a ball.
struct Penetration {
  double depth = 0;  ///< not positive if they are apart
  Vec3 normal{0, 1, 0};
};

/// The platform is a slab, so it pushes a ball at its side away, not up. Its underside is no spring
/// but a hard stop, so whatever is inside came from above or from a side.
inline Penetration penetration_of(const Platform& platform, const Vec3& centre, double radius) {
  if (centre.y >= radius) return {};
  const Vec3 half(platform.size.x / 2, Platform::kThickness / 2, platform.size.y / 2);
  const Vec3 local = centre + Vec3(0, half.y, 0);
  const Vec3 beyond = abs(local) - half;
  const Vec3 side = 2.0 * step(0.0, local) - 1.0;
  if (centre.y >= 0 && std::max(beyond.x, beyond.z) <= 0) return {radius - centre.y};
  if (const Vec3 outside = max(beyond, 0.0); outside != Vec3(0))
    return {radius - length(outside), side * normalize(outside)};
  const int axis = beyond.x > beyond.z ? 0 : 2;
  return centre.y >= beyond[axis]
             ? Penetration{radius - centre.y}
             : Penetration{radius - beyond[axis], axis_vector(axis, side[axis])};
}

/// It pushes with stiffness × depth, but with only half of that on a ball that is rising.
struct PlatformLaw {
  double stiffness = 0;

  double force(double depth, bool is_rising) const {
    return is_rising ? stiffness * depth / 2 : stiffness * depth;
  }
  double potential(double depth) const { return stiffness * depth * depth / 2; }
};

/// Of an object that the platform can push.
inline Penetration penetration_of(const Scene& scene, std::size_t object) {
  if (!scene.platform || object >= scene.balls.size() || !is_dynamic(scene, object)) return {};
  return penetration_of(*scene.platform, scene.balls[object].position, scene.balls[object].radius);
}

}  // namespace carom
