#pragma once

#include "core/sim/steps/collision/broad_phase.hpp"

namespace carom {

/// Stops each group of touching bodies that has all but stood still for a while.
void put_to_sleep(World& world, const BroadPhase& pairs, double substep);

}  // namespace carom
