#pragma once

#include "core/sim/steps/collision/broad_phase.hpp"

namespace carom {

/// Rules out most pairs by the line of their centres, along which the gap between their bounding
/// spheres is a parabola. It serves one object against many.
class BoundingSphereFilter {
 public:
  BoundingSphereFilter(const BodyState& own, double from, double until)
      : path_(own.path_at(from)),
        radius_(own.collider.radius),
        from_(from),
        seconds_(until - from) {}

  /// `shift` takes the other object to its image beside this one.
  [[gnu::always_inline]] bool may_meet(const BodyState& other, const Vec3& shift) const {
    const Path apart = path_ - other.path_at(from_);
    const Vec3 q = apart.position - shift;
    const double rate =
        dot(q, apart.velocity) + seconds_ / 2 * glm::min(0.0, dot(q, apart.acceleration));
    return squared(q) + 2 * seconds_ * glm::min(0.0, rate) <=
           squared(radius_ + other.collider.radius) * kMargin;
  }

 private:
  static constexpr double kMargin = 1.0002;  ///< more than the loosest touch

  Path path_;
  double radius_;
  double from_;
  double seconds_;
};

/// When a pair, touching or not, next closes faster than `min_closing`, between two times of the
/// substep that neither body's clock has passed. kNever if it does not.
double time_of_impact(const World& world, Pair& pair, double from, double until,
                      double min_closing);

}  // namespace carom
