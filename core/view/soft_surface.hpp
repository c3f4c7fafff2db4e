#pragma once

#include "core/scene/soft.hpp"
#include "core/view/draw_list.hpp"

namespace carom {

/// Three corners for each of its mesh's triangles, measured from `origin`. A torn one has shrunk to
/// a point. It is smooth but for the edges that a solid has at rest, and u and v span it once.
Mesh surface_mesh_of(const SoftBody& soft, const Vec3& origin);

}  // namespace carom
