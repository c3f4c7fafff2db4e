#pragma once

#include "core/sim/contact/step_state.hpp"

namespace carom {

/// How far an object is beyond a wall or an infinite plane, or 0 if that is only by rounding.
double depth_beyond(const Placed& object, const BodyState& plane);

/// Moves a body that has sunk into a wall or an infinite plane back out, the walls last. Methods
/// with fixed steps need it.
class WallKeeper {
 public:
  explicit WallKeeper(const World& world);

  /// Whether a sphere reaches any of them.
  bool may_touch(const Vec3& centre, double radius) const;
  void keep_within(BodyState& body) const;

 private:
  bool is_by_wall(const Vec3& centre, double radius) const;

  const World& world_;
  std::vector<const BodyState*> planes_;
};

/// Does that for each of some bodies.
void keep_within_walls(StepState& state, std::span<const BodyIndex> members);

}  // namespace carom
