#pragma once

#include "core/base/interval.hpp"
#include "core/geometry/collider.hpp"

namespace carom {

/// A piece of an object's surface that has one simple formula: a core, grown by a rounding. Corners
/// and spheres have a point for their core. Edges, cylinders and cones have a line, rims and rings
/// a circle, and flat faces a plane. It is given in the object's own frame.
struct SurfaceFeature {
  enum class Core : std::uint8_t { Point, Line, Circle, Plane };

  Core core = Core::Point;
  Vec3 origin;
  Vec3 axis;            ///< along a line, or across a circle or a plane
  double rounding = 0;  ///< at the origin; negative for the inside of a tube
  double slope = 0;     ///< of a cone: the part of its outward normal that lies along the axis
  double ring = 0;      ///< the radius of a circle, or of the rim that a point lies on
  /// Of a line, along its axis. Of a round plane, or of the one that a rim bounds, its two radii.
  Interval extent{-kInfinity, kInfinity};
  /// The directions in which the surface leads away, which the normal may not lean toward. Those of
  /// a solid of revolution are (away from the axis, along it, 0).
  std::array<Vec3, 2> fences;

  double size = kInfinity;  ///< of its part
  std::uint32_t part = 0;   ///< tells the parts of a compound apart

  // Only of a polyhedron's corner or face.
  const Solid* polyhedron = nullptr;
  std::uint32_t index = 0;
  Pose frame;

  bool is(Core kind) const { return core == kind; }
  /// How many ways a contact can slide along its core.
  int dimensions() const { return is(Core::Plane) ? 2 : is(Core::Point) ? 0 : 1; }
  /// Whether it is one of the fixed points that stand for a rim that lies flat.
  bool is_on_rim() const { return is(Core::Point) && ring > 0; }

  /// How far a point of the core is from the feature's ends, as a share of its size. It is negative
  /// beyond them.
  double bounds_margin(const Vec3& point) const;
  /// How far an outward normal there can turn before it belongs to a neighbour, in radians.
  double normal_margin(const Vec3& point, const Vec3& outward) const;
  /// The fixed point of a circle that lies in a direction.
  SurfaceFeature rim_point(const Vec3& direction) const;
};

/// Appends the features that pass within `reach` of a point in the object's own frame.
void find_features(const Collider& object, const Vec3& point, double reach,
                   std::vector<SurfaceFeature>& found);

}  // namespace carom
