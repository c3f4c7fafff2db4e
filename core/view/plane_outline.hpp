#pragma once

#include "core/scene/solids.hpp"
#include "core/view/camera.hpp"

namespace carom {

/// The corners of a plane as it is drawn, in the box's frame: an infinite one to the walls of the
/// box, or to well past `extent`. Empty if it misses the box.
std::vector<Vec3> outline_of(const Plane& plane, const Scene& scene, const Sphere& extent);

/// Whether a view without perspective shows it as a line.
bool is_edge_on(const Plane& plane, const Scene& scene, const Lens& lens);

}  // namespace carom
