#pragma once

#include "core/check/slips.hpp"
#include "core/check/states.hpp"
#include "core/sim/textbook_step.hpp"

namespace carom {

/// As `textbook_step`, with a slip in the method itself.
template <class System>
States botched_step(System& system, Slips::Step slip, StepMethod method, const States& start,
                    double h) {
  using Step = Slips::Step;
  const auto along = [&](const States& from, const States& at, const auto& accelerations,
                         double seconds) {
    return system.accelerated(system.drifted(from, at, seconds), accelerations, seconds);
  };
  if (slip == Step::Right) return textbook_step(system, method, start, h);
  if (slip == Step::OneAtATime) {
    States states = start;
    for (std::size_t i = 0; i < states.size(); ++i) {
      system.move_only(i);
      states[i] = textbook_step(system, method, states, h)[i];
    }
    return states;
  }
  if (slip == Step::PositionFirst) {
    const States moved = system.drifted(start, start, h);
    return system.accelerated(moved, system.accelerations(moved, 1), h);
  }
  if (slip == Step::DriftKickDrift) {
    const States halfway = system.drifted(start, start, h / 2);
    const States updated = system.accelerated(halfway, system.accelerations(halfway, 0.5), h);
    return system.drifted(updated, updated, h / 2);
  }
  const auto first = system.accelerations(start, 0);
  if (slip == Step::OldAcceleration)
    return along(start, system.accelerated(start, first, h / 2), first, h);
  if (slip == Step::WholeSquare) {
    const States updated = system.accelerated(start, first, h);
    const States moved = system.drifted(updated, updated, h);
    return system.accelerated(system.accelerated(moved, first, -h / 2),
                              system.accelerations(moved, 1), h / 2);
  }
  const double stage =
      slip == Step::Heun || slip == Step::WithoutHalf || slip == Step::WholeStages ? 1 : 0.5;
  const States middle = along(start, start, first, stage * h);
  const auto second = system.accelerations(middle, stage);
  if (slip == Step::Heun || slip == Step::WithoutHalf)
    return along(along(start, start, first, h / 2), slip == Step::Heun ? middle : start, second,
                 h / 2);
  const States better =
      slip == Step::ThirdFromFirst ? middle : along(start, middle, second, stage * h);
  const auto third = system.accelerations(better, stage);
  const States end = along(start, better, third, slip == Step::LastAtHalf ? h / 2 : h);
  const double outer = slip == Step::EqualWeights ? h / 4 : h / 6;
  const States halfway = along(along(start, start, first, outer), middle, second, h / 2 - outer);
  return along(along(halfway, better, third, h / 2 - outer), end, system.accelerations(end, 1),
               outer);
}

}  // namespace carom
