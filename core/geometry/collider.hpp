#pragma once

#include <functional>

#include "core/geometry/convex.hpp"

namespace carom {

/// The collision shape of a whole object: a ball, a half-space or a solid.
struct Collider {
  const Solid* solid = nullptr;
  double radius = 0;  ///< of a ball, or round a solid; infinite for a half-space

  static Collider ball(double radius) { return {nullptr, radius}; }
  static Collider of(const Solid& solid) { return {&solid, solid.radius}; }
  static Collider half_space() { return {nullptr, kInfinity}; }

  bool is_half_space() const { return radius == kInfinity; }
  bool is_ball() const { return solid == nullptr && !is_half_space(); }
  bool is_round() const { return solid != nullptr ? solid->is_sphere() : !is_half_space(); }
  bool is_convex() const { return solid == nullptr || solid->form <= SolidForm::Revolved; }
  bool is(SolidForm form) const { return solid != nullptr && solid->form == form; }
  /// Whether `whole_part` is only its convex hull.
  bool has_hollows() const { return is(SolidForm::Hollow) || is(SolidForm::Facets); }
  /// The length that overlap is judged against: its least width. Infinite for planes.
  double size() const {
    const double width = solid != nullptr ? solid->width : radius;
    return width > 0 ? width : kInfinity;
  }
};

/// Of a collider that is no compound and has no spheres.
inline Part whole_part(const Collider& collider) {
  if (collider.is_half_space()) return {Part::Kind::HalfSpace};
  if (collider.is_round()) return {Part::Kind::Sphere, 0, {{}, collider.radius}};
  const Solid& solid = *collider.solid;
  return {solid.profile.corners.empty() ? Part::Kind::Hull : Part::Kind::Revolved,
          0,
          {{}, solid.profile.rounding},
          &solid};
}

struct Placed {
  Collider collider;
  Pose pose;

  Convex whole() const { return {whole_part(collider), pose}; }
};

/// If `b` is a sheet that `a` meets as a sphere does, that sphere's radius.
std::optional<double> radius_on_sheet(const Placed& a, const Placed& b);

/// No more than the gap between a sphere and an object, and quick to find.
double rough_gap(const Sphere& sphere, const Placed& object);

/// Visits the pairs of compounds' parts that may be within `reach`. Anything else is its own one
/// part.
void for_each_near_part(const Placed& a, const Placed& b, double reach,
                        const std::function<void(const Placed&, const Placed&)>& visit);

/// Whether a pair's hollows must be taken piece by piece: one has some, and the other is no
/// half-space and no sphere.
inline bool needs_pieces(const Collider& a, const Collider& b) {
  return (a.has_hollows() || b.has_hollows()) && !b.is_half_space() && !a.is_round() &&
         !b.is_round() && !a.is(SolidForm::Spheres) && !b.is(SolidForm::Spheres);
}

/// By how much a gap found from the sectors of a hollow solid may fall short of the true one.
double sector_excess(const Collider& a, const Collider& b);

/// Visits the pairs of primitives that may be within `reach`, descending trees only where their
/// spheres are. Only `b` may be a half-space.
void for_each_near_pair(const Placed& a, const Placed& b, double reach,
                        const std::function<void(const Convex&, const Convex&)>& visit);

/// Where two objects are nearest, if that is within `reach`; otherwise the gap may be infinite.
ContactPoint nearest_contact(const Placed& a, const Placed& b, double reach,
                             const Vec3& guess = {});

/// How far an object reaches along a unit direction from its origin.
double reach_along(const Placed& object, const Vec3& direction);

}  // namespace carom
