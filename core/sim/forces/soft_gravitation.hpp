#pragma once

#include "core/scene/forces.hpp"
#include "core/sim/forces/mutual.hpp"

namespace carom {

/// With gravitation, every pair of soft vertices is summed in every step.
inline constexpr std::size_t kMaxGravitatingVertices = 5000;

/// What any gravitation among some forces does between vertices. Nothing if there is none.
inline std::optional<MutualForces> gravitation_within(const ForceList& forces,
                                                      std::span<const Vec3> positions,
                                                      std::span<const double> masses) {
  std::optional<MutualForces> sum;
  for (const Force& force : forces) {
    const auto* law = std::get_if<Gravitation>(&force);
    if (law == nullptr || !law->enabled) continue;
    Particles vertices{.dynamic_count = positions.size()};
    for (std::size_t i = 0; i < positions.size(); ++i)
      vertices.all.push_back({positions[i], {}, masses[i]});
    MutualForces found = gravitation_among(*law, vertices);
    for (std::size_t i = 0; sum && i < positions.size(); ++i)
      found.accelerations[i] += sum->accelerations[i];
    found.potential += sum ? sum->potential : 0;
    sum = std::move(found);
  }
  return sum;
}

}  // namespace carom
