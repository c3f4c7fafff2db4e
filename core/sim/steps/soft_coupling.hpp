#pragma once

#include "core/sim/methods/particles/soft_steps.hpp"
#include "core/sim/steps/jolts.hpp"

namespace carom {

/// Soft bodies and rigid things take turns. In a soft step, whatever is near is an obstacle that
/// moves as its path says, and gives way as its contacts let it. The impulse that it gets is then a
/// force on it through that same step, which its own method takes like any other. So momentum is
/// kept at every moment, and what touches nothing soft is never disturbed.
class SoftCoupling {
 public:
  SoftCoupling(const Scene& scene, const World& world) : soft_(scene, world) {}

  /// Takes a step from now, or lets them sleep on. Returns the seconds until the next.
  double step(StepState& state, Islands& islands);

  const SoftSteps& soft() const { return soft_; }
  void mark_contacts(Frame& frame) const;

 private:
  /// An object that the soft bodies push or pull, with the sum of its contacts with them. That is
  /// shown at one of their points.
  struct Pressed {
    BodyIndex body = 0;
    Vec3 arm;
    Vec3 normal;
    Vec3 force;
  };

  std::vector<Obstacle> find_obstacles(StepState& state, const Islands& islands);
  bool disturbs(const StepState& state, const Islands& islands, const Obstacle& obstacle) const;
  void press(StepState& state, Islands& islands, std::span<const Obstacle> obstacles,
             double seconds);

  SoftSteps soft_;
  std::vector<Pressed> pressed_;
  JoltWatch jolts_;
  Scratch<ObstacleFinder> finder_;
};

}  // namespace carom
