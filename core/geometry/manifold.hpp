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

/// What a shape presents in some direction: a face, a line or a point.
struct Polygon {
  std::vector<Vec3> corners;  ///< anticlockwise from outside
  Vec3 normal;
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
  // manifold.cpp
  void add(const Convex& a, const Convex& b, const ManifoldQuery& query, Vec3& axis);

  void find_corners_on_plane(const Convex& a, const Convex& b, double margin);
  void find_hull_points(const Convex& a, const Convex& b, const ManifoldQuery& query, Vec3& axis);
  SeparatingAxis axis_between(const Convex& a, const Convex& b, const ManifoldQuery& query,
                              const Vec3& guess);
  void clip(Polygon& incident, const Polygon& reference, const Vec3& axis, double slack,
            double growth = 0);
  void add_corners_over(const Convex& shape, const Vec3& origin, const Polygon& reference,
                        const Vec3& axis, double growth, std::vector<Vec3>& corners);
  void add_nearest_corner(const Convex& a, const Convex& b, const Vec3& axis);
  void keep_spread(const ManifoldQuery& query, double radius, double normal_weight = 0);

  // sphere_manifold.cpp
  void add_sphere(const Convex& a, const Convex& b, const ManifoldQuery& query, Vec3& axis);

  // curved_manifold.cpp
  void find_rims_on_plane(const Convex& a, const Convex& b, double margin);
  void find_feature_points(const Convex& a, const Convex& b, const ManifoldQuery& query,
                           Vec3& axis);
  void clip_features(const Vec3& axis, int reference, const ManifoldQuery& query);
  void add_line_points(const Convex& a, const Convex& b, const ContactPoint& nearest,
                       const ManifoldQuery& query, bool may_be_parallel);

  // piecewise_manifold.cpp
  void add_parts(const Placed& a, const Placed& b, const ManifoldQuery& query, const Vec3& origin);
  bool add_on_one_face(const Placed& a, const Placed& b, const ManifoldQuery& query);
  bool add_from_outside(const Placed& a, const Placed& b, const ManifoldQuery& query);
  void thin_out(const ManifoldQuery& query, double radius);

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
