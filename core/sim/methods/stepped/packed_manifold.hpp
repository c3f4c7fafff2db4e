#pragma once

#include "core/base/simd_float.hpp"

namespace carom {

/// Up to four points of contact that share a normal. Friction acts at their centre of pressure.
/// The solver loads it as five rows of eight numbers, so the order of the fields matters.
struct alignas(32) PackedManifold {
  static constexpr std::size_t kMostPoints = 4;

  struct Point {
    glm::vec3 arm;      ///< from a's centre
    float gap = 1e20F;  ///< an unused point is too far off to act
  };

  glm::vec3 normal{0, 1, 0};  ///< from b toward a
  glm::vec3 offset;           ///< from b's centre to a's
  float slop = 0;             ///< a point that bears a load touches within this gap
  float overlap = 0;          ///< and this much overlap is left alone

  // On a. They are the first guess, and then the answer.
  glm::vec3 tangent_force;
  float torque = 0;  ///< about the normal
  std::array<float, kMostPoints> forces{};

  float friction = 0;
  float static_friction = 0;
  float restitution = 0;
  float restitution_threshold = 0;  ///< below which it does not bounce
  float twisting_arm = 0;  ///< friction resists twisting at least as a ring of this radius would
  float rolling_arm = 0;   ///< the torque against rolling, over the normal force
  std::uint32_t a = 0;     ///< among the solver's bodies
  std::uint32_t b = 0;

  std::array<Point, kMostPoints> points;

  std::uint32_t count = 0;
  std::uint32_t source = 0;  ///< the caller's own number for it

  float normal_force() const { return forces[0] + forces[1] + forces[2] + forces[3]; }
  void scale_forces(float factor) {
    tangent_force *= factor;
    torque *= factor;
    for (float& force : forces) force *= factor;
  }
};

}  // namespace carom
