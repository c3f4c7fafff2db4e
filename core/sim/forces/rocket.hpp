#pragma once

#include "core/sim/forces/force_law.hpp"

namespace carom {

/// The thrust is −rate × exhaust, through the centre of mass. `ForceField::mass_at` gives the mass
/// that is left.
template <>
struct ForceLaw<Rocket> : LawTraits {
  /// A step burns at most this share of the mass.
  static constexpr double kStepShare = 0.005;

  static SpecificForce at(const Rocket& rocket, const KinematicState& object,
                          const Surroundings& around) {
    if (rocket.burnt_in(around.elapsed) >= rocket.fuel) return {};
    return {.acceleration = object.orientation * (-rocket.rate / around.mass * rocket.exhaust),
            .is_driven = true,
            .longest_step = kStepShare * around.mass / rocket.rate};
  }
};

}  // namespace carom
