#pragma once

#include "core/sim/steps/pairs.hpp"

// The parts of a substep that follow the flight.

namespace carom {

/// Removes what overlap lasting contacts have left, by position only, and the walls' last of all.
void part_overlaps(World& world, Pairs& pairs);

/// Stops each group of touching movers that has all but stood still for a while.
void put_to_sleep(World& world, const Pairs& pairs, double substep);

}  // namespace carom
