#pragma once

#include "core/sim/forces/force_law.hpp"

namespace carom {

template <>
struct ForceLaw<Gravity> : LawTraits {
  static constexpr bool kIsUniform = true;

  static SpecificForce at(const Gravity& gravity, const KinematicState& object,
                          const Surroundings& around) {
    const Vec3 down = gravity.frame == GravityFrame::Global ? around.world_down : Vec3(0, -1, 0);
    return uniform_force(gravity.strength * down, object.position);
  }
};

}  // namespace carom
