#pragma once

#include "core/geometry/polyhedron.hpp"
#include "core/geometry/solid.hpp"
#include "core/view/draw_list.hpp"

namespace carom {

/// A unit sphere.
Mesh sphere_mesh(int slices, int stacks);

/// The square from −½ to ½ in x and y, facing +z, cut into squares × squares.
Mesh square_mesh(int squares);

/// The model matrix with these axes and origin.
glm::mat4 placement(const Mat3& axes, const Vec3& origin);

/// An open tube of unit radius from z = 0 to z = 1.
Mesh tube_mesh(int sides);

/// A helical ribbon of the same size.
Mesh coil_mesh();

struct SurfaceEdge {
  std::array<Vec3, 2> ends;
  std::array<Vec3, 2> normals;  ///< of the faces that meet there
  bool is_crease = false;       ///< shading changes sharply across it
};

std::vector<SurfaceEdge> edges_of(const Solid& solid);
/// With the normals that its finish asks for, leaving out the faces before `first_face`.
Mesh mesh_of(const Polyhedron& surface, std::uint32_t first_face = 0);

}  // namespace carom
