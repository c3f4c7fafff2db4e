#include "core/geometry/features.hpp"

#include <algorithm>
#include <utility>

#include "core/base/math.hpp"
#include "core/geometry/tolerances.hpp"

namespace carom {
namespace {

constexpr std::size_t kMaxCorners = 64;  // of a face; a finer one is thinned

/// The edge of a profile's outside that faces a direction most nearly, by its first corner.
std::size_t facing_edge(const Profile& profile, const Vec2& direction) {
  std::pair<double, std::size_t> best{-kInfinity, 0};
  for (std::size_t i = 0; i < profile.corners.size(); ++i)
    if (const Vec2 edge = profile.corners[(i + 1) % profile.corners.size()] - profile.corners[i];
        edge.y >= 0 && edge != Vec2(0))
      best = std::max(best, {dot(normalize(Vec2(edge.y, -edge.x)), direction), i});
  return best.second;
}

void place_revolved(const Profile& profile, const Vec3& direction, Polygon& feature) {
  const Vec3 out = radial(direction);
  const std::size_t first = facing_edge(profile, {dot(direction, out), direction.y});
  const Vec2& from = profile.corners[first];
  const Vec2& to = profile.corners[(first + 1) % profile.corners.size()];
  const bool is_cap = from.y == to.y && from != to;
  feature.normal = is_cap ? Vec3(0, glm::sign(from.x - to.x), 0) : Vec3(0);
  feature.corners = is_cap ? circle_toward(from.x > to.x ? from : to, direction)
                           : std::vector{revolved(from, out), revolved(to, out)};
  if (feature.normal.y < 0) std::ranges::reverse(feature.corners);
  for (Vec3& corner : feature.corners) corner += profile.rounding * direction;
}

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

}  // namespace

std::uint32_t incident_face(const Solid& hull, const Vec3& direction) {
  const std::uint32_t vertex = hull.support(direction);
  if (!hull.is_small_hull()) return touching_face(hull, vertex, direction);
  return *std::ranges::max_element(hull.faces_at[vertex], {}, [&](std::uint32_t face) {
    return dot(hull.normals[face], direction);
  });
}

std::uint32_t face_below(const Solid& hull, const Vec3& point) {
  std::pair<double, std::uint32_t> best{-kInfinity, 0};
  for (std::uint32_t face = 0; face < hull.offsets.size(); ++face)
    best = std::max(best, {dot(point, hull.normals[face]) - hull.offsets[face], face});
  return best.second;
}

bool lies_over(const Solid& hull, std::uint32_t face, const Vec3& point) {
  const std::vector<Vec3>& vertices = hull.surface.vertices;
  std::uint32_t from = hull.surface.faces[face].back();
  return std::ranges::all_of(hull.surface.faces[face], [&](std::uint32_t to) {
    const Vec3& start = vertices[std::exchange(from, to)];
    return dot(cross(hull.normals[face], vertices[to] - start), point - start) >= 0;
  });
}

void place_face(const Convex& shape, std::uint32_t face, const Vec3& direction, const Vec3& origin,
                std::vector<Vec3>& placed) {
  const Solid& hull = *shape.part.hull;
  const std::span<const std::uint32_t> corners = hull.surface.faces[face];
  const std::size_t count = std::min(corners.size(), kMaxCorners);
  const bool is_thinned = count < corners.size();
  const std::size_t first =
      is_thinned ? std::ranges::find(corners, shape.support(direction)) - corners.begin() : 0;
  placed.clear();
  for (std::size_t i = 0; i < count; ++i)
    placed.push_back(
        shape.pose.position - origin +
        shape.pose.axes *
            hull.surface.vertices
                [corners[is_thinned ? (first + i * corners.size() / count) % corners.size() : i]]);
}

std::vector<Vec3> circle_toward(const Vec2& corner, const Vec3& direction) {
  const Mat3 step = matrix_from_angles({0, 360.0 / kRimPoints, 0});
  // One that lies flat keeps the same corners, whatever rounding does to the direction.
  std::vector<Vec3> points{
      revolved(corner, squared(direction.x) + squared(direction.z) > squared(kFeatureAngle)
                           ? radial(direction)
                           : Vec3(1, 0, 0))};
  while (points.size() < kRimPoints) points.push_back(step * points.back());
  return points;
}

void place_feature(const Convex& shape, const Vec3& direction, const Vec3& origin,
                   Polygon& feature) {
  const Solid& solid = *shape.part.hull;
  const Vec3 local = direction * shape.pose.axes;
  if (shape.is(Part::Kind::Revolved)) {
    place_revolved(solid.profile, local, feature);
    for (Vec3& corner : feature.corners)
      corner = shape.pose.position - origin + shape.pose.axes * corner;
    feature.normal = shape.pose.axes * feature.normal;
    return;
  }
  const std::uint32_t face =
      shape.is(Part::Kind::Facet) ? shape.part.face : incident_face(solid, local);
  place_face(shape, face, direction, origin, feature.corners);
  feature.normal = shape.pose.axes * solid.normals[face];
}

// It is exposed if no neighbour rises above the facet's top corner, or above its top edge.
bool is_exposed(const Convex& facet, const Vec3& direction, double leeway) {
  const Solid& solid = *facet.part.hull;
  const std::vector<Vec3>& vertices = solid.surface.vertices;
  const Vec3 local = direction * facet.pose.axes;
  if (squared(local - solid.normals[facet.part.face]) <= squared(leeway)) return true;
  const std::span<const std::uint32_t> corners = solid.surface.faces[facet.part.face];
  const std::uint32_t top = *std::ranges::max_element(
      corners, {}, [&](std::uint32_t i) { return dot(vertices[i], local); });
  const auto slope_to = [&](std::uint32_t i) {
    return dot(unit_or(vertices[i] - vertices[top], Vec3(0)), local);
  };
  const auto level = std::ranges::find_if(corners, [&](std::uint32_t i) {
    return i != top && slope_to(i) >= -std::min(leeway, kFeatureAngle);
  });
  return std::ranges::none_of(solid.faces_at[top], [&](std::uint32_t face) {
    const std::span<const std::uint32_t> others = solid.surface.faces[face];
    return (level == corners.end() || std::ranges::count(others, *level) > 0) &&
           std::ranges::any_of(others, [&](std::uint32_t i) { return slope_to(i) > leeway; });
  });
}

}  // namespace carom
