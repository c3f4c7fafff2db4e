#pragma once

#include "core/geometry/convex.hpp"

namespace carom {

/// A direction along which two convex hulls are furthest apart, or overlap least.
struct SeparatingAxis {
  Vec3 normal;  ///< from b toward a
  double gap = -kInfinity;
  /// The face of each hull that the axis comes from, or that lies beside its edge.
  std::array<std::optional<std::uint32_t>, 2> faces;
};

/// The separating axis test between two small hulls. It keeps nothing but memory between tests.
class SeparatingAxisTest {
 public:
  /// Stops at the first axis that parts them by more than `margin`. A face is preferred to another
  /// axis that is no more than `bias` better, since it gives a steadier manifold.
  SeparatingAxis find(const Convex& a, const Convex& b, double margin, double bias);

  /// After `find`: a face axis that they touch along, within `tolerance`, and that a velocity of a
  /// relative to b closes much more slowly than `best`. So a box slides on over a seam.
  std::optional<SeparatingAxis> sliding_axis(const SeparatingAxis& best, const Vec3& velocity,
                                             double tolerance) const;

 private:
  /// What is known of one hull's faces, and of the other's vertices against them.
  struct Side {
    const Convex* hull = nullptr;
    std::array<double, kMaxSmallHull> gaps{};
    /// For each vertex, a bit for each face that it is well outside of.
    std::array<std::uint64_t, kMaxSmallHull> outcodes{};
  };

  SeparatingAxis face_axis(int side, std::uint32_t face) const;
  SeparatingAxis best_face(int side, double margin);

  SeparatingAxis best_edges(bool culls) const;
  SeparatingAxis search(double margin, double bias);
  CAROM_AVX2 SeparatingAxis search_avx2(double margin, double bias);

  std::array<Side, 2> sides_;

  bool uses_avx2_ = has_avx2();
};

}  // namespace carom
