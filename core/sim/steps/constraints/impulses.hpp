#pragma once

#include "core/sim/steps/collision/broad_phase.hpp"

// Impulses at contact points, shared by impacts and lasting contacts.

namespace carom {

/// The part of a mover that impulses change.
struct Rigid {
  // BallGrips loads the first eight numbers as a row.
  Vec3 velocity;
  Vec3 spin;
  double inverse_mass = 0;
  Mat3 inverse_inertia{0};
  Vec3 momentum;  ///< angular

  Rigid() = default;
  /// As it will be after `seconds` under its load alone.
  explicit Rigid(const Mover& mover, double seconds = 0)
      : velocity(mover.motion.path.velocity +
                 (mover.is_free() ? seconds : 0) * mover.load.acceleration),
        inverse_mass(mover.inverse_mass),
        inverse_inertia(mover.inertia.inverse_tensor(mover.motion.orientation)),
        momentum(mover.motion.momentum + seconds * mover.load.torque) {
    spin = inverse_inertia * momentum;
  }

  void strike(const Vec3& impulse, const Vec3& moment) {
    velocity += inverse_mass * impulse;
    momentum += moment;
    spin += inverse_inertia * moment;
  }
  double mobility(const Vec3& impulse, const Vec3& moment) const {
    return inverse_mass * squared(impulse) + dot(moment, inverse_inertia * moment);
  }
};

/// One contact point, and the impulses that it has given so far.
struct Grip {
  Vec3 arm_a;  ///< from each centre of mass
  Vec3 arm_b;
  Vec3 normal;
  double least_rate = 0;  ///< at which the gap may open; negative lets a gap close
  double mass = 0;        ///< that the normal impulse feels
  double push = 0;
  Vec3 rub;          ///< friction
  double twist = 0;  ///< friction about the normal, for balls
};

/// Two movers as impulses see them.
struct Couple {
  Rigid& a;
  Rigid& b;

  Vec3 slip(const Grip& grip) const {
    return a.velocity + cross(a.spin, grip.arm_a) - b.velocity - cross(b.spin, grip.arm_b);
  }
  double closing(const Grip& grip) const { return -dot(slip(grip), grip.normal); }
  double mobility(const Grip& grip, const Vec3& unit) const {
    return a.mobility(unit, cross(grip.arm_a, unit)) + b.mobility(unit, cross(grip.arm_b, unit));
  }
  void strike(const Grip& grip, const Vec3& impulse) const {
    a.strike(impulse, cross(grip.arm_a, impulse));
    b.strike(-impulse, -cross(grip.arm_b, impulse));
  }

  /// One round of sequential impulses. Each returns the change of speed that it made.
  double relax_push(Grip& grip) const;
  double relax_rub(Grip& grip, double friction) const;
};

Grip grip_at(const ContactPoint& point, const World& world, const Pair& pair, const Couple& couple);

/// Finds the impulses that just stop a patch closing, merges them into one, and sizes that in
/// closed form from the restitution, so that energy does not depend on convergence. Then applies
/// friction. Returns the energy dissipated.
double collide(const Couple& couple, std::span<Grip> grips, double restitution, double friction);

/// The gap within which a pair counts as touching.
double touching_gap(const Mover& a, const Mover& b);
double lasting_speed(const World& world, const Pair& pair, double substep);
double friction_of(const World& world, const Pair& pair);

}  // namespace carom
