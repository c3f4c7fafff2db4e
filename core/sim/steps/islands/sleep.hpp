#pragma once

#include "core/sim/steps/step_state.hpp"

namespace carom {

/// Stops each island that has stood still for a while, and hands a small, calm crowd back to the
/// converged solver.
void put_to_sleep(StepState& state, double seconds);

}  // namespace carom
