#pragma once

#include "core/sim/forces/force_law.hpp"

namespace carom {

template <>
struct ForceLaw<Push> : LawTraits {
  static SpecificForce at(const Push& push, const KinematicState& /*object*/,
                          const Surroundings& around) {
    return {.acceleration = push.force / around.mass,
            .torque = push.torque / around.mass,
            .is_driven = true};
  }
};

}  // namespace carom
