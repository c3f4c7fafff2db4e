#pragma once

// The trajectories of programs that Carom plays itself, to try an assignment.

#include "core/check/stepper.hpp"
#include "core/export/trajectory.hpp"

namespace carom {

struct SteppedOutput {
  std::string text;          ///< cut short if it blew up
  double share_stepped = 0;  ///< of the objects' intervals; in the rest they touched something
};

/// Of a program that takes whole steps of one method, and gets every contact right. `stepping` has
/// no count of steps.
SteppedOutput stepped_output(const Scene& start, TrajectoryKind kind, Stepping stepping,
                             double step, const Slips& slips = {});

/// What the scene's `assignment` asks for.
std::string right_trajectory(const Scene& start, TrajectoryKind kind);

/// Of a starter, which moves nothing.
std::string starter_trajectory(Scene start, TrajectoryKind kind);

}  // namespace carom
