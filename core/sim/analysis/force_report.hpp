#pragma once

#include "core/sim/frame.hpp"

namespace carom {

// The forces at one moment, measured from a frame, to be shown.

struct NamedForce {
  std::string name;
  Vec3 force;  ///< N
};

/// The platform's push on a ball, in N: zero unless it is pressed in.
Vec3 platform_force(const Scene& scene, std::size_t object);
/// For each object, the sum of its generators, links and the platform.
std::vector<Vec3> applied_forces(const Scene& scene);
/// Each of those on one object, and then each resting contact.
std::vector<NamedForce> forces_on(const Frame& frame, std::size_t object);

}  // namespace carom
