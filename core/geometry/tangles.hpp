#pragma once

// Signs that a soft solid has passed through itself.

#include "core/geometry/soft_mesh.hpp"

namespace carom {

/// Whether a solid's cells make a whole turn along some loop through it. No deformation of real
/// matter does that, so the solid has passed through itself, as in a bar that is turned like a
/// sock.
bool has_disclination(const SoftMesh& mesh, std::span<const Vec3> positions);

/// Whether an edge of its surface goes through a triangle that has no corner in common with it.
bool crosses_itself(const SoftMesh& mesh, std::span<const Vec3> positions);

}  // namespace carom
