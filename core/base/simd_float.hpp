#pragma once

#include <array>
#include <cmath>

#include "core/base/simd.hpp"
#include "core/base/vec.hpp"

namespace carom {

// Eight floats at a time, on the same terms as simd.hpp. Keep them in memory aligned to 32 bytes.

inline constexpr std::size_t kFloatWidth = 8;
using SimdFloat = float __attribute__((vector_size(4 * kFloatWidth)));

struct SimdFloat3 {
  SimdFloat x{};
  SimdFloat y{};
  SimdFloat z{};

  void set(std::size_t lane, const glm::vec3& v) {
    x[lane] = v.x;
    y[lane] = v.y;
    z[lane] = v.z;
  }
};

/// A matrix, by its columns.
struct SimdFloat3x3 {
  std::array<SimdFloat3, 3> columns;
};

[[gnu::always_inline]] inline SimdFloat3 operator+(const SimdFloat3& a, const SimdFloat3& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
[[gnu::always_inline]] inline SimdFloat3 operator-(const SimdFloat3& a, const SimdFloat3& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
[[gnu::always_inline]] inline SimdFloat3 operator*(const SimdFloat& scale, const SimdFloat3& v) {
  return {scale * v.x, scale * v.y, scale * v.z};
}
[[gnu::always_inline]] inline SimdFloat3 operator*(const SimdFloat3x3& m, const SimdFloat3& v) {
  return v.x * m.columns[0] + v.y * m.columns[1] + v.z * m.columns[2];
}
[[gnu::always_inline]] inline SimdFloat dot(const SimdFloat3& a, const SimdFloat3& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
[[gnu::always_inline]] inline SimdFloat dot(const SimdFloat3& a, const glm::vec3& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
[[gnu::always_inline]] inline SimdFloat3 cross(const SimdFloat3& a, const SimdFloat3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// `mask` is what comparing lanes gives.
[[gnu::always_inline]] inline SimdFloat3 choose(const decltype(SimdFloat{} > 0) & mask,
                                                const SimdFloat3& a, const SimdFloat3& b) {
  return {mask ? a.x : b.x, mask ? a.y : b.y, mask ? a.z : b.z};
}

/// From numbers of any type.
[[gnu::always_inline]] inline SimdFloat load_floats(const void* from) {
  return __builtin_bit_cast(SimdFloat, simd_load(from));
}

[[gnu::always_inline]] inline SimdFloat square_root(const SimdFloat& x) {
  return SimdFloat{std::sqrt(x[0]), std::sqrt(x[1]), std::sqrt(x[2]), std::sqrt(x[3]),
                   std::sqrt(x[4]), std::sqrt(x[5]), std::sqrt(x[6]), std::sqrt(x[7])};
}
[[gnu::always_inline]] inline double square_root(double x) {
  return std::sqrt(x);
}

/// A bit for each lane that is above zero.
[[gnu::always_inline]] inline std::uint32_t positive_lanes(const SimdFloat& x) {
  using Bits = decltype(x > 0);
  Bits bits = (x > 0) & Bits{1, 2, 4, 8, 16, 32, 64, 128};
  bits |= __builtin_shufflevector(bits, bits, 4, 5, 6, 7, 0, 1, 2, 3);
  bits |= __builtin_shufflevector(bits, bits, 2, 3, 0, 1, 6, 7, 4, 5);
  return bits[0] | bits[1];
}

using FloatSquare = std::array<SimdFloat, kFloatWidth>;

/// Turns rows into columns, within each half.
[[gnu::always_inline]] inline std::array<SimdFloat, 4> transposed_halves(
    const std::array<SimdFloat, 4>& rows) {
  const SimdFloat a = __builtin_shufflevector(rows[0], rows[1], 0, 8, 1, 9, 4, 12, 5, 13);
  const SimdFloat b = __builtin_shufflevector(rows[0], rows[1], 2, 10, 3, 11, 6, 14, 7, 15);
  const SimdFloat c = __builtin_shufflevector(rows[2], rows[3], 0, 8, 1, 9, 4, 12, 5, 13);
  const SimdFloat d = __builtin_shufflevector(rows[2], rows[3], 2, 10, 3, 11, 6, 14, 7, 15);
  return {__builtin_shufflevector(a, c, 0, 1, 8, 9, 4, 5, 12, 13),
          __builtin_shufflevector(a, c, 2, 3, 10, 11, 6, 7, 14, 15),
          __builtin_shufflevector(b, d, 0, 1, 8, 9, 4, 5, 12, 13),
          __builtin_shufflevector(b, d, 2, 3, 10, 11, 6, 7, 14, 15)};
}

/// Turns eight rows into eight columns.
[[gnu::always_inline]] inline FloatSquare transposed(const FloatSquare& rows) {
  const std::array<SimdFloat, 4> top = transposed_halves({rows[0], rows[1], rows[2], rows[3]});
  const std::array<SimdFloat, 4> bottom = transposed_halves({rows[4], rows[5], rows[6], rows[7]});
  FloatSquare columns;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < 4; ++i) {
    columns[i] = __builtin_shufflevector(top[i], bottom[i], 0, 1, 2, 3, 8, 9, 10, 11);
    columns[i + 4] = __builtin_shufflevector(top[i], bottom[i], 4, 5, 6, 7, 12, 13, 14, 15);
  }
  return columns;
}

}  // namespace carom
