#pragma once

#include "core/sim/joints/linkage.hpp"

namespace carom {

/// Keeps a scene's joints whole while it is made ready to run.
class Assembly {
 public:
  /// Fills in what the joints leave out, and fixes them in their objects as those lie now.
  explicit Assembly(Scene& scene);

  /// Moves objects until their joints hold, and warns of it. Throws InputError if one cannot.
  void fit_positions(Warnings& warnings);
  /// Takes from their velocities what would break a joint, and warns of it.
  void fit_velocities(Warnings& warnings);

 private:
  Scene& scene_;
  std::vector<Linkage> linkages_;
};

/// The scene with each jointed object of `wanted` as near to its position and rotation there as the
/// joints allow, and with the rest of its mechanism following. Objects are matched by id.
Scene posed(Scene scene, const Scene& wanted);

}  // namespace carom
