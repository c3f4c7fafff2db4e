#pragma once

#include "core/scene/scene.hpp"

namespace carom {

/// The pairs of soft bodies' triangles that cross.
int count_crossings(const Scene& scene);
/// The least gap to anything rigid, among 15 points of each triangle.
double least_gap_to_rigid(const Scene& scene);

}  // namespace carom
