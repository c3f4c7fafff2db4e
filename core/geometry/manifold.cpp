// Contact manifolds by clipping: the incident face of one hull is cut to the sides of the other's
// reference face (Sutherland and Hodgman, 1974), and the corners near enough are kept.

#include "core/geometry/convex.hpp"
#include "core/geometry/tolerances.hpp"

namespace carom {
namespace {

constexpr std::size_t kMaxCorners = 32;  // of a face; a finer one is thinned
constexpr std::size_t kMaxPoints = 8;

struct Polygon {
  std::vector<Vec3> corners;
  Vec3 normal;
};

/// Of the faces at a vertex, one that has the edge sloping least away from the plane across
/// `direction`, and of those the one that faces it most. So a touching edge is always in it.
std::uint32_t touching_face(const Solid& hull, std::uint32_t vertex, const Vec3& direction) {
  const Polyhedron& surface = hull.surface;
  std::pair<double, std::uint32_t> flattest{-kInfinity, 0};
  for (const std::uint32_t face : hull.faces_at[vertex]) {
    const std::uint32_t other = next_corner(surface.faces[face], vertex);
    flattest = std::max(
        flattest,
        {dot(normalize(surface.vertices[other] - surface.vertices[vertex]), direction), other});
  }
  std::pair<double, std::uint32_t> best{-kInfinity, 0};
  for (const std::uint32_t face : hull.faces_at[vertex])
    if (std::ranges::count(surface.faces[face], flattest.second) > 0)
      best = std::max(best, {dot(hull.normals[face], direction), face});
  return best.second;
}

Polygon facing(const Convex& shape, const Vec3& direction) {
  const Solid& hull = *shape.part.hull;
  const Vec3 local = direction * shape.pose.axes;
  const std::uint32_t vertex = hull.support(local);
  const std::uint32_t face = touching_face(hull, vertex, local);
  const std::span<const std::uint32_t> corners = hull.surface.faces[face];
  const std::size_t first = std::ranges::find(corners, vertex) - corners.begin();
  const std::size_t count = std::min(corners.size(), kMaxCorners);
  Polygon polygon{std::vector<Vec3>(count), shape.pose.axes * hull.normals[face]};
  for (std::size_t i = 0; i < count; ++i)
    polygon.corners[i] = shape.pose.to_world(
        hull.surface.vertices[corners[(first + i * corners.size() / count) % corners.size()]]);
  return polygon;
}

/// Sutherland and Hodgman's clipping, to the prism that `window` sweeps along `axis`.
std::vector<Vec3> clipped(std::vector<Vec3> corners, const Polygon& window, const Vec3& axis) {
  std::vector<Vec3> kept;
  for (std::size_t e = 0; e < window.corners.size(); ++e) {
    const Vec3& from = window.corners[e];
    const Vec3 edge = window.corners[(e + 1) % window.corners.size()] - from;
    const auto inside = [&](const Vec3& point) {
      return dot(point - from, cross(axis, edge)) + kClipTolerance * squared(edge);
    };
    kept.clear();
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Vec3& p = corners[i];
      const Vec3& q = corners[(i + 1) % corners.size()];
      if (inside(p) >= 0) kept.push_back(p);
      if ((inside(p) >= 0) != (inside(q) >= 0))
        kept.push_back(mix(p, q, inside(p) / (inside(p) - inside(q))));
    }
    corners.swap(kept);
  }
  return corners;
}

std::vector<ContactPoint> overlap_of_faces(const Convex& a, const Convex& b, const Vec3& normal) {
  Polygon incident = facing(a, -normal);
  Polygon reference =
      b.is(Part::Kind::HalfSpace) ? Polygon{{b.pose.position}, normal} : facing(b, normal);
  Vec3 axis = normal;
  if (b.is(Part::Kind::Hull) &&
      -dot(incident.normal, normal) > dot(reference.normal, normal) + kReferenceFaceBias) {
    std::swap(incident, reference);
    axis = -normal;
  }
  const double slant = dot(reference.normal, axis);
  std::vector<ContactPoint> points;
  if (slant < kMinFaceAlignment) return points;
  for (const Vec3& corner :
       b.is(Part::Kind::Hull) ? clipped(incident.corners, reference, axis) : incident.corners)
    points.push_back(
        {corner, normal, dot(corner - reference.corners[0], reference.normal) / slant});
  return points;
}

/// Keeps the deepest point, then again and again the one furthest from those kept.
void add_spread(std::vector<ContactPoint> points, double least_spacing,
                std::vector<ContactPoint>& manifold) {
  std::vector<double> spacing(points.size(), kInfinity);
  std::size_t next = std::ranges::min_element(points, {}, &ContactPoint::gap) - points.begin();
  for (std::size_t kept = 0; kept < kMaxPoints && spacing[next] > least_spacing; ++kept) {
    manifold.push_back(points[next]);
    for (std::size_t i = 0; i < points.size(); ++i)
      spacing[i] = std::min(spacing[i], distance(points[i].position, manifold.back().position));
    next = std::ranges::max_element(spacing) - spacing.begin();
  }
}

}  // namespace

void add_manifold(const Convex& a, const Convex& b, const ContactPoint& nearest, double band,
                  std::vector<ContactPoint>& manifold) {
  if (nearest.gap > band) return;
  if (a.is(Part::Kind::Sphere) || b.is(Part::Kind::Sphere)) return manifold.push_back(nearest);
  const double size = a.part.hull->radius;
  std::vector<ContactPoint> points = overlap_of_faces(a, b, nearest.normal);
  std::erase_if(points, [&](const ContactPoint& point) { return point.gap > band; });
  const auto is_as_deep = [&](const ContactPoint& point) {
    return point.gap <= nearest.gap + kPointMergeTolerance * size;
  };
  if (std::ranges::none_of(points, is_as_deep)) points.push_back(nearest);
  add_spread(std::move(points), kPointMergeTolerance * size, manifold);
}

}  // namespace carom
