#pragma once

#include "core/geometry/surface_feature.hpp"

namespace carom {

/// A velocity with a spin, or the rates of those.
struct Twist {
  Vec3 linear;
  Vec3 angular;

  Vec3 at(const Vec3& arm) const { return linear + cross(angular, arm); }
};

/// How two objects, a and b, lie. Places are measured from a's origin, to keep their digits.
struct PairPose {
  std::array<Mat3, 2> axes;
  Vec3 offset;  ///< of b's origin

  Vec3 origin_of(std::size_t side) const { return side == 0 ? Vec3(0) : offset; }
};

/// How a contact point moves over two objects, and so how their relative velocity there changes
/// with no force at all.
struct ContactMotion {
  Vec3 velocity;  ///< of a's material, relative to b's
  Vec3 normal_rate;
  Vec3 drift;          ///< the rate of `velocity`, while neither object accelerates
  double opening = 0;  ///< the gap's rate
  double bias = 0;     ///< the gap's acceleration, on the same terms as `drift`
};

/// Where a feature of one object is nearest a feature of another. It is a smooth function of the
/// two poses, good to rounding, so an integrator of high order can follow it.
struct FeatureContact {
  std::array<SurfaceFeature, 2> features;
  Vec3 normal;                ///< from b toward a
  std::array<Vec3, 2> cores;  ///< the nearest point of each, from its own object's origin
  Vec3 arm;                   ///< the point of a's surface
  double gap = 0;
  const Sheet* sheet =
      nullptr;  ///< if that is what b is; a's feature is then a sphere about its origin
  SheetFoot foot;

  /// Makes its next search begin where another's ended.
  void start_from(const FeatureContact& other) {
    std::tie(normal, cores) = std::tie(other.normal, other.cores);
    if (sheet != nullptr) foot = other.foot;
  }

  /// Finds the contact for a pose, starting from where it was. Returns false if the features have
  /// no one nearest point there.
  bool follow(const PairPose& pose);
  ContactMotion motion(const PairPose& pose, const std::array<Twist, 2>& velocities) const;

  /// How far it is from the ends of its features, as a share of their size.
  double bounds_margin(const PairPose& pose) const;
  /// How far it is from needing other features in any way. It is negative once it does.
  double margin(const PairPose& pose) const;
};

}  // namespace carom
