#pragma once

#include "core/sim/impact_log.hpp"
#include "core/sim/steps/collision/contact_cache.hpp"
#include "core/sim/steps/islands/clusters.hpp"

namespace carom {

/// All that the phases of a substep share. Times are within the substep.
struct StepState {
  explicit StepState(const Frame& from) : world(from), pairs(world), impacts(from) {}

  /// The pair, with what it held about earlier substeps cleared.
  Pair& current(PairIndex index) {
    Pair& pair = pairs[index];
    if (std::exchange(pair.substep, substep_number) != substep_number)
      std::tie(pair.is_ignored, pair.collapse_guard) = std::pair(false, CollapseGuard());
    return pair;
  }

  /// Ends the substep for something that a parabola foretells in so many seconds: a little early,
  /// if
  /// that is far enough off to be uncertain.
  void stop_within(double seconds) {
    const bool is_near = seconds <= kEarliestEnd * substep.nominal;
    stop_time =
        std::min(stop_time, now + (is_near ? std::max(seconds, kShortestStop * substep.nominal)
                                           : seconds - kEarliestEnd / 2 * substep.nominal));
  }

  double size_of(const Pair& pair) const {
    return std::min(world.bodies[pair.a].collider.size(), world.bodies[pair.b].collider.size());
  }

  /// What twisting friction is a share of: a ball's radius, or what it touches if that is narrower.
  double twisting_radius(const Pair& pair) const {
    return world.bodies[pair.a].collider.is_round() || world.bodies[pair.b].collider.is_round()
               ? size_of(pair)
               : 0;
  }

  World world;
  BroadPhase pairs;
  ContactCache contacts;
  Clusters clusters;
  ImpactLog impacts;

  Substep substep;
  std::uint64_t substep_number = 0;
  double start = 0;  ///< the solver's time when the substep began
  double now = 0;
  double stop_time = kNever;  ///< when a joint will need another look, so that the substep must end
  double work = 0;            ///< not yet taken from a budget
  std::uint32_t visit = 0;    ///< counts searches through the pairs
};

}  // namespace carom
