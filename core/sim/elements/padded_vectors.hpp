#pragma once

#include "core/base/simd_vec.hpp"

namespace carom {

using FourIndices = std::array<std::uint32_t, kSimdWidth>;

/// The vectors at four places, in lanes.
[[gnu::always_inline]] inline SimdVec3 gather(const Vec3* all, const FourIndices& at) {
  const std::array places{&all[at[0]].x, &all[at[1]].x, &all[at[2]].x, &all[at[3]].x};
  const auto [x, y] = gather_pairs(places, 0);
  return {x, y, gather_pairs(places, 1)[1]};
}

/// Sums of vectors that are each padded to four numbers, so that one is added to in one go. They
/// are zeros between uses.
class PaddedVectors {
 public:
  /// A cheap handle that a loop can keep in a register.
  struct Access {
    SimdStorage* all;

    [[gnu::always_inline]] void add(std::uint32_t at, const SimdDouble& more) const {
      simd_store(all + at, simd_load(all + at) + more);
    }
  };

  Access resized(std::size_t count) {
    all_.resize(count);
    return {all_.data()};
  }
  /// Gives them out, times a scale, and leaves zeros.
  void move_to(Vec3* vectors, double scale) {
    for (SimdStorage& each : all_) {
      const SimdDouble scaled = scale * simd_load(&each);
      *vectors++ = {scaled[0], scaled[1], scaled[2]};
      simd_store(&each, SimdDouble{});
    }
  }

 private:
  std::vector<SimdStorage> all_;
};

}  // namespace carom
