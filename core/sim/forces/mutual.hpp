#pragma once

#include <vector>

#include "core/sim/forces/force_law.hpp"

namespace carom {

/// An object, as a force between pairs sees it.
struct Particle {
  Vec3 position;
  Vec3 velocity;
  double mass = 0;
  double charge = 0;
};

/// The objects that are there. Those that can move come first, and otherwise they keep their order.
struct Particles {
  std::vector<Particle> all;
  std::size_t dynamic_count = 0;
  std::optional<Vec3> period;  ///< of a box that wraps
};

/// What a force between pairs does to all of them.
struct MutualForces {
  std::vector<Vec3> accelerations;
  double potential = 0;  ///< J, without the pairs of which neither can move
  double longest_step = kInfinity;
  const Diagnostic* fault = nullptr;
};

/// Up to this many particles have every pass resolved, and their potentials computed exactly.
inline constexpr std::size_t kFewParticles = 200;
/// More are summed in this many chunks, which threads share.
inline constexpr std::size_t kParticleChunks = 4;

/// By summing every pair.
MutualForces gravitation_among(const Gravitation& law, const Particles& particles);

}  // namespace carom
