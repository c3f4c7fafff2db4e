#pragma once

#include "core/sim/steps/step_state.hpp"

namespace carom {

/// Moves each body that has sunk into a wall or an infinite plane back out, the walls last.
void keep_within_walls(StepState& state);

/// Of the resting contacts on the box's walls, sleepers' included.
WallSums force_on_walls(const StepState& state);

}  // namespace carom
