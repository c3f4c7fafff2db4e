#pragma once

#include "core/sim/methods/stepped/heap_pairs.hpp"

namespace carom {

/// The narrow phase of a heap. A pair's manifold is found once it could touch, and is then followed
/// from substep to substep and from step to step, until its bodies have moved too far past each
/// other. Its members are scratch buffers.
class HeapContacts {
 public:
  struct Substep {
    const StepState& state;
    HeapBodies& heap;
    std::span<HeapPair> pairs;
    std::vector<PackedManifold>& manifolds;
    float seconds = 0;
    double step = 0;  ///< the usual length of the whole step
  };

  /// Brings the manifolds up to date, and adds whatever else could touch in the substep.
  void renew(const Substep& now);

 private:
  /// One thread's share of the pairs.
  struct Chunk {
    ManifoldBuilder builder;
    std::vector<CachedPoint> old;
    std::vector<CachedPoint> fresh;
    std::vector<PackedManifold> added;
  };

  static void refresh(const Substep& now, std::uint32_t index, Chunk& chunk);
  static void find_manifold(const Substep& now, HeapPair& pair, float reach, Chunk& chunk);
  static void pack(const Substep& now, std::uint32_t index, Chunk& chunk);

  std::vector<Chunk> chunks_;
};

}  // namespace carom
