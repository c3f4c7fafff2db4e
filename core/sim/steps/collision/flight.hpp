#pragma once

#include "core/sim/impact_log.hpp"
#include "core/sim/steps/collision/broad_phase.hpp"
#include "core/sim/watchdog.hpp"

namespace carom {

/// What flights leave behind for later ones.
struct FlightLog {
  Watchdog watchdog;
  ImpactLog impacts;
  std::size_t events = 0;  ///< in the last flight
};

/// Takes every body to the end of the substep. Each follows its parabola on its own clock; impacts
/// come from a queue in time order, and only the two bodies hit are advanced and predicted again.
/// `start` is the solver's time when the substep begins. Throws RunError.
void fly(World& world, BroadPhase& pairs, const Substep& substep, double start, FlightLog& log);

}  // namespace carom
