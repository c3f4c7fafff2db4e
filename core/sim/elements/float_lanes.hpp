#pragma once

// Between eight lanes of floats and the rows or doubles that they come from and go to.

#include "core/base/simd_float.hpp"
#include "core/sim/elements/padded_vectors.hpp"

namespace carom {

using EightIndices = std::array<std::uint32_t, kFloatWidth>;
using FourFloats = float __attribute__((vector_size(16)));
/// The first four lanes and the last four.
using DoubleHalves = std::array<SimdDouble, 2>;

[[gnu::always_inline]] inline SimdFloat joined(const FourFloats& low, const FourFloats& high) {
  return __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7);
}

[[gnu::always_inline]] inline SimdFloat narrowed(const SimdDouble& low, const SimdDouble& high) {
  return joined(__builtin_convertvector(low, FourFloats),
                __builtin_convertvector(high, FourFloats));
}
[[gnu::always_inline]] inline SimdFloat3 narrowed(const SimdVec3& low, const SimdVec3& high) {
  return {narrowed(low.x, high.x), narrowed(low.y, high.y), narrowed(low.z, high.z)};
}
[[gnu::always_inline]] inline void set_half(SimdFloat& lanes, std::size_t half,
                                            const SimdDouble& x) {
  const FourFloats four = __builtin_convertvector(x, FourFloats);
  std::memcpy(reinterpret_cast<char*>(&lanes) + half * sizeof(four), &four, sizeof(four));
}
[[gnu::always_inline]] inline void set_half(SimdFloat3& lanes, std::size_t half,
                                            const SimdVec3& v) {
  set_half(lanes.x, half, v.x);
  set_half(lanes.y, half, v.y);
  set_half(lanes.z, half, v.z);
}
[[gnu::always_inline]] inline DoubleHalves widened(const SimdFloat& x) {
  using EightDoubles = double __attribute__((vector_size(sizeof(DoubleHalves))));
  const EightDoubles all = __builtin_convertvector(x, EightDoubles);
  return {__builtin_shufflevector(all, all, 0, 1, 2, 3),
          __builtin_shufflevector(all, all, 4, 5, 6, 7)};
}
/// For a long sum, which a float would round badly.
[[gnu::always_inline]] inline SimdDouble partial_sums(const SimdFloat& x) {
  return widened(x + __builtin_shufflevector(x, x, 4, 5, 6, 7, 0, 1, 2, 3))[0];
}

[[gnu::always_inline]] inline SimdFloat simd_max(const SimdFloat& a, const SimdFloat& b) {
  return a > b ? a : b;
}
[[gnu::always_inline]] inline SimdFloat simd_max(const SimdFloat& a, float b) {
  return simd_max(a, SimdFloat{b, b, b, b, b, b, b, b});
}
[[gnu::always_inline]] inline SimdFloat simd_abs(const SimdFloat& x) {
  return simd_max(x, -x);
}
[[gnu::always_inline]] inline SimdFloat3 operator-(const SimdFloat3& v) {
  return {-v.x, -v.y, -v.z};
}
[[gnu::always_inline]] inline SimdFloat3 operator*(float scale, const SimdFloat3& v) {
  return {scale * v.x, scale * v.y, scale * v.z};
}
inline double horizontal_max(const SimdFloat& x) {
  return std::max({x[0], x[1], x[2], x[3], x[4], x[5], x[6], x[7]});
}

/// Rounds a strain or an angle to about 6e-14, so that its square is never subnormal, and slow.
[[gnu::always_inline]] inline SimdFloat without_noise(const SimdFloat& x) {
  constexpr float kRounder = 0x1p-21F;
  return x + kRounder - kRounder;
}
[[gnu::always_inline]] inline SimdFloat3 without_noise(const SimdFloat3& v) {
  return {without_noise(v.x), without_noise(v.y), without_noise(v.z)};
}

[[gnu::always_inline]] inline void store_floats(float* to, const SimdFloat& lanes) {
  simd_store(to, __builtin_bit_cast(SimdDouble, lanes));
}
[[gnu::always_inline]] inline SimdFloat gather(const float* all, const EightIndices& at) {
  return SimdFloat{all[at[0]], all[at[1]], all[at[2]], all[at[3]],
                   all[at[4]], all[at[5]], all[at[6]], all[at[7]]};
}

/// The vectors of lanes i and i + 4, each padded with a zero.
[[gnu::always_inline]] inline std::array<DoubleHalves, 4> double_rows_of(const SimdFloat3& v) {
  const auto [a, b, c, d] = transposed_halves({v.x, v.y, v.z, SimdFloat{}});
  return {widened(a), widened(b), widened(c), widened(d)};
}

/// Each lane's vector, padded with a zero.
[[gnu::always_inline]] inline void store_rows(const SimdFloat3& v, FourFloats* rows) {
  const std::array<SimdFloat, 4> pairs = transposed_halves({v.x, v.y, v.z, SimdFloat{}});
#pragma GCC unroll 4
  for (std::size_t i = 0; i < 4; ++i) {
    rows[i] = __builtin_shufflevector(pairs[i], pairs[i], 0, 1, 2, 3);
    rows[i + 4] = __builtin_shufflevector(pairs[i], pairs[i], 4, 5, 6, 7);
  }
}

/// The reverse, for rows at some places.
[[gnu::always_inline]] inline SimdFloat3 gather(const FourFloats* rows, const EightIndices& at) {
  const auto [x, y, z, padding] =
      transposed_halves({joined(rows[at[0]], rows[at[4]]), joined(rows[at[1]], rows[at[5]]),
                         joined(rows[at[2]], rows[at[6]]), joined(rows[at[3]], rows[at[7]])});
  return {x, y, z};
}

}  // namespace carom
