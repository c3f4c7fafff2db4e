#pragma once

#include "core/geometry/polyhedron.hpp"

namespace carom {

// These take a surface of triangles whose longest side is about 1. Vertices in one place count as
// one.

/// Turns faces over until neighbours agree, each piece going the way that most of its area did.
void unify_winding(Polyhedron& surface);
/// Puts a flat lid on each hole. Returns how many there were.
std::size_t close_holes(Polyhedron& surface);
/// Turns each closed piece outward, but for one inside another, which stays a hollow if it was one.
void turn_outward(Polyhedron& surface);

}  // namespace carom
