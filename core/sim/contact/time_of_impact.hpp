#pragma once

#include "core/geometry/manifold.hpp"
#include "core/sim/contact/broad_phase.hpp"

namespace carom {

/// Rules out most pairs by the line of their centres, along which the gap between their bounding
/// spheres is a parabola. It serves one object against many.
class BoundingSphereFilter {
 public:
  BoundingSphereFilter(const BodyState& own, double from, double until)
      : path_(own.path_at(from)),
        radius_(own.collider.radius),
        from_(from),
        seconds_(until - from) {
    radius_ += own.curve.acceleration_rate * seconds_ * seconds_ * seconds_ / 6;
  }

  /// `shift` takes the other object to its image beside this one.
  [[gnu::always_inline]] bool may_meet(const BodyState& other, const Vec3& shift) const {
    const Path apart = path_ - other.path_at(from_);
    const Vec3 q = apart.position - shift;
    const double rate =
        dot(q, apart.velocity) + seconds_ / 2 * glm::min(0.0, dot(q, apart.acceleration));
    return squared(q) + 2 * seconds_ * glm::min(0.0, rate) <=
           squared(radius_ + other.collider.radius +
                   other.curve.acceleration_rate * seconds_ * seconds_ * seconds_ / 6) *
               kMargin;
  }

 private:
  static constexpr double kMargin = 1.0002;  ///< more than the loosest touch

  Path path_;
  double radius_;
  double from_;
  double seconds_;
};

/// Times within the step, which neither body's clock has passed.
struct SearchWindow {
  double from = 0;
  double until = 0;
  double horizon = 0;  ///< to which their paths hold; at least `until`
};

/// When a pair, touching or not, next closes faster than `min_closing`. A time after `until` is
/// only one that it cannot precede, unless that is after the horizon.
double time_of_impact(const World& world, Pair& pair, const SearchWindow& window,
                      double min_closing, ManifoldBuilder& manifolds);

/// The gap within which a pair counts as touching.
double touching_gap(const BodyState& a, const BodyState& b);

}  // namespace carom
