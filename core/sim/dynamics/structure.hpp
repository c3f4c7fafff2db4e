#pragma once

#include "core/sim/dynamics/links.hpp"

namespace carom {

/// Balls that links connect, with those links.
struct Structure {
  std::vector<std::uint32_t> balls;  ///< in order, the locked ones too
  LinkForces links;
  double top_frequency = 0;  ///< in rad/s, by Gershgorin's bound
  bool is_hookean = true;    ///< a link's force depends on its length alone
  Vec3Soa last_positions;    ///< at the pull before

  /// Sets the links' positions from `position_of(ball)`, and passes each ball's force to
  /// `receive(ball, force)`. A link that has grown too long snaps at `time`, and gives none.
  /// Returns the energy dissipated since the last call.
  template <class PositionOf, class Receive>
  double pull(double time, double seconds, const PositionOf& position_of, const Receive& receive) {
    std::swap(links.positions(), last_positions);
    for (std::size_t i = 0; i < balls.size(); ++i) links.positions().set(i, position_of(balls[i]));
    const double hysteresis = links.pull(seconds * top_frequency);
    for (std::size_t first = 0; first < balls.size(); first += kSimdWidth) {
      const SimdVec3 forces = links.take_forces(first);
      for (std::size_t i = first; i < std::min(first + kSimdWidth, balls.size()); ++i)
        receive(balls[i], forces[i - first]);
    }
    return hysteresis + links.snap(time, [&](std::uint32_t a, std::uint32_t b, const Vec3& force) {
      receive(balls[a], -force);
      receive(balls[b], force);
      return links.span_between(links.positions()[a], links.positions()[b]) -
             links.span_between(last_positions[a], last_positions[b]);
    });
  }

  /// Snaps the links that are too long as the balls stand, and returns the energy that they held.
  template <class PositionOf>
  double snap(double time, const PositionOf& position_of) {
    for (std::size_t i = 0; i < balls.size(); ++i) links.positions().set(i, position_of(balls[i]));
    return pull(time, 0, position_of, [](std::uint32_t /*ball*/, const Vec3& /*force*/) {});
  }
};

/// Those of a scene that have any link whole.
std::vector<Structure> linked_structures_of(const Scene& scene);

}  // namespace carom
