#pragma once

#include "core/geometry/vec.hpp"

// The impact law, shared by both solvers.

namespace carom {

struct Bounce {
  double impulse = 0;     ///< N·s
  double dissipated = 0;  ///< J
};

/// Newton's law: two things that close at `closing` part at restitution × closing. `mobility` is
/// how much a unit impulse changes their closing speed: 1/m₁ + 1/m₂ for two balls.
inline Bounce bounce(double closing, double mobility, double restitution) {
  const double stopping = closing / mobility;
  return {(1 + restitution) * stopping, (1 - restitution * restitution) * stopping * closing / 2};
}

/// The mirror rule: a velocity reflected in the plane with this unit normal.
inline Vec3 mirrored(const Vec3& velocity, const Vec3& normal) {
  return velocity - 2 * dot(velocity, normal) * normal;
}

/// A closing speed below this share of the speeds involved is rounding error, which no impulse
/// could remove.
inline constexpr double kSpeedNoise = 1e-14;

/// Inelastic things can collide infinitely often in a finite time. After this many impacts in
/// quick succession they bounce elastically (Luding and McNamara's cure), which always ends.
inline constexpr std::uint32_t kMostInelasticImpacts = 16;

}  // namespace carom
