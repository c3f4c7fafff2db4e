#include "core/view/soft_surface.hpp"

#include "core/scene/soft_queries.hpp"

namespace carom {
namespace {

/// The cosine of the angle between a solid's faces past which it has an edge.
constexpr double kSoftCreaseCosine = 0.6;

/// As it is seen along the axis that is nearest a direction.
Vec2 flat_place(const Bounds& bounds, const Vec3& rest, const Vec3& direction) {
  const Vec3 share = (rest - bounds.low) / max(bounds.size(), 1e-300);
  const int axis = largest_axis(abs(direction));
  return axis == 0   ? Vec2(1 - share.z, share.y)
         : axis == 1 ? Vec2(share.x, 1 - share.z)
                     : Vec2(share);
}

}  // namespace

Mesh surface_mesh_of(const SoftBody& soft, const Vec3& origin) {
  const SoftMesh& rest = *soft.mesh;
  const bool is_cloth = rest.cells.empty();
  const std::vector<Vec3> positions = positions_of(soft);
  IndexLists corners;
  std::vector<Vec3> areas;
  std::vector<Vec3> rest_normals;
  for (const TriangleCorners& triangle : rest.triangles) {
    corners.add(triangle);
    areas.push_back(area_vector(triangle_at(triangle, positions)));
    rest_normals.push_back(normalize(area_vector(triangle_at(triangle, rest.vertices))));
  }
  if (soft.deformation)
    for (const int torn : soft.deformation->torn) areas[torn] = {};
  const IndexLists triangles_at = corners.inverted(positions.size());
  const Vec3 thinnest = axis_vector(largest_axis(-rest.bounds.size()));
  Mesh mesh;
  for (std::uint32_t i = 0; i < corners.size(); ++i)
    for (const std::uint32_t corner : corners[i]) {
      Vec3 normal;
      for (const std::uint32_t other : triangles_at[corner])
        if (is_cloth || dot(rest_normals[i], rest_normals[other]) > kSoftCreaseCosine)
          normal += areas[other];
      mesh.push_back(
          {positions[areas[i] == Vec3(0) ? corners[i][0] : corner] - origin,
           unit_or(normal, Vec3(0, 1, 0)),
           flat_place(rest.bounds, rest.vertices[corner], is_cloth ? thinnest : rest_normals[i])});
    }
  return mesh;
}

}  // namespace carom
