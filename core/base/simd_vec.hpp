#pragma once

#include <span>
#include <vector>

#include "core/base/simd.hpp"

namespace carom {

/// Four vectors, one in each lane.
struct SimdVec3 {
  SimdDouble x{};
  SimdDouble y{};
  SimdDouble z{};

  Vec3 operator[](std::size_t lane) const { return {x[lane], y[lane], z[lane]}; }
};

[[gnu::always_inline]] inline SimdVec3 splat(const Vec3& v) {
  return {splat(v.x), splat(v.y), splat(v.z)};
}
[[gnu::always_inline]] inline SimdVec3 operator+(const SimdVec3& a, const SimdVec3& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
[[gnu::always_inline]] inline SimdVec3 operator-(const SimdVec3& a, const SimdVec3& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
[[gnu::always_inline]] inline SimdVec3 operator-(const SimdVec3& v) {
  return {-v.x, -v.y, -v.z};
}
[[gnu::always_inline]] inline SimdVec3 operator*(const SimdDouble& scale, const SimdVec3& v) {
  return {scale * v.x, scale * v.y, scale * v.z};
}
[[gnu::always_inline]] inline SimdDouble dot(const SimdVec3& a, const SimdVec3& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

[[gnu::always_inline]] inline SimdVec3 cross(const SimdVec3& a, const SimdVec3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// As `nearest_image`; `frequency` is 1 / `period`.
[[gnu::always_inline]] inline SimdVec3 nearest_images(const SimdVec3& v, const Vec3& period,
                                                      const Vec3& frequency) {
  constexpr double kRounder = 0x1.8p52;  // adding this and taking it away rounds to a whole number
  return v - SimdVec3{period.x * (v.x * frequency.x + kRounder - kRounder),
                      period.y * (v.y * frequency.y + kRounder - kRounder),
                      period.z * (v.z * frequency.z + kRounder - kRounder)};
}

/// A list of vectors kept as three lists of numbers, so that any four neighbours load as lanes.
/// Zeros follow the last, and lanes may reach into them.
class Vec3Soa {
 public:
  /// A cheap handle that a loop can keep in registers.
  template <class Byte>
  struct Access {
    Byte* start;
    std::size_t stride;  ///< in bytes

    Access from(std::size_t first) const { return {start + first * sizeof(double), stride}; }
    [[gnu::always_inline]] SimdVec3 load(std::size_t first) const {
      Byte* x = from(first).start;
      return {simd_load(x), simd_load(x + stride), simd_load(x + 2 * stride)};
    }
    [[gnu::always_inline]] void store(std::size_t first, const SimdVec3& v) const {
      Byte* x = from(first).start;
      simd_store(x, v.x);
      simd_store(x + stride, v.y);
      simd_store(x + 2 * stride, v.z);
    }
  };

  Vec3Soa() = default;
  explicit Vec3Soa(std::size_t size)
      : size_(size), stride_(size / kSimdWidth + 2), quads_(3 * stride_) {}

  std::size_t size() const { return size_; }
  Vec3 operator[](std::size_t i) const {
    const SimdStorage* x = &quads_[i / kSimdWidth];
    return {x[0][i % kSimdWidth], x[stride_][i % kSimdWidth], x[2 * stride_][i % kSimdWidth]};
  }
  void set(std::size_t i, const Vec3& v) {
    for (int axis = 0; axis < 3; ++axis)
      quads_[axis * stride_ + i / kSimdWidth][i % kSimdWidth] = v[axis];
  }
  Access<std::byte> simd() {
    return {std::as_writable_bytes(std::span(quads_)).data(), stride_ * sizeof(SimdStorage)};
  }
  Access<const std::byte> simd() const {
    return {std::as_bytes(std::span(quads_)).data(), stride_ * sizeof(SimdStorage)};
  }

 private:
  std::size_t size_ = 0;
  std::size_t stride_ = 0;
  std::vector<SimdStorage> quads_;
};

}  // namespace carom
