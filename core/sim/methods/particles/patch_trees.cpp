#include "core/sim/methods/particles/patch_trees.hpp"

#include "core/sim/methods/particles/constants.hpp"

namespace carom {
namespace {

void fit_cone(const SoftState& soft, const SoftPiece& piece, std::uint32_t index,
              PatchTrees::Patch& patch) {
  std::array<Vec3, kTrianglesPerPatch> normals;
  const std::span<const std::uint32_t> triangles = piece.mesh->patches.triangles[index];
  Vec3 sum;
  patch.chord = kInfinity;
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    const Vec3 area = area_vector(triangle_at(piece.corners_of(triangles[i]), soft.positions));
    if (piece.is_torn(triangles[i]) || area == Vec3(0)) return;
    sum += normals[i] = area * (1 / length(area));
  }
  patch.axis = unit_or(sum, normals[0]);
  double most = 0;
  for (std::size_t i = 0; i < triangles.size(); ++i)
    most = std::max(most, squared(normals[i] - patch.axis));
  patch.chord = std::sqrt(most);
}

}  // namespace

Bounds box_round(const SoftState& soft, const SoftPiece& piece, std::uint32_t patch,
                 std::span<const Vec3> values) {
  Vec3 low(kInfinity);
  Vec3 high(-kInfinity);
  const bool has_crumbs = !piece.crumbs.empty();
  for (const std::uint32_t own : piece.mesh->patches.vertices[patch]) {
    if (has_crumbs && soft.is_crumb[piece.first + own] != 0) continue;
    const Vec3& value = values[piece.first + own];
    low = {std::min(low.x, value.x), std::min(low.y, value.y), std::min(low.z, value.z)};
    high = {std::max(high.x, value.x), std::max(high.y, value.y), std::max(high.z, value.z)};
  }
  return {low, high};
}

PatchTrees::PatchTrees(const SoftState& soft) {
  for (const SoftPiece& piece : soft.pieces) {
    const std::size_t count = PatchNode::root_of(piece).count;
    trees_.push_back({std::vector<Patch>(count), std::vector<Bounds>(2 * count)});
  }
}

void PatchTrees::Tree::refit(const PatchNode& node, std::span<const std::uint32_t> changed) {
  if (changed.empty()) return;
  if (node.is_leaf()) {
    const Patch& patch = patches[node.first];
    boxes[node.index] = {patch.fitted.low - patch.margin, patch.fitted.high + patch.margin};
    return;
  }
  const auto split = static_cast<std::size_t>(
      std::ranges::lower_bound(changed, node.right().first) - changed.begin());
  refit(node.left(), changed.first(split));
  refit(node.right(), changed.subspan(split));
  const Bounds& left = boxes[node.left().index];
  const Bounds& right = boxes[node.right().index];
  boxes[node.index] = {min(left.low, right.low), max(left.high, right.high)};
}

void PatchTrees::fit(const SoftState& soft, const SoftPiece& piece, std::uint32_t index,
                     Patch& patch) const {
  const Bounds box = box_round(soft, piece, index, soft.positions);
  patch.fitted = {box.low - drift_, box.high - drift_};
  patch.margin =
      std::max(particles::kPatchMargin * piece.mesh->spacing, 2 * patch.speed * soft.horizon);
  patch.travel = patch.warp = 0;
  if (piece.touches_itself) fit_cone(soft, piece, index, patch);
}

void PatchTrees::renew(const SoftState& soft) {
  const Bounds mean{soft.mean_velocity, soft.mean_velocity};
  for (std::size_t i = 0; i < trees_.size(); ++i) {
    const SoftPiece& piece = soft.pieces[i];
    const double most_warp =
        piece.touches_itself ? particles::kPatchWarp * piece.mesh->spacing : kInfinity;
    Tree& tree = trees_[i];
    tree.renewed.clear();
    for (std::uint32_t index = 0; index < tree.patches.size(); ++index) {
      Patch& patch = tree.patches[index];
      if (trees_.size() == 1 && !piece.touches_itself) {
        patch.speed = soft.spread;  // only pairs of patches repay a closer bound
      } else {
        patch.velocities = box_round(soft, piece, index, soft.after);
        if (patch.velocities.empty()) patch.velocities = mean;
        patch.speed = furthest_between(patch.velocities, mean);
        patch.spread = piece.touches_itself ? length(patch.velocities.size()) : 0;
      }
      if (patch.travel + patch.speed * soft.horizon <= patch.margin &&
          patch.warp + patch.spread * soft.horizon <= most_warp)
        continue;
      fit(soft, piece, index, patch);
      tree.renewed.push_back(index);
    }
    tree.refit(PatchNode::root_of(piece), tree.renewed);
  }
}

void PatchTrees::follow(const SoftState& soft, double seconds) {
  drift_ += seconds * soft.mean_velocity;
  for (Tree& tree : trees_)
    for (Patch& patch : tree.patches) {
      patch.travel += seconds * patch.speed;
      patch.warp += seconds * patch.spread;
    }
}

void PatchTrees::expire_all() {
  for (Tree& tree : trees_)
    for (Patch& patch : tree.patches) patch.travel = kInfinity;
}

}  // namespace carom
