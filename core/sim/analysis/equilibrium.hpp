#pragma once

#include "core/sim/frame.hpp"

namespace carom {

/// A scene with no bounce, drag, dampers, rules or formulas of parameters, and with nothing moving.
Scene stilled(Scene scene);

/// The frame that a run of any moment's scene would begin with. Throws InputError.
Frame frame_to_run(Scene scene);

/// Finds where a stilled scene rests, by dynamic relaxation: it is let go, and stopped again each
/// time that its kinetic energy peaks.
class EquilibriumSearch {
 public:
  explicit EquilibriumSearch(Scene scene) : scene_(std::move(scene)) {}

  /// Lets it go once. Returns whether it is at rest. Throws InputError if it never will be.
  bool advance();
  const Scene& scene() const { return scene_; }

 private:
  Scene scene_;
  int rounds_ = 0;
};

}  // namespace carom
