#pragma once

#include "core/sim/steps/constraints/contact_solver.hpp"

namespace carom {

/// Finds the pairs that press on each other rather than bounce, and the steady forces between them
/// that stop them closing by the end of the substep: sequential impulses, started from the last
/// substep's. Those forces join each body's acceleration and torque for its flight.
class RestingContacts {
 public:
  void solve(World& world, BroadPhase& pairs, const Substep& substep);
  void mark(const World& world, const BroadPhase& pairs, Frame& frame) const;
  /// The force on the box's walls, sleepers' included.
  double wall_force() const { return wall_force_; }

 private:
  void find_points(World& world, Pair& pair, const Substep& substep);
  void warm_start(const Pair& pair, ContactConstraintPoint& row, double size, double scale);

  std::vector<ContactConstraintPoint> points_;
  std::vector<ContactConstraintPoint> old_points_;
  ContactSolver solver_;
  std::vector<ContactPoint> manifold_;
  double last_length_ = 1;
  double wall_force_ = 0;
};

}  // namespace carom
