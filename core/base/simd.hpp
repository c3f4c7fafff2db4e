#pragma once

#include <array>
#include <cmath>
#include <cstdlib>
#include <cstring>

#include "core/base/vec.hpp"

// Four doubles at a time, through the compiler's own vectors. Each lane gets the same operations as
// a lone double would, so results do not depend on the instructions that carry them out.

/// Compiles a function, with all that it calls, for AVX2. Call it only if `has_avx2()`.
/// Clang refuses such a function, and GCC's sanitizers take minutes over it, so there it is plain.
#if defined(__x86_64__) && !(__clang__ || __SANITIZE_ADDRESS__ || __SANITIZE_THREAD__)
#define CAROM_AVX2 [[gnu::target("avx2"), gnu::flatten]]
#else
#define CAROM_AVX2
#endif

namespace carom {

/// CAROM_PLAIN_CPU in the environment turns them off, to check that they change nothing.
inline bool has_avx2() {
#if defined(__x86_64__)
  static const bool is_wanted = std::getenv("CAROM_PLAIN_CPU") == nullptr;
  return __builtin_cpu_supports("avx2") && is_wanted;
#else
  return false;
#endif
}

/// Asks for a line of the cache ahead of its use.
inline void prefetch_line(const void* place) {
  __builtin_prefetch(place);
  asm volatile("" : : "r"(place));  // or GCC drops a function that does nothing else
}

[[gnu::always_inline]] inline void prefetch_lines(const void* first, std::size_t bytes) {
  constexpr std::size_t kLine = 64;
#pragma GCC unroll 40
  for (std::size_t i = 0; i < bytes; i += kLine) prefetch_line(static_cast<const char*>(first) + i);
}

inline constexpr std::size_t kSimdWidth = 4;

using SimdDouble = double __attribute__((vector_size(8 * kSimdWidth)));

[[gnu::always_inline]] inline SimdDouble splat(double value) {
  return SimdDouble{value, value, value, value};
}

[[gnu::always_inline]] inline SimdDouble simd_sqrt(const SimdDouble& x) {
  return SimdDouble{std::sqrt(x[0]), std::sqrt(x[1]), std::sqrt(x[2]), std::sqrt(x[3])};
}

/// What comparing lanes gives: all bits set where it holds.
using SimdMask = decltype(SimdDouble{} < SimdDouble{});

[[gnu::always_inline]] inline SimdDouble simd_abs(const SimdDouble& x) {
  return __builtin_bit_cast(
      SimdDouble, __builtin_bit_cast(SimdMask, x) & ~__builtin_bit_cast(SimdMask, splat(-0.0)));
}

[[gnu::always_inline]] inline SimdDouble simd_max(const SimdDouble& a, const SimdDouble& b) {
  return a > b ? a : b;
}

[[gnu::always_inline]] inline SimdDouble simd_min(const SimdDouble& a, const SimdDouble& b) {
  return a < b ? a : b;
}

/// Two neighbouring doubles from each of four places, as a first and a second for each lane.
[[gnu::always_inline]] inline std::array<SimdDouble, 2> gather_pairs(
    const std::array<const double*, kSimdWidth>& rows, std::size_t column) {
  using Half = double __attribute__((vector_size(16)));
  std::array<Half, kSimdWidth> halves;
  for (std::size_t i = 0; i < kSimdWidth; ++i)
    std::memcpy(&halves[i], rows[i] + column, sizeof(Half));
  const SimdDouble even = __builtin_shufflevector(halves[0], halves[2], 0, 1, 2, 3);
  const SimdDouble odd = __builtin_shufflevector(halves[1], halves[3], 0, 1, 2, 3);
  return {__builtin_shufflevector(even, odd, 0, 4, 2, 6),
          __builtin_shufflevector(even, odd, 1, 5, 3, 7)};
}

/// Room for lanes, aligned so that no load of them straddles two lines of the cache.
struct alignas(8 * kSimdWidth) SimdStorage : std::array<double, kSimdWidth> {};

/// SimdDouble at any address, over numbers of any type. GCC makes slow work of memcpy here.
struct [[gnu::packed, gnu::may_alias]] UnalignedSimd {
  SimdDouble lanes;
};

[[gnu::always_inline]] inline SimdDouble simd_load(const void* from) {
  return static_cast<const UnalignedSimd*>(from)->lanes;
}

[[gnu::always_inline]] inline void simd_store(void* to, const SimdDouble& lanes) {
  static_cast<UnalignedSimd*>(to)->lanes = lanes;
}

[[gnu::always_inline]] inline double horizontal_sum(const SimdDouble& x) {
  return x[0] + x[1] + x[2] + x[3];
}

}  // namespace carom
