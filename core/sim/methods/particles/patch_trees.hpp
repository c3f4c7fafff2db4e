#pragma once

#include "core/sim/methods/particles/soft_state.hpp"

namespace carom {

/// A range of a piece's patches, as a node of its tree.
struct PatchNode {
  std::uint32_t index = 0;  ///< depth first
  std::uint32_t first = 0;
  std::uint32_t count = 0;

  static PatchNode root_of(const SoftPiece& piece) {
    return {0, 0, piece.mesh->patches.triangles.size()};
  }
  bool is_leaf() const { return count == 1; }
  PatchNode left() const { return {index + 1, first, count / 2}; }
  PatchNode right() const { return {index + count / 2 * 2, first + count / 2, count - count / 2}; }
};

/// Boxes round the soft bodies' patches, as they were when last fitted. Each vertex stays within
/// `skin` of where it was then, but for a drift that all have in common.
class PatchTrees {
 public:
  /// How far a patch's normals are from an axis, as a chord of the unit sphere.
  struct Cone {
    Vec3 axis;
    double chord = 0;
  };

  void refit(const SoftState& soft);
  /// After the vertices have drifted at their velocities for some seconds.
  void follow(const SoftState& soft, double seconds);
  /// Whether that will still be so at the step's horizon.
  bool holds(const SoftState& soft) const { return strayed_ + soft.spread * soft.horizon <= skin_; }
  void expire() { strayed_ = kInfinity; }

  double skin() const { return skin_; }
  /// It is empty if all its triangles have torn.
  const Bounds& fitted(std::size_t piece, const PatchNode& node) const {
    return boxes_[piece][node.index];
  }
  /// It holds the node's vertices now.
  Bounds present(std::size_t piece, const PatchNode& node) const {
    const Bounds& box = fitted(piece, node);
    return {box.low + drift_ - strayed_, box.high + drift_ + strayed_};
  }
  const Cone& cone(std::size_t piece, std::uint32_t patch) const { return cones_[piece][patch]; }

 private:
  const Bounds& fit(const SoftState& soft, std::size_t piece, const PatchNode& node);

  std::vector<std::vector<Bounds>> boxes_;
  std::vector<std::vector<Cone>> cones_;
  std::vector<Vec3> fitted_positions_;
  Vec3 drift_;
  double strayed_ = kInfinity;
  double skin_ = 0;
};

}  // namespace carom
