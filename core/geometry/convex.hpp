#pragma once

#include "core/geometry/solid.hpp"

namespace carom {

struct Pose {
  Vec3 position;
  Mat3 axes{1};

  Vec3 to_world(const Vec3& local) const { return position + axes * local; }
  Vec3 to_local(const Vec3& world) const { return (world - position) * axes; }
};

/// One of the three collision primitives, in the frame of the object that it is part of.
struct Part {
  enum class Kind : std::uint8_t {
    Sphere,
    Hull,
    HalfSpace
  };  ///< the last is the solid side of z = 0

  Kind kind = Kind::Sphere;
  Sphere sphere;  ///< zero for the other kinds
  const Solid* hull = nullptr;
};

/// A part in the world. Its core is the hull, or the sphere's centre.
struct Convex {
  Part part;
  Pose pose;

  bool is(Part::Kind kind) const { return part.kind == kind; }
  /// The corner of the core that is furthest along a direction.
  std::uint32_t support(const Vec3& direction) const {
    return is(Part::Kind::Hull) ? part.hull->support(direction * pose.axes) : 0;
  }
  /// From the object's origin to a corner of the core.
  Vec3 arm_to(std::uint32_t corner) const {
    return pose.axes *
           (is(Part::Kind::Hull) ? part.hull->surface.vertices[corner] : part.sphere.centre);
  }
  Vec3 support_arm(const Vec3& direction) const { return arm_to(support(direction)); }
};

/// Where two things are nearest, or overlap most.
struct ContactPoint {
  Vec3 position;
  Vec3 normal;             ///< from the second thing toward the first
  double gap = kInfinity;  ///< along the normal; negative in overlap
};

/// Only `b` may be a half-space. `guess` is a normal found earlier, or zero; it saves time, and
/// tells which side an overlap came from.
ContactPoint separation(const Convex& a, const Convex& b, const Vec3& guess);

/// The pairs of corners that last spanned the nearest points of two parts.
struct SimplexCache {
  std::array<std::array<std::uint32_t, 2>, 3> corners{};
  int count = 0;
};

/// The same for parts that are followed as they move: it starts from the cache and renews it.
/// While they are well apart, the gap is only that along a nearly best normal.
ContactPoint separation(const Convex& a, const Convex& b, const Vec3& guess, SimplexCache& cache);

/// No more than the gap, and quick to find: how far apart two parts are along one unit normal.
inline double gap_along(const Convex& a, const Convex& b, const Vec3& normal) {
  return dot(a.pose.position + a.support_arm(-normal) - b.pose.position - b.support_arm(normal),
             normal) -
         a.part.sphere.radius - b.part.sphere.radius;
}

}  // namespace carom
