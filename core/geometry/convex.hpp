#pragma once

#include "core/geometry/solid.hpp"

namespace carom {

/// One of the collision primitives, in the frame of the solid that it is part of.
struct Part {
  enum class Kind : std::uint8_t {
    Sphere,
    Hull,       ///< of a solid's vertices
    HalfSpace,  ///< the solid side of z = 0
    Revolved,   ///< a solid's profile. Its hollow, if it has one, is there only for a sphere.
    Facet,      ///< one face of a solid
  };
  Kind kind = Kind::Sphere;
  std::uint32_t face = 0;
  Sphere sphere;  ///< the other kinds have only its radius, by which they are rounded
  const Solid* hull = nullptr;
};

/// A part in the world. Its core is the part without its rounding: a sphere's is its centre.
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
  Vec3 support_arm(const Vec3& direction) const {
    return part.kind < Part::Kind::Revolved ? arm_to(support(direction))
                                            : pose.axes * other_support(direction * pose.axes);
  }
  bool is_hollow() const {
    return is(Part::Kind::Revolved) && part.hull->form == SolidForm::Hollow;
  }
  /// The length that GJK's tolerances are shares of.
  double size() const { return part.hull != nullptr ? part.hull->radius : part.sphere.radius; }

 private:
  Vec3 other_support(const Vec3& local) const {
    if (is(Part::Kind::Revolved)) return part.hull->profile.support(local);
    const Polyhedron& surface = part.hull->surface;
    return surface
        .vertices[*std::ranges::max_element(surface.faces[part.face], {}, [&](std::uint32_t i) {
          return dot(surface.vertices[i], local);
        })];
  }
};

/// Where two things are nearest, or overlap most.
struct ContactPoint {
  Vec3 position;
  Vec3 normal;             ///< from the second thing toward the first
  double gap = kInfinity;  ///< along the normal; negative in overlap
};

/// Only `b` may be a half-space. `guess` is a normal found earlier, or zero; it saves time, and
/// tells which side an overlap came from. The gap may fall short by a `tolerance`, which saves
/// more.
ContactPoint separation(const Convex& a, const Convex& b, const Vec3& guess, double tolerance = 0);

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
