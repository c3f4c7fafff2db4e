#pragma once

#include "core/geometry/soft_mesh.hpp"
#include "core/geometry/solid.hpp"

namespace carom {

/// How many cells of about some size span a solid's bounds, along each axis.
Vec3 grid_for(const Solid& solid, double cell);

/// Fills a solid with that grid's cells, and draws the outer ones onto its surface. Nothing if they
/// are too coarse to hold it in one piece, or to come near its volume.
std::optional<SoftPlan> hexahedral_plan(const Solid& solid, double cell);

}  // namespace carom
