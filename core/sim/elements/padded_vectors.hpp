#pragma once

#include <utility>

#include "core/base/simd_vec.hpp"

namespace carom {

using FourIndices = std::array<std::uint32_t, kSimdWidth>;

/// Vectors that are each padded to four numbers, so that one is loaded or stored in one go.
class PaddedVectors {
 public:
  using Rows = std::array<SimdDouble, kSimdWidth>;

  /// A cheap handle that a loop can keep in a register.
  struct Access {
    SimdStorage* all;

    [[gnu::always_inline]] SimdDouble operator[](std::uint32_t at) const {
      return simd_load(all + at);
    }
    [[gnu::always_inline]] SimdVec3 gather(const FourIndices& at) const {
      const std::array<const double*, kSimdWidth> places{all[at[0]].data(), all[at[1]].data(),
                                                         all[at[2]].data(), all[at[3]].data()};
      const auto [x, y] = gather_pairs(places, 0);
      return {x, y, gather_pairs(places, 2)[0]};
    }
    /// From the vectors at some places to those at others.
    [[gnu::always_inline]] SimdVec3 span(const FourIndices& from, const FourIndices& to) const {
      const Access& own = *this;
      return lanes_of({own[to[0]] - own[from[0]], own[to[1]] - own[from[1]],
                       own[to[2]] - own[from[2]], own[to[3]] - own[from[3]]});
    }
    [[gnu::always_inline]] void add(std::uint32_t at, const SimdDouble& more) const {
      simd_store(all + at, simd_load(all + at) + more);
    }
    [[gnu::always_inline]] void add(const FourIndices& at, const Rows& more) const {
#pragma GCC unroll 4
      for (std::size_t i = 0; i < kSimdWidth; ++i) add(at[i], more[i]);
    }
  };

  [[gnu::always_inline]] static SimdVec3 lanes_of(const Rows& rows) {
    const SimdDouble xz01 = __builtin_shufflevector(rows[0], rows[1], 0, 4, 2, 6);
    const SimdDouble xz23 = __builtin_shufflevector(rows[2], rows[3], 0, 4, 2, 6);
    return {
        __builtin_shufflevector(xz01, xz23, 0, 1, 4, 5),
        __builtin_shufflevector(__builtin_shufflevector(rows[0], rows[1], 1, 5, 3, 7),
                                __builtin_shufflevector(rows[2], rows[3], 1, 5, 3, 7), 0, 1, 4, 5),
        __builtin_shufflevector(xz01, xz23, 2, 3, 6, 7)};
  }
  /// The reverse.
  [[gnu::always_inline]] static Rows rows_of(const SimdVec3& v) {
    const SimdDouble padding{};
    const SimdDouble even = __builtin_shufflevector(v.x, v.y, 0, 4, 2, 6);
    const SimdDouble odd = __builtin_shufflevector(v.x, v.y, 1, 5, 3, 7);
    const SimdDouble even_rest = __builtin_shufflevector(v.z, padding, 0, 4, 2, 6);
    const SimdDouble odd_rest = __builtin_shufflevector(v.z, padding, 1, 5, 3, 7);
    return {__builtin_shufflevector(even, even_rest, 0, 1, 4, 5),
            __builtin_shufflevector(odd, odd_rest, 0, 1, 4, 5),
            __builtin_shufflevector(even, even_rest, 2, 3, 6, 7),
            __builtin_shufflevector(odd, odd_rest, 2, 3, 6, 7)};
  }

  Access access() {
    return {all_.data()};
  }
  Access resized(std::size_t count) {
    all_.resize(count);
    return access();
  }
  Access copied(std::span<const Vec3> vectors, double scale = 1) {
    SimdStorage* next = resized(vectors.size()).all;
    for (const Vec3& each : vectors)
      simd_store(next++, scale * SimdDouble{each.x, each.y, each.z, 0});
    return access();
  }
  /// Gives them out, and leaves zeros.
  void move_to(Vec3* vectors, double scale = 1) {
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
