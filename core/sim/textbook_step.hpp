#pragma once

#include "core/scene/objects.hpp"

namespace carom {

/// One step of `h` seconds. The system has three functions:
///   accelerations(state, share)   with `share` of the step gone
///   accelerated(state, accelerations, seconds)
///   drifted(state, other, seconds)   whose positions move at the other state's velocities
template <class System, class State>
State textbook_step(System& system, StepMethod method, const State& start, double h) {
  const auto along = [&](const State& from, const State& at, const auto& accelerations,
                         double seconds) {
    return system.accelerated(system.drifted(from, at, seconds), accelerations, seconds);
  };
  const auto first = system.accelerations(start, 0);
  if (method == StepMethod::Euler) return along(start, start, first, h);
  if (method == StepMethod::SemiImplicit) {
    const State updated = system.accelerated(start, first, h);
    return system.drifted(updated, updated, h);
  }
  if (method == StepMethod::Verlet) {
    const State updated = system.accelerated(start, first, h / 2);
    const State moved = system.drifted(updated, updated, h);
    return system.accelerated(
        moved, system.accelerations(system.accelerated(moved, first, h / 2), 1), h / 2);
  }
  const State middle = along(start, start, first, h / 2);
  const auto second = system.accelerations(middle, 0.5);
  if (method == StepMethod::Midpoint) return along(start, middle, second, h);
  const State better = along(start, middle, second, h / 2);
  const auto third = system.accelerations(better, 0.5);
  const State end = along(start, better, third, h);
  const State halfway = along(along(start, start, first, h / 6), middle, second, h / 3);
  return along(along(halfway, better, third, h / 3), end, system.accelerations(end, 1), h / 6);
}

}  // namespace carom
