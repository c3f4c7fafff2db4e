#pragma once

#include <functional>

#include "core/geometry/convex.hpp"

namespace carom {

/// The collision shape of a whole object: one primitive, or a tree of spheres.
struct Collider {
  const Solid* solid = nullptr;
  double radius = 0;  ///< of a ball, or round a solid; infinite for a half-space

  static Collider ball(double radius) { return {nullptr, radius}; }
  static Collider of(const Solid& solid) { return {&solid, solid.radius}; }
  static Collider half_space() { return {nullptr, kInfinity}; }

  bool is_half_space() const { return radius == kInfinity; }
  bool is_ball() const { return solid == nullptr && !is_half_space(); }
  bool is_convex() const { return solid == nullptr || solid->tree.empty(); }
  /// The length that overlap is judged against: its least width. Infinite for planes.
  double size() const {
    const double width = solid != nullptr ? solid->width : radius;
    return width > 0 ? width : kInfinity;
  }
};

/// Of a convex collider.
inline Part whole_part(const Collider& collider) {
  if (collider.is_half_space()) return {Part::Kind::HalfSpace};
  return collider.is_ball() ? Part{Part::Kind::Sphere, {{}, collider.radius}}
                            : Part{Part::Kind::Hull, {}, collider.solid};
}

struct Placed {
  Collider collider;
  Pose pose;
};

/// No more than the gap between a sphere and an object, and quick to find.
double rough_gap(const Sphere& sphere, const Placed& object);

/// Visits the pairs of primitives that may be within `reach`, descending trees only where their
/// spheres are. Only `b` may be a half-space.
void for_each_near_pair(const Placed& a, const Placed& b, double reach,
                        const std::function<void(const Part&, const Part&)>& visit);

/// Where two objects are nearest, if that is within `reach`; otherwise the gap may be infinite.
ContactPoint nearest_contact(const Placed& a, const Placed& b, double reach,
                             const Vec3& guess = {});

/// How far an object reaches along a unit direction from its origin.
double reach_along(const Placed& object, const Vec3& direction);

}  // namespace carom
