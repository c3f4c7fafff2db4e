// Where a sphere meets anything: one point, with how the other's surface curves there.

#include "core/geometry/features.hpp"
#include "core/geometry/tolerances.hpp"

namespace carom {
namespace {

/// Notes whether a sphere meets a hull on a face, an edge or a corner.
void describe_feature(const Convex& shape, const Vec3& outward, ManifoldPoint& point) {
  const Solid& hull = *shape.part.hull;
  const Vec3 local = outward * shape.pose.axes;
  const std::uint32_t vertex = hull.support(local);
  Vec3 edge;
  for (const std::uint32_t face : hull.faces_at[vertex]) {
    if (squared(hull.normals[face] - local) < squared(kFeatureAngle)) return;
    const Vec3 along =
        normalize(hull.surface.vertices[next_corner(hull.surface.faces[face], vertex)] -
                  hull.surface.vertices[vertex]);
    if (std::abs(dot(along, local)) < kFeatureAngle) edge = shape.pose.axes * along;
  }
  point.edge = edge;
  point.curvature = 1 / (point.radius + std::max(point.gap, 0.0));
}

void describe_facet(const Convex& facet, const Vec3& outward, ManifoldPoint& point) {
  if (squared(normal_of(facet) - outward) < squared(kFeatureAngle)) return;
  const Polyhedron& surface = facet.part.hull->surface;
  for (const std::uint32_t corner : surface.faces[facet.part.face]) {
    const Vec3 along =
        facet.pose.axes *
        unit_or(surface.vertices[next_corner(surface.faces[facet.part.face], corner)] -
                    surface.vertices[corner],
                Vec3(0));
    if (std::abs(dot(along, outward)) < kFeatureAngle) point.edge = along;
  }
  point.curvature = 1 / (point.radius + std::max(point.gap, 0.0));
}

/// An edge that is not exposed is never touched, but the facet's plane may be next, in a hollow.
bool meets_facet(const Convex& facet, const Vec3& centre, double precision, ManifoldPoint& point) {
  const Vec3 normal = normal_of(facet);
  if (dot(point.normal, normal) < -kFeatureAngle) return false;
  if (is_exposed(facet, point.normal, kFeatureAngle)) {
    describe_facet(facet, point.normal, point);
    return true;
  }
  point = {-point.radius * normal, normal,
           dot(centre - facet.pose.position - facet.support_arm(normal), normal) - point.radius,
           true, point.radius};
  return point.gap > precision;
}

/// Where a sphere meets the cross-section of a solid of revolution that lies along `out`, in the
/// solid's frame. The arm is from the sphere's centre, and the normal toward it.
ManifoldPoint on_profile(const Convex& solid, const Vec3& centre, double radius, const Vec3& out) {
  const Profile& profile = solid.part.hull->profile;
  const Vec2 flat(dot(centre, out), centre.y);
  const Profile::Nearest nearest = profile.nearest_to(flat);
  const Vec3 normal = solid.pose.axes * revolved(nearest.normal, out);
  return {.arm = -radius * normal,
          .normal = normal,
          .gap = nearest.distance - profile.rounding - radius,
          .radius = radius,
          .curvature = nearest.is_corner && nearest.distance > 0 ? 1 / nearest.distance : 0,
          .edge = solid.pose.axes * Vec3(out.z, 0, -out.x),
          .edge_curvature = flat.x > kOnAxis * solid.size() ? nearest.normal.x / flat.x : 0};
}

/// A sphere that sits in a hollow touches all round it, so the point across from the nearest is
/// kept too.
void add_on_profile(const Convex& solid, const Vec3& centre, double radius, double margin,
                    std::vector<ManifoldPoint>& points) {
  const Vec3 local = solid.pose.to_local(centre);
  const Vec3 out = radial(local);
  points.push_back(on_profile(solid, local, radius, out));
  if (solid.is_hollow() && points.back().gap <= margin)
    if (const ManifoldPoint opposite = on_profile(solid, local, radius, -out);
        opposite.gap <= margin)
      points.push_back(opposite);
}

}  // namespace

void ManifoldBuilder::add_sphere(const Convex& a, const Convex& b, const ManifoldQuery& query,
                                 Vec3& axis) {
  const ContactPoint nearest = separation(a, b, axis);
  axis = nearest.normal;
  clearance_ = nearest.gap;
  if (nearest.gap > query.margin) return;
  const bool is_on_a = a.is(Part::Kind::Sphere);
  const Convex& sphere = is_on_a ? a : b;
  const Convex& other = is_on_a ? b : a;
  const Vec3 outward = is_on_a ? axis : -axis;
  const double radius = sphere.part.sphere.radius;
  const Vec3 centre = sphere.pose.position + sphere.arm_to(0);
  const std::size_t first = points_.size();
  ManifoldPoint point{-radius * outward, outward, nearest.gap, true, radius};
  if (other.is(Part::Kind::Sphere))
    point.curvature = 1 / (radius + other.part.sphere.radius + std::max(nearest.gap, 0.0));
  if (other.is(Part::Kind::Hull)) describe_feature(other, outward, point);
  if (other.is(Part::Kind::Facet) && !meets_facet(other, centre, query.precision, point)) return;
  if (other.is(Part::Kind::Revolved))
    add_on_profile(other, centre, radius, query.margin, points_);
  else
    points_.push_back(point);
  for (ManifoldPoint& each : std::span(points_).subspan(first))
    std::tie(each.arm, each.normal, each.is_on_a) =
        std::tuple(sphere.pose.position - a.pose.position + sphere.arm_to(0) + each.arm,
                   is_on_a ? each.normal : -each.normal, is_on_a);
}

}  // namespace carom
