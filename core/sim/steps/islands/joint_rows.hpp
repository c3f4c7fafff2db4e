#pragma once

#include "core/sim/steps/constraints/problem.hpp"
#include "core/sim/steps/step_state.hpp"

namespace carom {

// A mechanism's rows as those of a constraint problem. Its moving bodies have their slots there,
// and the problem's last body stands for all its other ends.

/// Nothing if the row is redundant or can move nothing.
std::optional<BoundedRow> bounded_row(const World& world, const Mechanism& mechanism,
                                      std::size_t row, std::span<const SolverBody> bodies);

/// Adds the rows that hold through an instant: all but the springs, the motors and the stops that
/// are not reached.
void add_rigid_rows(const StepState& state, const Mechanism& mechanism,
                    std::span<const SolverBody> bodies, std::vector<BoundedRow>& rows);

/// The speed within which a mechanism's stops are still, and its motors at speed.
double slow_speed(const StepState& state, const Mechanism& mechanism);

/// Ends the substep when a stop that is not held will be reached, as the bodies now accelerate.
void watch_stops(StepState& state, const Mechanism& mechanism);

/// The joints' part in an island's steady forces.
class SteadyJoints {
 public:
  /// Adds the rows of halfway through some seconds, so that they do no work.
  void add_rows(StepState& state, std::span<const std::uint32_t> mechanisms, double seconds,
                ConstraintProblem& problem);
  /// Once the problem is solved and the bodies have their paths.
  void take_forces(StepState& state, std::span<const std::uint32_t> mechanisms, double seconds,
                   const ConstraintProblem& problem);

 private:
  struct Source {
    std::uint32_t mechanism = 0;
    std::size_t row = 0;
    double rate = 0;  ///< of the halfway row, at the first velocities
  };

  std::vector<Source> sources_;  ///< of the problem's first rows
  std::vector<double> rates_;
};

}  // namespace carom
