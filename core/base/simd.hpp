#pragma once

#include <array>
#include <cmath>
#include <cstdlib>
#include <cstring>

#include "core/base/vec.hpp"

// Four doubles at a time, through the compiler's own vectors. Each lane gets the same operations as
// a lone double would, so results do not depend on the instructions that carry them out.

/// Compiles a function, with all that it calls, for AVX2. Call it only if `has_wide_lanes()`.
/// Under its sanitizers GCC takes minutes over so large a function, so there it is left plain.
#if defined(__x86_64__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define CAROM_WIDE [[gnu::target("avx2"), gnu::flatten]]
#else
#define CAROM_WIDE
#endif

namespace carom {

/// CAROM_PLAIN_CPU in the environment turns them off, to check that they change nothing.
inline bool has_wide_lanes() {
#if defined(__x86_64__)
  return __builtin_cpu_supports("avx2") && std::getenv("CAROM_PLAIN_CPU") == nullptr;
#else
  return false;
#endif
}

/// Asks for a line of the cache ahead of its use.
inline void start_loading(const void* place) {
  __builtin_prefetch(place);
  asm volatile("" : : "r"(place));  // or GCC drops a function that does nothing else
}

inline constexpr std::size_t kLanes = 4;

using Lanes = double __attribute__((vector_size(8 * kLanes)));

[[gnu::always_inline]] inline Lanes all_lanes(double value) {
  return Lanes{value, value, value, value};
}

[[gnu::always_inline]] inline Lanes lane_sqrt(const Lanes& x) {
  return Lanes{std::sqrt(x[0]), std::sqrt(x[1]), std::sqrt(x[2]), std::sqrt(x[3])};
}

/// What comparing lanes gives: all bits set where it holds.
using LaneMask = decltype(Lanes{} < Lanes{});

[[gnu::always_inline]] inline Lanes lane_abs(const Lanes& x) {
  return __builtin_bit_cast(
      Lanes, __builtin_bit_cast(LaneMask, x) & ~__builtin_bit_cast(LaneMask, all_lanes(-0.0)));
}

[[gnu::always_inline]] inline Lanes lane_max(const Lanes& a, const Lanes& b) {
  return a > b ? a : b;
}

[[gnu::always_inline]] inline Lanes lane_min(const Lanes& a, const Lanes& b) {
  return a < b ? a : b;
}

[[gnu::always_inline]] inline Lanes negated_where(const LaneMask& mask, const Lanes& x) {
  return __builtin_bit_cast(Lanes, __builtin_bit_cast(LaneMask, x) ^
                                       (mask & __builtin_bit_cast(LaneMask, all_lanes(-0.0))));
}

/// Two neighbouring doubles from each of four places, as a first and a second for each lane.
[[gnu::always_inline]] inline std::array<Lanes, 2> lane_pairs(
    const std::array<const double*, kLanes>& rows, std::size_t column) {
  using Half = double __attribute__((vector_size(16)));
  std::array<Half, kLanes> halves;
  for (std::size_t i = 0; i < kLanes; ++i) std::memcpy(&halves[i], rows[i] + column, sizeof(Half));
  const Lanes even = __builtin_shufflevector(halves[0], halves[2], 0, 1, 2, 3);
  const Lanes odd = __builtin_shufflevector(halves[1], halves[3], 0, 1, 2, 3);
  return {__builtin_shufflevector(even, odd, 0, 4, 2, 6),
          __builtin_shufflevector(even, odd, 1, 5, 3, 7)};
}

/// The reverse.
[[gnu::always_inline]] inline void store_lane_pairs(const std::array<double*, kLanes>& rows,
                                                    std::size_t column, const Lanes& first,
                                                    const Lanes& second) {
  using Half = double __attribute__((vector_size(16)));
  const std::array<Half, kLanes> halves{
      __builtin_shufflevector(first, second, 0, 4), __builtin_shufflevector(first, second, 1, 5),
      __builtin_shufflevector(first, second, 2, 6), __builtin_shufflevector(first, second, 3, 7)};
  for (std::size_t i = 0; i < kLanes; ++i) std::memcpy(rows[i] + column, &halves[i], sizeof(Half));
}

/// Room for lanes, aligned so that no load of them straddles two lines of the cache.
struct alignas(8 * kLanes) Quad : std::array<double, kLanes> {};

/// Lanes at any address, over numbers of any type. GCC makes slow work of memcpy here.
struct [[gnu::packed, gnu::may_alias]] LooseLanes {
  Lanes lanes;
};

[[gnu::always_inline]] inline Lanes load_lanes(const void* from) {
  return static_cast<const LooseLanes*>(from)->lanes;
}

[[gnu::always_inline]] inline void store_lanes(void* to, const Lanes& lanes) {
  static_cast<LooseLanes*>(to)->lanes = lanes;
}

[[gnu::always_inline]] inline double lane_sum(const Lanes& x) {
  return x[0] + x[1] + x[2] + x[3];
}

}  // namespace carom
