#pragma once

#include "core/sim/contact/step_state.hpp"

namespace carom {

/// How far an object is beyond a wall or an infinite plane, or 0 if that is only by rounding.
double depth_beyond(const Placed& object, const BodyState& plane);

/// Moves each of some bodies that has sunk into a wall or an infinite plane back out, the walls
/// last. Methods with fixed steps need it.
void keep_within_walls(StepState& state, std::span<const BodyIndex> members);

}  // namespace carom
