#pragma once

#include "core/sim/contact/contact_cache.hpp"
#include "core/sim/impact_log.hpp"

namespace carom {

/// Objects that touch, are joined or exchange forces, and so must be moved together.
struct Island {
  std::vector<BodyIndex> members;  ///< those that can move, in order
  std::vector<PairIndex> pairs;    ///< their lasting contacts, in the order of their bodies
};

/// What a method has planned for its island.
struct Plan {
  double until = 0;            ///< when the paths that it has given end
  bool ends_in_event = false;  ///< contacts then change, so the island must be formed again
};

/// All that the stages of a step share. Times count from the start of the step.
struct StepState {
  explicit StepState(const Frame& from) : world(from), pairs(world), impacts(from) {}

  /// On the solver's clock, which counts from the frame that it began with.
  double time() const { return start + now; }

  /// The pair, with what it held about earlier steps cleared.
  Pair& current(PairIndex index) {
    Pair& pair = pairs[index];
    if (std::exchange(pair.step, step_number) != step_number)
      std::tie(pair.is_ignored, pair.collapse_guard) = std::pair(false, CollapseGuard());
    return pair;
  }

  /// The length that a pair's gaps are judged against: the least width of the two, unless that is
  /// next to nothing.
  double size_of(const Pair& pair) const {
    const Collider& a = world.bodies[pair.a].collider;
    const Collider& b = world.bodies[pair.b].collider;
    return std::max(std::min(a.size(), b.size()), std::min(a.radius, b.radius) / 100);
  }

  /// Brings a body that has left a wrap-around box back in. Returns whether it had.
  bool wrap(BodyIndex body) {
    const Vec3 jump = world.wrap(world.bodies[body]);
    if (jump == Vec3(0)) return false;
    if (!pairs.is_needed()) return true;
    pairs.follow_jump(body, jump);
    pairs.refit(world, body, now, step);
    return true;
  }

  World world;
  BroadPhase pairs;
  ContactCache contacts;
  ImpactLog impacts;

  double step = 0;  ///< the length of every step
  std::uint64_t step_number = 0;
  double start = 0;  ///< the solver's time when this one began
  double now = 0;
  double longest_plan = kNever;  ///< in seconds, for an island that starts now with a passing load
  double work = 0;               ///< not yet taken from a budget
};

}  // namespace carom
