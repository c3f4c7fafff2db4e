#pragma once

#include "core/sim/steps/pairs.hpp"

namespace carom {

/// Most pairs are ruled out by the line of their centres: the gap along it is a parabola.
inline bool cannot_meet(const Mover& a, const Mover& b, const Vec3& shift, double from,
                        double until) {
  const Path apart = a.motion.path.from(a.is_awake ? from - a.since : 0) -
                     b.motion.path.from(b.is_awake ? from - b.since : 0);
  const Vec3 q = apart.position - shift;
  const double seconds = until - from;
  const double least = squared(q) + 2 * seconds *
                                        (glm::min(0.0, dot(q, apart.velocity)) +
                                         seconds / 2 * glm::min(0.0, dot(q, apart.acceleration)));
  return least >
         squared(a.collider.radius + b.collider.radius) *
             (1 + (a.collider.solid == nullptr && b.collider.solid == nullptr ? 1e-9 : 1e-3));
}

/// When a pair, touching or not, next closes faster than `least_closing`, between two times of the
/// substep that neither mover's clock has passed. kNever if it does not.
double time_of_impact(const World& world, Pair& pair, double from, double until,
                      double least_closing);

}  // namespace carom
