#pragma once

#include "core/sim/steps/constraints/sphere_contacts.hpp"

namespace carom {

/// Finds the impulses of resting contacts by rounds of sequential impulses, and turns them into the
/// acceleration and torque of each body. It keeps nothing from one substep to the next but memory,
/// which a copy does not take along.
class ContactSolver {
 public:
  ContactSolver() = default;
  ContactSolver(const ContactSolver& /*other*/) {}
  ContactSolver& operator=(const ContactSolver& /*other*/) { return *this; }
  ~ContactSolver() = default;

  void begin(const World& world, double seconds);
  /// Takes in a pair's points, whose impulses are the first guess.
  void add(const World& world, const Pair& pair, std::span<const ContactConstraintPoint> points);
  void settle(std::span<ContactConstraintPoint> points);
  void support(World& world) const;

 private:
  /// Something's value at the start of a round, and the way that it has been heading.
  template <class Value>
  struct SearchDirection {
    Value start{};
    Value step{};

    void extrapolate(Value& value, double share) {
      value += share * step;
      step = value - std::exchange(start, value);
    }
  };
  struct ImpulseHistories {
    SearchDirection<double> normal_impulse;
    SearchDirection<Vec3> friction_impulse;
    SearchDirection<double> torsion_impulse;
  };

  std::uint32_t slot_of(const World& world, BodyIndex body);
  Sweep sweep(std::span<ContactConstraintPoint> points, double beta);
  void conjugate_gradient_step(std::span<ContactConstraintPoint> points, double beta);

  SphereContacts of_balls_;
  std::vector<ContactConstraint> constraints_;       ///< all the others
  std::vector<ImpulseHistories> impulse_histories_;  ///< of those, in order
  std::vector<SolverBody>
      solver_bodies_;  ///< one that stands for nothing, then those of `involved_`
  std::vector<std::array<SearchDirection<Vec3>, 2>> velocity_histories_;  ///< velocity and spin
  std::vector<BodyIndex> involved_;
  std::vector<std::uint32_t> slots_;  ///< each body's place in `solver_bodies_`, or 0
  double seconds_ = 0;
  double speed_scale_ = 0;  ///< the most that a load adds in the substep
};

}  // namespace carom
