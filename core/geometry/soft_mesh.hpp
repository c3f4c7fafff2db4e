#pragma once

#include <string>

#include "core/geometry/polyhedron.hpp"

namespace carom {

using TriangleCorners = std::array<std::uint32_t, 3>;
/// Bits 0, 1 and 2 of a corner's place say whether it is on the high side in x, y and z.
using Hexahedron = std::array<std::uint32_t, 8>;

inline Triangle triangle_at(const TriangleCorners& corners, std::span<const Vec3> vertices) {
  return {vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]};
}

/// Its length is twice the triangle's area.
inline Vec3 area_vector(const Triangle& triangle) {
  return cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
}

/// The least of its three altitudes.
double least_height(const Triangle& triangle);
Sphere sphere_around(const Triangle& triangle);
/// Its corners are anticlockwise from outside.
std::array<std::uint32_t, 4> face_of(const Hexahedron& cell, int axis, bool is_high);
/// Exact for faces that are not flat, too.
double volume_of(const Hexahedron& cell, std::span<const Vec3> vertices);

/// What a mesh is made from: a sheet of triangles, or cells and the triangles round them.
struct SoftPlan {
  std::vector<Vec3> vertices;
  std::vector<TriangleCorners> triangles;
  std::vector<Hexahedron> cells;
};

/// A level rectangle that faces +y. Its diagonals run toward its corners, which keeps it symmetric.
SoftPlan rectangle_plan(const Vec2& size, const std::array<int, 2>& cells);
/// From a surface of triangles. Those with no area are left out.
SoftPlan sheet_plan(const Polyhedron& surface);

struct MeshEdge {
  std::array<std::uint32_t, 2> ends{};   ///< in the order that its first side has them
  std::array<std::uint32_t, 2> sides{};  ///< triangles; at a border, both are the same
};

inline constexpr std::size_t kTrianglesPerPatch = 8;

/// A few neighbouring triangles each, for finding contacts. Any range of them that halving again
/// and again gives is compact, so those ranges are the nodes of a tree.
struct SurfacePatches {
  IndexLists triangles;
  IndexLists vertices;
  IndexLists own_vertices;  ///< each vertex and each edge belongs to one patch
  IndexLists own_edges;
  IndexLists neighbours;  ///< in order: those within two edges of it, and itself
};

/// A cloth or a soft solid at rest, centred on its centre of mass. It never changes.
struct SoftMesh : SoftPlan {
  /// `made_from` differs whenever the plan does.
  SoftMesh(SoftPlan plan, std::string made_from);

  std::string name;
  std::vector<double> shares;  ///< the area or the volume that each vertex stands for
  double measure = 0;          ///< their sum
  Bounds bounds;
  std::vector<MeshEdge> edges;
  std::vector<std::array<std::uint32_t, 3>> edges_of;  ///< each triangle, opposite each corner
  IndexLists triangles_at;                             ///< each vertex, of a solid
  double spacing = 0;                                  ///< the mean of the triangles' least heights
  double finest = kInfinity;                           ///< and the least of them
  SurfacePatches patches;
};

}  // namespace carom
