#pragma once

#include "core/sim/forces/force_law.hpp"

namespace carom {

template <>
struct ForceLaw<Thrust> : LawTraits {
  static SpecificForce at(const Thrust& thrust, const KinematicState& object,
                          const Surroundings& /*around*/) {
    const Vec3 push = thrust.strength * unit_or(thrust.direction, Vec3(0));
    return {.acceleration = object.orientation * push,
            .torque = object.orientation * cross(thrust.offset, push),
            .is_driven = true};
  }
};

}  // namespace carom
