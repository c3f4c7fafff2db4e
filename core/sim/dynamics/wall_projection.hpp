#pragma once

#include "core/sim/dynamics/island_system.hpp"

namespace carom {

/// Moves a system's members out of the walls and infinite planes, and makes their joints whole. One
/// that is jammed against a wall is left as it is.
void project_within_walls(const StepState& state, IslandSystem& system);

}  // namespace carom
