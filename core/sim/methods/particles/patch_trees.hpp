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

inline bool boxes_meet(const Bounds& a, const Bounds& b, double reach) {
  return a.low.x - b.high.x <= reach && b.low.x - a.high.x <= reach &&
         a.low.y - b.high.y <= reach && b.low.y - a.high.y <= reach &&
         a.low.z - b.high.z <= reach && b.low.z - a.high.z <= reach;
}

/// The furthest that a point of one box is from a point of another.
inline double furthest_between(const Bounds& a, const Bounds& b) {
  return length(max(a.high - b.low, b.high - a.low));
}

/// Of a patch's vertices but its crumbs, in some list of theirs.
Bounds box_round(const SoftState& soft, const SoftPiece& piece, std::uint32_t patch,
                 std::span<const Vec3> values);

/// Padded boxes round the soft bodies' patches. They drift at the mean velocity, and each is fitted
/// again only when its own patch may have left it.
class PatchTrees {
 public:
  struct Patch {
    Bounds fitted;  ///< with no padding. It is empty if all its triangles have torn.
    double margin = 0;
    /// Its normals were within this chord of the axis.
    Vec3 axis;
    double chord = kInfinity;

    Bounds velocities;
    double speed = 0;           ///< the most that any of those differs from the mean
    double spread = 0;          ///< and from each other, if its piece can touch itself
    double travel = kInfinity;  ///< the integrals of those two since it was fitted
    double warp = 0;
  };

  explicit PatchTrees(const SoftState& soft);

  /// Notes the vertices' velocities, and fits the patches that they would take out of bounds before
  /// the step's horizon.
  void renew(const SoftState& soft);
  /// After the vertices have drifted at those for some seconds.
  void follow(const SoftState& soft, double seconds);
  void expire_all();

  /// In order, those that `renew` has just fitted.
  std::span<const std::uint32_t> renewed(std::size_t piece) const { return trees_[piece].renewed; }
  const Patch& patch(std::size_t piece, std::uint32_t patch) const {
    return trees_[piece].patches[patch];
  }
  /// Without the drift.
  const Bounds& padded(std::size_t piece, const PatchNode& node) const {
    return trees_[piece].boxes[node.index];
  }
  /// It holds the node's vertices now.
  Bounds present(std::size_t piece, const PatchNode& node) const {
    const Patch& own = patch(piece, node.first);
    return node.is_leaf()
               ? Bounds{own.fitted.low + drift_ - own.travel, own.fitted.high + drift_ + own.travel}
               : Bounds{padded(piece, node).low + drift_, padded(piece, node).high + drift_};
  }

 private:
  struct Tree {
    std::vector<Patch> patches;
    std::vector<Bounds> boxes;
    std::vector<std::uint32_t> renewed;

    void refit(const PatchNode& node, std::span<const std::uint32_t> changed);
  };

  void fit(const SoftState& soft, const SoftPiece& piece, std::uint32_t index, Patch& patch) const;

  std::vector<Tree> trees_;
  Vec3 drift_;
};

}  // namespace carom
