#pragma once

#include "core/scene/soft_queries.hpp"
#include "core/scene/solids.hpp"

namespace carom {

/// A soft body as it lies, taken as rigid, for finding what it overlaps before a run.
class SoftCollider {
 public:
  /// Whether triangles with a pinned corner count. They may be built into what cannot give way.
  enum class Pinned : std::uint8_t { Skipped, Included };

  SoftCollider(const Scene& scene, std::size_t soft);

  /// If the other's gap is under `least_gap`, the move that takes it a margin clear where it is
  /// deepest. Clearing the rest may take more. The other is no half-space.
  std::optional<Vec3> push_on(const Placed& other, double least_gap, Pinned pinned) const;
  /// The same for another soft body, which has been shifted.
  std::optional<Vec3> push_on(const SoftCollider& other, const Vec3& shift, double least_gap) const;
  /// Whether a pinned vertex is in the other, or touches it.
  bool is_built_into(const Placed& other) const;
  /// The least among the vertices that are not pinned.
  double gap_to_half_space(const Pose& pose) const;

  std::size_t index() const { return index_; }
  /// The gap that a run keeps round it.
  double margin() const { return margin_; }
  /// An overlap that is left alone.
  double slack() const { return slack_; }
  /// The same where it has no room to move.
  double snug_slack() const;

 private:
  bool encloses(const Vec3& point) const;
  /// Null if no triangle counts.
  const Solid* surface(Pinned pinned) const;

  std::size_t index_;
  bool is_closed_;
  double spacing_;
  double margin_;
  double slack_;
  Bounds bounds_;
  std::vector<Vec3> positions_;
  std::vector<bool> is_pinned_;
  std::vector<TriangleCorners> triangles_;
  mutable std::array<SharedSolid, 2> surfaces_;  ///< by Pinned, made when first needed
};

}  // namespace carom
