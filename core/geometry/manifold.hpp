#pragma once

#include "core/geometry/collider.hpp"
#include "core/geometry/separating_axis.hpp"

namespace carom {

/// One point of a contact manifold: a corner or a sphere of one shape, against the other's surface.
struct ManifoldPoint {
  Vec3 arm;     ///< from a's origin
  Vec3 normal;  ///< from b toward a
  double gap = 0;
  bool is_on_a = true;  ///< whose corner or sphere it is
  double radius = 0;    ///< of that sphere
  /// How the normal turns as the sphere's centre moves: 1 / its distance from an edge or a corner.
  double curvature = 0;
  Vec3 edge;  ///< the unit vector along which it does not turn, or zero
};

struct ManifoldQuery {
  double margin = 0;            ///< points further apart are left out
  double precision = 0;         ///< depths and places that differ by less are the same
  std::size_t max_points = 12;  ///< for each pair of convex parts
  bool is_speculative =
      false;      ///< hulls within the margin get a point even if they face each other nowhere
  Vec3 velocity;  ///< of a relative to b, at a's origin
  Vec3 spin;
  double slide = 0;  ///< how far they may move past each other while the manifold is in use
};

/// Finds contact manifolds. It keeps nothing but memory between them.
class ManifoldBuilder {
 public:
  /// `axis` is a normal found earlier, or zero, and is renewed. Only `b` may be a half-space.
  /// The points last until the next call.
  std::span<const ManifoldPoint> build(const Placed& a, const Placed& b, const ManifoldQuery& query,
                                       Vec3& axis);
  std::span<const ManifoldPoint> build(const Convex& a, const Convex& b, const ManifoldQuery& query,
                                       Vec3& axis);

  /// No more than the gap that the last call found.
  double clearance() const { return clearance_; }

 private:
  struct Polygon {
    std::vector<Vec3> corners;
    Vec3 normal;
  };

  void add(const Convex& a, const Convex& b, const ManifoldQuery& query, Vec3& axis);
  void add_sphere(const Convex& a, const Convex& b, const ManifoldQuery& query, Vec3& axis);
  void find_corners_on_plane(const Convex& a, const Convex& b, double margin);
  void find_hull_points(const Convex& a, const Convex& b, const ManifoldQuery& query, Vec3& axis);
  SeparatingAxis axis_between(const Convex& a, const Convex& b, const ManifoldQuery& query,
                              const Vec3& guess);
  void clip(Polygon& incident, const Polygon& reference, const Vec3& axis, double slack,
            double growth = 0);
  void add_corners_over(const Convex& shape, const Vec3& origin, const Polygon& reference,
                        const Vec3& axis, double growth, std::vector<Vec3>& corners);
  void add_nearest_corner(const Convex& a, const Convex& b, const Vec3& axis);
  void keep_spread(const ManifoldQuery& query, double radius);

  SeparatingAxisTest test_;
  std::array<Polygon, 2> faces_;
  std::vector<Vec3> clipped_;
  std::vector<Vec3> unclipped_;
  std::vector<ManifoldPoint> candidates_;
  std::vector<double> scores_;
  std::vector<ManifoldPoint> points_;
  double clearance_ = 0;
};

}  // namespace carom
