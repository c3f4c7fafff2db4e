#pragma once

#include "core/sim/steps/pairs.hpp"

namespace carom {

/// When a pair, touching or not, next closes faster than `least_closing`, between two times of the
/// substep that neither mover's clock has passed. kNever if it does not.
double time_of_impact(const World& world, Pair& pair, double from, double until,
                      double least_closing);

}  // namespace carom
