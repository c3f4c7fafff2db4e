#pragma once

#include <memory>

#include "core/geometry/polyhedron.hpp"
#include "core/geometry/smooth_curve.hpp"

namespace carom {

/// The point of a sheet that is nearest a sphere's centre, among those near it. It is a smooth
/// function of that centre for as long as its `margin` is positive.
struct SheetFoot {
  double s = 0;
  /// Of a revolved sheet: the way from the axis in which the profile's x runs.
  Vec3 out{1, 0, 0};
  bool is_at_end = false;   ///< of the profile, so that s stays as it is
  bool is_at_side = false;  ///< of an extruded sheet
  bool is_on_ring =
      false;  ///< the sphere sits on the axis and touches all round, so `out` stays as it is
  double distance = 0;
  Vec3 normal;  ///< toward the centre
};

/// A smooth surface with two sides and no thickness: a curve in the xy plane that is drawn out
/// along z, or turned about y. It never changes.
class Sheet {
 public:
  /// With no `width` it is revolved. In a planar scene, wheels about z meet it as spheres do.
  Sheet(std::shared_ptr<const SmoothCurve> profile, std::optional<double> width,
        bool is_in_planar_scene);

  /// Each foot of a point that is within `reach`. A centre that may yet `stray` as far as the axis
  /// has feet all round that.
  std::vector<SheetFoot> feet_of(const Vec3& centre, double reach, double stray = 0) const;
  /// Moves a foot to where the centre is now. Returns false if it has been lost.
  bool follow(SheetFoot& foot, const Vec3& centre) const;
  /// How fast its normal turns, as the centre moves.
  Vec3 normal_rate(const SheetFoot& foot, const Vec3& centre, const Vec3& velocity) const;
  /// How far it is from leaving its face or its edge, as a share of its distance.
  double margin(const SheetFoot& foot, const Vec3& centre) const;

  /// The most that it curves, in 1/m.
  double top_curvature() const { return top_curvature_; }
  bool takes_wheels() const { return takes_wheels_; }
  /// A closed shell of next to no thickness, to be drawn and to meet other shapes.
  Polyhedron facets() const;

 private:
  struct Search {
    Vec3 centre;
    double reach = 0;
    double stray = 0;
  };

  void add_foot(SheetFoot foot, const Search& search, std::vector<SheetFoot>& feet) const;
  void add_feet(const Search& search, const Vec3& out, std::vector<SheetFoot>& feet) const;
  Vec3 in_profile(const SheetFoot& foot, const Vec3& centre) const;
  Vec3 from_profile(const SheetFoot& foot, const Vec3& flat) const;

  std::shared_ptr<const SmoothCurve> profile_;
  std::optional<double> width_;
  bool takes_wheels_;
  double top_curvature_ = 0;
};

}  // namespace carom
