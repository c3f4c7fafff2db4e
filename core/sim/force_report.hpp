#pragma once

#include "core/sim/frame.hpp"

namespace carom {

// The forces at one moment, measured from a frame, to be shown.

struct NamedForce {
  std::string name;
  Vec3 force;  ///< N
};

/// For each object, the sum of its generators, links and the platform.
std::vector<Vec3> applied_forces(const Scene& scene);
/// Each of those on one object, and then each lasting contact.
std::vector<NamedForce> forces_on(const Frame& frame, std::size_t object);

}  // namespace carom
