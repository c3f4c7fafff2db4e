#pragma once

#include "core/sim/forces/force_law.hpp"

namespace carom {

// Plummer's softened inverse square: the potential is ∓strength / √(r² + softening²).

/// `sign` is 1 to pull and −1 to push.
SpecificForce central_force(const CentralField& field, double sign, const Vec3& offset,
                            const Vec3& velocity);

template <>
struct ForceLaw<Well> : LawTraits {
  static SpecificForce at(const Well& well, const KinematicState& object,
                          const Surroundings& /*around*/) {
    return central_force(well, 1, object.position - well.position, object.velocity);
  }
};

template <>
struct ForceLaw<Source> : LawTraits {
  static SpecificForce at(const Source& source, const KinematicState& object,
                          const Surroundings& /*around*/) {
    return central_force(source, -1, object.position - source.position, object.velocity);
  }
};

template <>
struct ForceLaw<Planet> : LawTraits {
  static SpecificForce at(const Planet& planet, const KinematicState& object,
                          const Surroundings& around) {
    return central_force(planet, 1, object.position - around.carrier.position,
                         object.velocity - around.carrier.velocity);
  }
};

}  // namespace carom
