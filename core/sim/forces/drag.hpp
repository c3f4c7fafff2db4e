#pragma once

#include "core/sim/forces/force_law.hpp"

namespace carom {

template <>
struct ForceLaw<Drag> : LawTraits {
  static constexpr bool kIsUniform = true;

  /// A step lasts at most this share of the time in which quadratic drag acts.
  static constexpr double kStepShare = 0.05;

  static SpecificForce at(const Drag& drag, const KinematicState& object,
                          const Surroundings& around) {
    if (drag.quadratic == 0) return {.drag = drag.strength};
    const double rate = drag.quadratic * length(object.velocity);
    return {
        .acceleration = -rate * object.velocity,
        .drag = drag.strength,
        .is_resisting = true,
        .longest_step = kStepShare / std::max(rate, std::sqrt(drag.quadratic * around.gravity))};
  }
};

}  // namespace carom
