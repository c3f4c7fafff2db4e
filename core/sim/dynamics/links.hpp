#pragma once

#include <functional>

#include "core/sim/dynamics/link_chunks.hpp"

namespace carom {

/// The pull of a structure's links, four at a time and on several threads. A link's force depends
/// on how far it is stretched, and on which way that is changing. The force that it lacks while it
/// returns, times the distance moved, is the hysteresis loss.
class LinkForces {
 public:
  /// Hears of a link that has broken, with the force that `a` has lost and `b`'s opposite. Returns
  /// how far b has moved from a since the last pull.
  using OnSnap = std::function<Vec3(std::uint32_t a, std::uint32_t b, const Vec3& force)>;

  LinkForces(const Scene& scene, std::size_t balls, std::span<const StructureLink> links);

  std::size_t size() const { return size_; }
  /// Set each ball's before calling `pull`.
  Vec3Soa& positions() { return positions_; }
  const Vec3Soa& positions() const { return positions_; }
  /// Finds the forces for a step in which the fastest vibration turns by `phase` radians. Returns
  /// the energy dissipated since the last call.
  double pull(double phase);
  /// Adds up the forces on four balls, from a multiple of four, and then forgets them. Different
  /// balls may be taken at once.
  [[gnu::always_inline]] SimdVec3 take_forces(std::size_t first) {
    SimdVec3 sum;
    for (LinkChunk& chunk : chunks_) {
      const std::size_t own = first - chunk.first_ball;
      if (own >= chunk.forces.size()) continue;
      sum = sum + chunk.forces.simd().load(own);
      chunk.forces.simd().store(own, {});
    }
    return sum;
  }
  /// Breaks the links that `pull` found too long, and returns the energy that they held halfway
  /// since the pull before.
  double snap(double time, const OnSnap& on_snap);
  /// The links that are whole, one by one.
  void list(std::vector<StructureLink>& links) const;
  /// The scene must still have the time that the solver began at.
  void write_to(Scene& scene) const;
  Vec3 span_between(const Vec3& from, const Vec3& to) const { return wrapped(box_, to - from); }

 private:
  void pull_chunk(LinkChunk& chunk) const;
  CAROM_AVX2 void pull_chunk_avx2(LinkChunk& chunk) const;

  std::vector<LinkChunk> chunks_;
  Vec3Soa positions_;
  std::vector<std::pair<std::uint32_t, double>>
      snapped_;  ///< links and when, since the solver began
  Box box_;
  Springs springs_;
  std::size_t size_ = 0;
  double gain_ = 0;
  bool uses_avx2_ = has_avx2();
};

}  // namespace carom
