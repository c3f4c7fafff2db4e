#pragma once

#include "core/sim/contact/step_state.hpp"

namespace carom {

/// Moves each of some bodies that has sunk into a wall or an infinite plane back out, the walls
/// last. Methods with fixed steps need it.
void keep_within_walls(StepState& state, std::span<const BodyIndex> members);

}  // namespace carom
