#pragma once

#include "core/sim/steps/springs/link_chunks.hpp"

namespace carom {

/// The pull of every link, four at a time and on several threads. A link's force depends on how far
/// it is stretched, and on which way that is changing. What it withholds while it returns, times
/// the distance moved, is dissipated.
class LinkForces {
 public:
  /// Hears of a link that has broken, with the force that `a` has lost and `b`'s opposite.
  using OnSnap = std::function<void(std::uint32_t a, std::uint32_t b, const Vec3& force)>;

  LinkForces() = default;
  /// `just_before` gives where each ball was an instant ago, to tell which way links are moving.
  LinkForces(const Scene& scene, const std::function<Vec3(std::size_t ball)>& just_before);

  std::size_t size() const { return size_; }
  /// Set each ball's before calling `pull`.
  Vec3Soa& positions() { return positions_; }
  const Vec3Soa& positions() const { return positions_; }
  /// Finds the forces, and returns the energy dissipated since the last call.
  double pull();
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
  /// Breaks the links that `pull` found too long, and returns the energy that they held.
  double snap(double time, const OnSnap& on_snap);
  /// The scene must still have the time that the solver began at.
  void write_to(Scene& scene) const;

 private:
  Vec3 span_between(const Vec3& from, const Vec3& to) const { return wrapped(box_, to - from); }
  void pull_chunk(LinkChunk& chunk) const;
  CAROM_AVX2 void pull_chunk_avx2(LinkChunk& chunk) const;

  std::vector<LinkChunk> chunks_;
  Vec3Soa positions_;
  std::vector<std::pair<std::uint32_t, double>>
      snapped_;  ///< links and when, since the solver began
  Box box_;
  Springs springs_;
  std::size_t size_ = 0;
  bool uses_avx2_ = has_avx2();
};

}  // namespace carom
