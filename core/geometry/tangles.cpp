#include "core/geometry/tangles.hpp"

#include "core/base/disjoint_sets.hpp"
#include "core/base/rotation.hpp"
#include "core/geometry/closest_points.hpp"

namespace carom {
namespace {

/// Roughly. Its axes are helped by its faces' normals, which still tell if it is crushed flat.
Quat rotation_of(const Hexahedron& cell, std::span<const Vec3> positions, double spacing) {
  Mat3 axes(0);
  for (unsigned corner = 0; corner < cell.size(); ++corner)
    for (int axis = 0; axis < 3; ++axis)
      axes[axis] += ((corner >> static_cast<unsigned>(axis) & 1U) != 0 ? 0.25 : -0.25) / spacing *
                    positions[cell[corner]];
  const Vec3 x = unit_or(axes[0] + cross(axes[1], axes[2]), Vec3(1, 0, 0));
  const Vec3 y = unit_or(across(axes[1] + cross(axes[2], axes[0]), x), Vec3(0, 1, 0));
  return from_matrix(Mat3(x, y, cross(x, y)));
}

bool has_edge_through(const Triangle& own, const Triangle& other) {
  const Vec3 normal = area_vector(other);
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec3& from = own[i];
    const Vec3& to = own[(i + 1) % 3];
    const double above = dot(from - other[0], normal);
    const double below = dot(other[0] - to, normal);
    if (above * below > 0 &&
        is_within_triangle(foot_in_plane(mix(from, to, above / (above + below)), other)))
      return true;
  }
  return false;
}

}  // namespace

// A rotation has two quaternions, and a whole turn takes each to the other. So the nearer
// quaternions of neighbouring cells are joined, and there is a disclination if a cell's own two
// meet.
bool has_disclination(const SoftMesh& mesh, std::span<const Vec3> positions) {
  constexpr std::uint32_t kNone = ~0U;
  std::vector<Quat> rotations;
  std::vector<std::uint32_t> last_cell_at(positions.size(), kNone);
  DisjointSets signs(2 * mesh.cells.size());
  for (std::uint32_t cell = 0; cell < mesh.cells.size(); ++cell) {
    rotations.push_back(rotation_of(mesh.cells[cell], positions, mesh.spacing));
    for (const std::uint32_t vertex : mesh.cells[cell]) {
      const std::uint32_t other = std::exchange(last_cell_at[vertex], cell);
      if (other == kNone) continue;
      const std::uint32_t flip = dot(rotations[cell], rotations[other]) < 0 ? 1 : 0;
      signs.join(2 * other + flip, 2 * cell);
      signs.join(2 * other + 1 - flip, 2 * cell + 1);
    }
    if (signs.root(2 * cell) == signs.root(2 * cell + 1)) return true;
  }
  return false;
}

// By sweep and prune.
bool crosses_itself(const SoftMesh& mesh, std::span<const Vec3> positions) {
  struct Boxed {
    TriangleCorners corners;
    Bounds box;
  };
  std::vector<Boxed> all;
  for (const TriangleCorners& corners : mesh.triangles) {
    all.push_back({corners});
    for (const std::uint32_t corner : corners) all.back().box.include(positions[corner]);
  }
  std::ranges::sort(all, {}, [](const Boxed& each) { return each.box.low.x; });
  for (auto a = all.begin(); a != all.end(); ++a)
    for (auto b = a + 1; b != all.end() && b->box.low.x <= a->box.high.x; ++b) {
      if (largest(max(a->box.low - b->box.high, b->box.low - a->box.high)) > 0 ||
          std::ranges::find_first_of(a->corners, b->corners) != a->corners.end())
        continue;
      const Triangle first = triangle_at(a->corners, positions);
      const Triangle second = triangle_at(b->corners, positions);
      if (has_edge_through(first, second) || has_edge_through(second, first)) return true;
    }
  return false;
}

}  // namespace carom
