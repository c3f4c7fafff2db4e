#pragma once

#include <cassert>
#include <cstdint>

#include "core/base/vec.hpp"
#include "core/scene/material.hpp"

// The impact law, shared by both solvers.

namespace carom {

struct Bounce {
  double impulse = 0;     ///< N·s
  double dissipated = 0;  ///< J
};

/// Newton's law: two things that close at `closing` part at restitution × closing.
/// `inverse_effective_mass` is how much a unit impulse changes their closing speed: 1/m₁ + 1/m₂ for
/// two balls.
inline Bounce bounce(double closing, double inverse_effective_mass, double restitution) {
  assert(restitution >= 0 && restitution <= 1);
  const double stopping = closing / inverse_effective_mass;
  return {(1 + restitution) * stopping, (1 - restitution * restitution) * stopping * closing / 2};
}

/// The mirror rule: a velocity reflected in the plane with this unit normal.
inline Vec3 mirrored(const Vec3& velocity, const Vec3& normal) {
  return velocity - 2 * dot(velocity, normal) * normal;
}

/// The velocities of two balls after they collide, by either rule. The normal points at the first.
inline std::array<Vec3, 2> rebound(const std::array<Vec3, 2>& before, const Vec2& inverse_masses,
                                   const Vec3& normal, const PairMaterial& material) {
  if (material.rule == ContactRule::Mirror)
    return {mirrored(before[0], normal), mirrored(before[1], normal)};
  const Vec3 impulse = bounce(dot(before[1] - before[0], normal),
                              inverse_masses.x + inverse_masses.y, material.restitution)
                           .impulse *
                       normal;
  return {before[0] + inverse_masses.x * impulse, before[1] - inverse_masses.y * impulse};
}

/// A closing speed below this share of the speeds involved is rounding error, which no impulse
/// could remove.
inline constexpr double kSpeedNoise = 1e-14;

/// Inelastic things can collide infinitely often in a finite time. A run of impacts in quick
/// succession is followed until it has all but died down, and then cut short. Cutting it sooner
/// would let a heavy thing bounce off a light one that it pins against a wall.
struct CollapseGuard {
  static constexpr std::uint32_t kShortest = 16;
  static constexpr std::uint32_t kLongest = 200'000;

  std::uint32_t impacts = 0;
  float top_speed = 0;

  void add(double closing) {
    impacts = std::min(impacts, kLongest) + 1;
    top_speed = std::max(top_speed, static_cast<float>(closing));
  }
  bool is_long() const { return impacts > kShortest; }
  bool is_endless() const { return impacts > kLongest; }
  /// The closing speed below which it has died down.
  double spent_speed() const { return is_long() ? 0.01 * top_speed : 0; }
};

}  // namespace carom
