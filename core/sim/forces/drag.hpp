#pragma once

#include "core/sim/forces/force_law.hpp"

namespace carom {

template <>
struct ForceLaw<Drag> : LawTraits {
  static constexpr bool kIsUniform = true;
  static constexpr bool kIsRestless = false;

  static SpecificForce at(const Drag& drag, const KinematicState& /*object*/,
                          const Surroundings& /*around*/) {
    return {.drag = drag.strength};
  }
};

}  // namespace carom
