#pragma once

#include "core/sim/steps/collision/broad_phase.hpp"

namespace carom {

/// Removes what overlap lasting contacts have left, by position only, and the walls' last of all.
void part_overlaps(World& world, Pairs& pairs);

}  // namespace carom
