#pragma once

#include "core/geometry/manifold.hpp"

namespace carom {

// What a convex part presents in a direction.

/// The face that meets whatever lies along a direction in the hull's frame.
std::uint32_t incident_face(const Solid& hull, const Vec3& direction);

/// The face of a small hull whose plane a point in its frame is furthest outside.
std::uint32_t face_below(const Solid& hull, const Vec3& point);

/// Whether a point in the hull's frame is in the prism over a face.
bool lies_over(const Solid& hull, std::uint32_t face, const Vec3& point);

/// A face's corners, about `origin`. Thinning keeps the one that is furthest along `direction`.
void place_face(const Convex& shape, std::uint32_t face, const Vec3& direction, const Vec3& origin,
                std::vector<Vec3>& placed);

/// The same for any part but a sphere or a half-space. A round cap is a polygon with a corner at
/// its furthest point, and a curved side is a line.
void place_feature(const Convex& shape, const Vec3& direction, const Vec3& origin,
                   Polygon& feature);

/// A circle about the y axis, in its own frame. The first point is the furthest along `direction`.
std::vector<Vec3> circle_toward(const Vec2& corner, const Vec3& direction);

/// Whether a facet's solid can be touched there from a direction, as it cannot across an edge that
/// lies flat or in a hollow. That may be wrong by `leeway` radians.
bool is_exposed(const Convex& facet, const Vec3& direction, double leeway);

inline Vec3 normal_of(const Convex& facet) {
  return facet.pose.axes * facet.part.hull->normals[facet.part.face];
}

/// A mesh rolls on to the vertices beside those that touch, so it keeps more points, and the
/// deepest sooner than the furthest.
inline ManifoldQuery for_thinning(ManifoldQuery query, const Solid& solid) {
  if (!solid.is_mesh() || query.is_speculative) return query;
  query.max_points *= 3;
  query.margin = 0;
  return query;
}

}  // namespace carom
