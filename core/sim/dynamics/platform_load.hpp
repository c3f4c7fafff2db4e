#pragma once

#include "core/sim/contact/step_state.hpp"

namespace carom {

/// Whether a ball could reach the platform within two of the solver's steps.
bool is_near_platform(const StepState& state, BodyIndex index);

/// Adds the platform's push and friction, for a step of some seconds, to a ball's other loads.
/// Returns the longest step in which the ball goes only a little way through the platform.
double add_platform_load(const World& world, BodyIndex index, BodyState& ball, double seconds);

}  // namespace carom
