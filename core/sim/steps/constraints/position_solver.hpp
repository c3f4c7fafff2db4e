#pragma once

#include "core/sim/steps/collision/broad_phase.hpp"

namespace carom {

/// Removes what overlap resting contacts have left, by position only, and the walls' last of all.
void solve_positions(World& world, BroadPhase& pairs);

}  // namespace carom
