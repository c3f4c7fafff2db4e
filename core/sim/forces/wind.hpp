#pragma once

#include "core/sim/forces/force_law.hpp"

namespace carom {

/// The air's velocity at a place and a scene's time. Gusts are a fixed pattern that it carries
/// along.
Vec3 air_velocity(const Wind& wind, const Vec3& position, double time);

/// On a triangle that the air passes at some velocity. `area` is along its normal. A sheet has the
/// air on both sides, and a solid's face only on its outside.
Vec3 air_force(const Wind& wind, const Vec3& flow, const Vec3& area, bool is_sheet);

/// A ball or a body has the drag of a sphere of its volume. The work of still air is dissipated,
/// and that of a wind is input.
template <>
struct ForceLaw<Wind> : LawTraits {
  static SpecificForce at(const Wind& wind, const KinematicState& object,
                          const Surroundings& around);
};

}  // namespace carom
