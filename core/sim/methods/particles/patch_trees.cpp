#include "core/sim/methods/particles/patch_trees.hpp"

#include "core/sim/methods/particles/constants.hpp"

namespace carom {
namespace {

PatchTrees::Cone cone_round(const SoftState& soft, const SoftPiece& piece, std::uint32_t patch) {
  std::array<Vec3, kTrianglesPerPatch> normals;
  const std::span<const std::uint32_t> triangles = piece.mesh->patches.triangles[patch];
  Vec3 sum;
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    if (piece.is_torn(triangles[i])) return {{}, kInfinity};
    const Vec3 area = area_vector(triangle_at(piece.corners_of(triangles[i]), soft.positions));
    if (area == Vec3(0)) return {{}, kInfinity};
    sum += normals[i] = area * (1 / length(area));
  }
  const Vec3 axis = unit_or(sum, normals[0]);
  double most = 0;
  for (std::size_t i = 0; i < triangles.size(); ++i)
    most = std::max(most, squared(normals[i] - axis));
  return {axis, std::sqrt(most)};
}

}  // namespace

const Bounds& PatchTrees::fit(const SoftState& soft, std::size_t piece, const PatchNode& node) {
  const SoftPiece& own = soft.pieces[piece];
  Bounds box;
  if (node.is_leaf()) {
    for (const std::uint32_t vertex : own.mesh->patches.vertices[node.first])
      if (soft.is_crumb[own.first + vertex] == 0) box.include(soft.positions[own.first + vertex]);
    if (own.touches_itself) cones_[piece][node.first] = cone_round(soft, own, node.first);
  } else {
    const Bounds& left = fit(soft, piece, node.left());
    const Bounds& right = fit(soft, piece, node.right());
    box = {min(left.low, right.low), max(left.high, right.high)};
  }
  return boxes_[piece][node.index] = box;
}

void PatchTrees::refit(const SoftState& soft) {
  constexpr double kSpare = 1.5;  // of the travel in one step, when that is more than the skin
  boxes_.resize(soft.pieces.size());
  cones_.resize(soft.pieces.size());
  for (std::size_t i = 0; i < soft.pieces.size(); ++i) {
    const PatchNode root = PatchNode::root_of(soft.pieces[i]);
    boxes_[i].resize(2 * static_cast<std::size_t>(root.count));
    cones_[i].resize(root.count);
    fit(soft, i, root);
  }
  fitted_positions_ = soft.positions;
  drift_ = {};
  strayed_ = 0;
  skin_ = std::max(particles::kSkin * soft.spacing, kSpare * soft.spread * soft.horizon);
}

void PatchTrees::follow(const SoftState& soft, double seconds) {
  if (strayed_ == kInfinity) return;
  const Vec3 drift = drift_ += seconds * soft.mean_velocity;
  double most = 0;
  for (std::size_t i = 0; i < soft.positions.size(); ++i)
    if (soft.is_crumb[i] == 0)
      most = std::max(most, squared(soft.positions[i] - fitted_positions_[i] - drift));
  strayed_ = std::sqrt(most);
}

}  // namespace carom
