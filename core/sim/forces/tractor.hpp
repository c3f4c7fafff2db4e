#pragma once

#include <algorithm>

#include "core/sim/forces/force_law.hpp"

namespace carom {

template <>
struct ForceLaw<Tractor> : LawTraits {
  /// In seconds. The pull is finite, so a near miss needs nothing shorter.
  static constexpr double kShortestStep = 1e-4;

  static SpecificForce at(const Tractor& tractor, const KinematicState& object,
                          const Surroundings& around) {
    const Vec3 offset = object.position - around.carrier.position;
    const double speed = length(object.velocity - around.carrier.velocity);
    return {.acceleration = -tractor.strength * unit_or(offset, Vec3(0)),
            .potential = tractor.strength * length(offset),
            .longest_step = speed > 0 ? std::max(kPassStep * length(offset) / speed, kShortestStep)
                                      : kInfinity};
  }
};

}  // namespace carom
