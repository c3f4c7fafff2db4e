#pragma once

#include <cassert>

#include "core/sim/contact/step_state.hpp"

namespace carom {

/// The method for a lone object under steady forces. It follows one parabola and turns freely until
/// something hits it, which is exact. So it has no steps, no state and no tolerances.
inline void fly(StepState& state, BodyIndex index) {
  BodyState& body = state.world.bodies[index];
  assert(body.since == state.now && !body.group && body.drag == 0);
  body.load = body.steady_load();
  body.set_path(body.load.acceleration, body.load.torque, kNever);
}

}  // namespace carom
