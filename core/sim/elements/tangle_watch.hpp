#pragma once

#include "core/scene/soft.hpp"

namespace carom {

/// Helps a solid that has been crushed flat or turned inside out to get its shape back.
class TangleWatch {
 public:
  explicit TangleWatch(const SoftSolid& solid);

  /// For each step, with the cells' forces on the vertices. `crush` is the most of its volume that
  /// any part of a cell has lost.
  [[gnu::noinline]] void follow(std::span<const Vec3> positions, std::span<const Vec3> forces,
                                double crush);

  /// Whether it has no proper outside, and so must be free to pass through itself.
  bool is_tangled() const { return is_tangled_; }
  /// The share to add to its cells' stiffness in bending. A coarse mesh can hold a disclination in
  /// place, and stiffer bending pushes that out through the surface.
  double untying() const { return untying_; }

 private:
  std::shared_ptr<const SoftMesh> mesh_;
  double gentle_force_;
  bool starts_deformed_;  ///< and has not yet been looked at
  bool is_tangled_ = false;
  double untying_ = 0;
  int steps_to_wait_ = 0;
};

}  // namespace carom
