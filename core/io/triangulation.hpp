#pragma once

#include "core/geometry/polyhedron.hpp"

namespace carom {

/// Adds a polygon of the surface's vertices to it as triangles, wound as the polygon is. It may be
/// concave; where it crosses itself it gets new vertices.
void add_triangulated(std::span<const std::uint32_t> polygon, Polyhedron& surface);

}  // namespace carom
