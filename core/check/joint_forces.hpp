#pragma once

#include "core/check/stepper.hpp"
#include "core/sim/joints/linkage.hpp"

namespace carom {

/// One mechanism in a fixed-step program: Lagrange's multipliers, and projection after each step.
/// Each rope, limit and motor goes on doing what it did at the start.
class JointForces {
 public:
  JointForces(Linkage linkage, const Scene& scene, const Slips& slips);

  /// Adds to the accelerations and the torques of all the scene's objects.
  void add_springs(const States& states, double time, std::span<Twist> loads);
  /// After that, and once the torques have become accelerations too.
  void add_constraints(std::span<Twist> accelerations);
  void project(States& states, double time);

  /// Whether that no longer holds.
  bool has_changed() const { return has_changed_; }
  const Linkage& linkage() const { return linkage_; }

 private:
  void place(const States& states, double time);
  void add_spring(std::uint32_t row, std::span<Twist> loads) const;
  void hold();

  Linkage linkage_;
  const Scene& scene_;
  const Slips& slips_;
  std::vector<std::uint32_t> active_;
  std::vector<std::pair<std::uint32_t, double>>
      slipping_;  ///< motors, with the signs of their rates
  std::vector<Twist> twists_;
  std::vector<double> forces_;  ///< of each row
  bool has_changed_ = false;
};

}  // namespace carom
