#pragma once

#include "core/sim/steps/constraints/contact_solver.hpp"

namespace carom {

/// Finds the pairs that press on each other rather than bounce, and the steady forces between them
/// that stop them closing by the end of the substep: sequential impulses, started from the last
/// substep's. Those forces join each mover's acceleration and torque for its flight.
class LastingContacts {
 public:
  void solve(World& world, Pairs& pairs, const Substep& substep);
  void mark(const World& world, const Pairs& pairs, Frame& frame) const;
  /// The force on the box's walls, sleepers' included.
  double wall_force() const { return wall_force_; }

 private:
  void find_grips(World& world, Pair& pair, const Substep& substep);
  void carry_over(const Pair& pair, Grip& grip, double size, double scale);

  std::vector<Grip> grips_;
  std::vector<Grip> old_grips_;
  Relaxation relaxation_;
  std::vector<ContactPoint> patch_;
  double last_length_ = 1;
  double wall_force_ = 0;
};

}  // namespace carom
