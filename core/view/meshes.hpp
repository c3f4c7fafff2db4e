#pragma once

#include "core/geometry/rotation.hpp"
#include "core/view/draw_list.hpp"

namespace carom {

/// A unit sphere.
Mesh sphere_mesh(int slices, int stacks);

/// The square from −½ to ½ in x and y, facing +z, cut into squares × squares.
Mesh square_mesh(int squares);

/// The model matrix with these axes and origin.
glm::mat4 placement(const Mat3& axes, const Vec3& origin);

}  // namespace carom
