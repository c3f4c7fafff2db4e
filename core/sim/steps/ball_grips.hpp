#pragma once

#include "core/sim/steps/impulses.hpp"

namespace carom {

// The impulses of Couple for a ball against a ball or a fixture. Both arms lie along the normal and
// both inertias are round, so every mobility is one number, known in advance.

struct BallGrip {
  double radius_a = 0;
  double radius_b = 0;  ///< 0 for a fixture
  double rub_mass = 0;  ///< that friction feels
  double twist_mass = 0;

  BallGrip() = default;
  BallGrip(const Couple& couple, double of_a, double of_b) : radius_a(of_a), radius_b(of_b) {
    const double turn_a = couple.a.inverse_inertia[0].x;
    const double turn_b = couple.b.inverse_inertia[0].x;
    rub_mass = 1 / (couple.a.inverse_mass + couple.b.inverse_mass + turn_a * of_a * of_a +
                    turn_b * of_b * of_b);
    twist_mass = 1 / (turn_a + turn_b);
  }

  [[gnu::always_inline]] void strike(const Couple& couple, const Vec3& normal, double push,
                                     const Vec3& rub, double twist) const {
    const Vec3 impulse = push * normal + rub;
    const Vec3 lever = cross(rub, normal);
    const auto give = [](Rigid& rigid, const Vec3& linear, const Vec3& moment) {
      rigid.velocity += rigid.inverse_mass * linear;
      rigid.momentum += moment;
      rigid.spin += rigid.inverse_inertia[0].x * moment;
    };
    give(couple.a, impulse, radius_a * lever + twist * normal);
    give(couple.b, -impulse, radius_b * lever - twist * normal);
  }

  /// Push, friction and twist do not affect each other's speeds, so one strike serves for all.
  /// Returns the square of the largest change of speed.
  [[gnu::always_inline]] double relax(const Couple& couple, Grip& grip, double friction,
                                      double twist_arm) const {
    const Vec3 relative = couple.a.velocity - couple.b.velocity;
    const double opening = dot(relative, grip.normal);
    const double push = glm::max(grip.mass * (grip.least_rate - opening), -grip.push);
    grip.push += push;
    const double limit = friction * grip.push;
    Vec3 rub = grip.rub -
               rub_mass * (relative - opening * grip.normal +
                           cross(grip.normal, radius_a * couple.a.spin + radius_b * couple.b.spin));
    rub *= glm::min(1.0, limit / std::sqrt(squared(rub) + 1e-300));
    rub -= std::exchange(grip.rub, rub);
    double twist =
        glm::clamp(grip.twist - twist_mass * dot(couple.a.spin - couple.b.spin, grip.normal),
                   -limit * twist_arm, limit * twist_arm);
    twist -= std::exchange(grip.twist, twist);
    strike(couple, grip.normal, push, rub, twist);
    return glm::max(push * push, squared(rub)) *
           squared(couple.a.inverse_mass + couple.b.inverse_mass);
  }
};

}  // namespace carom
