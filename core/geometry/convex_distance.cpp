#include "core/geometry/convex_distance.hpp"

#include "core/geometry/closest_points.hpp"
#include "core/geometry/features.hpp"

namespace carom {
namespace {

/// In the solid's frame.
Clearance clearance_of_face(const Vec3& point, const Solid& solid, std::uint32_t face) {
  const std::span<const std::uint32_t> corners = solid.surface.faces[face];
  const std::vector<Vec3>& vertices = solid.surface.vertices;
  const Vec3& normal = solid.normals[face];
  Vec3 nearest(kInfinity);
  bool is_over = true;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec3& from = vertices[corners[i]];
    const Vec3& to = vertices[corners[(i + 1) % corners.size()]];
    if (dot(cross(to - from, point - from), normal) >= 0) continue;
    is_over = false;
    if (const Vec3 away = point - mix(from, to, closest_on_segment(point, from, to));
        squared(away) < squared(nearest))
      nearest = away;
  }
  if (!is_over) return {length(nearest), unit_or(nearest, normal)};
  const double height = dot(point - vertices[corners[0]], normal);
  return {std::abs(height), height < 0 ? -normal : normal};
}

Clearance clearance_of_small_hull(const Vec3& point, const Solid& hull, double reach) {
  if (hull.normals.size() == 2) return clearance_of_face(point, hull, 0);  // flat, with no inside
  const auto height_over = [&](std::uint32_t face) {
    return dot(point, hull.normals[face]) - hull.offsets[face];
  };
  const std::uint32_t top = face_below(hull, point);
  const double height = height_over(top);
  if (height <= 0 || height >= reach || lies_over(hull, top, point))
    return {height, hull.normals[top]};
  Clearance best;
  for (std::uint32_t face = 0; face < hull.normals.size(); ++face)
    if (height_over(face) > 0)
      if (const Clearance found = clearance_of_face(point, hull, face); found.gap < best.gap)
        best = found;
  return best;
}

}  // namespace

Clearance clearance_of(const Vec3& point, const Convex& part, double reach) {
  if (part.is(Part::Kind::HalfSpace))
    return {dot(point - part.pose.position, part.pose.axes[2]), part.pose.axes[2]};
  if (part.is(Part::Kind::Sphere))
    return clearance_of(point - part.pose.to_world(part.part.sphere.centre),
                        part.part.sphere.radius);
  const Solid& solid = *part.part.hull;
  if (part.is(Part::Kind::Facet) || (part.is(Part::Kind::Hull) && solid.is_small_hull())) {
    const Vec3 local = part.pose.to_local(point);
    const Clearance found = part.is(Part::Kind::Facet)
                                ? clearance_of_face(local, solid, part.part.face)
                                : clearance_of_small_hull(local, solid, reach);
    return {found.gap, part.pose.axes * found.normal};
  }
  // The radius gives the search a length to set its tolerances by.
  const double radius = solid.radius;
  const ContactPoint found = separation({{Part::Kind::Sphere, 0, {{}, radius}}, {point}}, part, {});
  return {found.gap + radius, found.normal};
}

// Kelley's cutting planes: the tangents on each side of the least gap meet below it, and the next
// tangent is taken there.
std::optional<SegmentClearance> clearance_between(const std::array<Vec3, 2>& ends,
                                                  const std::array<Clearance, 2>& at_ends,
                                                  const Convex& part, double reach,
                                                  double tolerance) {
  constexpr int kMostCuts = 10;
  const Vec3 span = ends[1] - ends[0];
  std::array<SegmentClearance, 2> sides{{{at_ends[0], 0}, {at_ends[1], 1}}};
  for (int cut = 0;; ++cut) {
    const auto& [left, right] = sides;
    const double fall = -dot(left.normal, span);
    const double rise = dot(right.normal, span);
    if (!(fall > 0 && rise > 0)) return std::nullopt;
    const double share =
        std::clamp((left.gap + fall * left.share - right.gap + rise * right.share) / (fall + rise),
                   left.share, right.share);
    const double bound = left.gap - fall * (share - left.share);
    if (bound >= reach) return std::nullopt;
    const Clearance found = clearance_of(ends[0] + share * span, part, kInfinity);
    const double slope = dot(found.normal, span);
    if (found.gap - bound > tolerance && std::abs(slope) > tolerance && cut < kMostCuts) {
      sides[slope < 0 ? 0 : 1] = {found, share};
      continue;
    }
    const Vec3 normal = std::abs(slope) > tolerance ? rise * left.normal + fall * right.normal
                                                    : across(found.normal, normalize(span));
    return SegmentClearance{{found.gap, unit_or(normal, found.normal)}, share};
  }
}

}  // namespace carom
