#pragma once

#include "core/geometry/immersion.hpp"
#include "core/sim/forces/force_law.hpp"

namespace carom {

/// Archimedes' law. The potential is the work of pushing the liquid aside: its weight times the
/// depth of its centre. The field holds a liquid's lift and its drag as two generators, since the
/// ledger books them apart. Under another liquid, its density and drag are what it adds to that
/// one's, and may be negative.
template <>
struct ForceLaw<Liquid> : LawTraits {
  /// A step lasts at most this share of the time in which its drag acts.
  static constexpr double kStepShare = 0.05;

  static SpecificForce at(const Liquid& liquid, const KinematicState& object,
                          const Surroundings& around) {
    const auto& [collider, inertia, volume, gravity] = *around.shape;
    const double level = liquid.level - dot(object.position, around.up);
    const Immersion wet = immersion_of(collider, to_matrix(object.orientation), around.up, level);
    if (liquid.drag != 0) {
      const double rate = liquid.drag * wet.volume / volume;
      return {.acceleration = -rate * object.velocity,
              .torque = -rate * inertia.angular_momentum_from(object.spin, object.orientation),
              .is_resisting = true,
              .longest_step = kStepShare / std::abs(liquid.drag)};
    }
    const double lift = liquid.density * gravity / around.mass;
    return {.acceleration = lift * wet.volume * around.up,
            .torque = lift * cross(wet.moment, around.up),
            .potential = lift * (wet.volume * level - dot(wet.moment, around.up)),
            .longest_step = kOrbitStep * std::sqrt(collider.size() / std::abs(lift * volume))};
  }
};

}  // namespace carom
