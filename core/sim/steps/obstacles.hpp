#pragma once

#include "core/sim/methods/particles/soft_state.hpp"
#include "core/sim/steps/islands.hpp"

namespace carom {

/// A moving body now, with the accelerations of its path.
struct MotionNow {
  RigidBody body;
  Twist rates;
};

MotionNow motion_now(const StepState& state, BodyIndex index);

/// A body as a step of the soft bodies, of some seconds, is to meet it.
Obstacle obstacle_of(const StepState& state, const Islands& islands, BodyIndex index,
                     double seconds);

}  // namespace carom
