#pragma once

#include "core/sim/steps/collision/broad_phase.hpp"

// Impulses at contact points, shared by impacts and resting contacts.

namespace carom {

/// The part of a body that impulses change.
struct SolverBody {
  // SphereContacts loads the first eight numbers as a row.
  Vec3 velocity;
  Vec3 spin;
  double inverse_mass = 0;
  Mat3 inverse_inertia{0};
  Vec3 angular_momentum;

  SolverBody() = default;
  /// As it will be after `seconds` under its load alone.
  explicit SolverBody(const BodyState& body, double seconds = 0)
      : velocity(body.motion.path.velocity +
                 (body.is_dynamic() ? seconds : 0) * body.load.acceleration),
        inverse_mass(body.inverse_mass),
        inverse_inertia(body.inertia.inverse_tensor(body.motion.orientation)),
        angular_momentum(body.motion.angular_momentum + seconds * body.load.torque) {
    spin = inverse_inertia * angular_momentum;
  }

  void apply_impulse(const Vec3& impulse, const Vec3& moment) {
    velocity += inverse_mass * impulse;
    angular_momentum += moment;
    spin += inverse_inertia * moment;
  }
  double inverse_effective_mass(const Vec3& impulse, const Vec3& moment) const {
    return inverse_mass * squared(impulse) + dot(moment, inverse_inertia * moment);
  }
};

/// One contact point, and the impulses that it has given so far.
struct ContactConstraintPoint {
  Vec3 arm_a;  ///< from each centre of mass
  Vec3 arm_b;
  Vec3 normal;
  double min_velocity = 0;  ///< at which the gap may open; negative lets a gap close
  double mass = 0;          ///< that the normal impulse feels
  double normal_impulse = 0;
  Vec3 friction_impulse;
  double torsion_impulse = 0;  ///< friction about the normal, for balls
};

/// Two bodies as impulses see them.
struct BodyPair {
  SolverBody& a;
  SolverBody& b;

  Vec3 slip(const ContactConstraintPoint& row) const {
    return a.velocity + cross(a.spin, row.arm_a) - b.velocity - cross(b.spin, row.arm_b);
  }
  double closing(const ContactConstraintPoint& row) const { return -dot(slip(row), row.normal); }
  double inverse_effective_mass(const ContactConstraintPoint& row, const Vec3& unit) const {
    return a.inverse_effective_mass(unit, cross(row.arm_a, unit)) +
           b.inverse_effective_mass(unit, cross(row.arm_b, unit));
  }
  void apply_impulse(const ContactConstraintPoint& row, const Vec3& impulse) const {
    a.apply_impulse(impulse, cross(row.arm_a, impulse));
    b.apply_impulse(-impulse, -cross(row.arm_b, impulse));
  }

  /// One round of sequential impulses. Each returns the change of speed that it made.
  double solve_normal(ContactConstraintPoint& row) const;
  double solve_friction(ContactConstraintPoint& row, double friction) const;
};

ContactConstraintPoint constraint_point_at(const ContactPoint& point, const World& world,
                                           const Pair& pair, const BodyPair& body_pair);

/// Finds the impulses that just stop a manifold closing, merges them into one, and sizes that in
/// closed form from the restitution, so that energy does not depend on convergence. Then applies
/// friction. Returns the energy dissipated.
double collide(const BodyPair& body_pair, std::span<ContactConstraintPoint> points,
               double restitution, double friction);

/// The gap within which a pair counts as touching.
double touching_gap(const BodyState& a, const BodyState& b);
double resting_speed(const World& world, const Pair& pair, double substep);

}  // namespace carom
