#pragma once

#include "core/sim/steps/obstacles.hpp"

namespace carom {

/// A soft step takes its obstacles to move smoothly. One that is struck, or that slips from under a
/// load, is jolted into the soft bodies instead, and pushing it back out would make energy. So
/// steps must be short while there are jolts.
class JoltWatch {
 public:
  /// The greatest speed by which the last step misjudged an obstacle that was near, or by which
  /// an impact within some seconds could change one's velocity.
  double top_speed(StepState& state, double seconds);
  /// Ends a step.
  void remember(std::span<const Obstacle> obstacles);

 private:
  struct Expected {
    BodyIndex body = 0;
    Twist velocity;
  };

  double coming_jolt(StepState& state, BodyIndex index, double seconds);

  std::vector<Expected> expected_;
  Scratch<ManifoldBuilder> manifolds_;
};

}  // namespace carom
