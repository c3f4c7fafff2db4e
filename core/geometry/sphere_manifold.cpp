// Where a sphere meets anything.

#include "core/geometry/features.hpp"
#include "core/geometry/tolerances.hpp"

namespace carom {
namespace {

/// An edge that is not exposed is never touched, but the facet's plane may be next, in a hollow.
bool meets_facet(const Convex& facet, const Sphere& sphere, double precision,
                 ManifoldPoint& point) {
  const Vec3 normal = normal_of(facet);
  if (dot(point.normal, normal) < -kFeatureAngle) return false;
  if (is_exposed(facet, point.normal, kFeatureAngle)) return true;
  point = {
      -sphere.radius * normal, normal,
      dot(sphere.centre - facet.pose.position - facet.support_arm(normal), normal) - sphere.radius};
  return point.gap > precision;
}

/// Where a sphere meets the cross-section of a solid of revolution that lies along `out`, in the
/// solid's frame. The arm is from the sphere's centre, and the normal toward it.
ManifoldPoint on_profile(const Convex& solid, const Vec3& centre, double radius, const Vec3& out) {
  const Profile& profile = solid.part.hull->profile;
  const Profile::Nearest nearest = profile.nearest_to({dot(centre, out), centre.y});
  const Vec3 normal = solid.pose.axes * revolved(nearest.normal, out);
  return {-radius * normal, normal, nearest.distance - profile.rounding - radius};
}

/// A sphere that sits in a hollow touches all round it, so three more points are kept.
void add_on_profile(const Convex& solid, const Vec3& centre, double radius, double margin,
                    std::vector<ManifoldPoint>& points) {
  const Vec3 local = solid.pose.to_local(centre);
  const Vec3 out = radial(local);
  points.push_back(on_profile(solid, local, radius, out));
  if (!solid.is_hollow() || dot(local, out) > std::max(margin, kOnAxis * solid.size())) return;
  for (const Vec3& other : {-out, Vec3(out.z, 0, -out.x), Vec3(-out.z, 0, out.x)})
    if (const ManifoldPoint point = on_profile(solid, local, radius, other); point.gap <= margin)
      points.push_back(point);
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
  ManifoldPoint point{-radius * outward, outward, nearest.gap};
  if (other.is(Part::Kind::Facet) && !meets_facet(other, {centre, radius}, query.precision, point))
    return;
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
