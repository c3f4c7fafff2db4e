#pragma once

#include <span>
#include <vector>

#include "core/base/simd.hpp"

namespace carom {

/// Four vectors, one in each lane.
struct LaneVec {
  Lanes x{};
  Lanes y{};
  Lanes z{};

  Vec3 operator[](std::size_t lane) const { return {x[lane], y[lane], z[lane]}; }
};

[[gnu::always_inline]] inline LaneVec all_lanes(const Vec3& v) {
  return {all_lanes(v.x), all_lanes(v.y), all_lanes(v.z)};
}
[[gnu::always_inline]] inline LaneVec operator+(const LaneVec& a, const LaneVec& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
[[gnu::always_inline]] inline LaneVec operator-(const LaneVec& a, const LaneVec& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
[[gnu::always_inline]] inline LaneVec operator*(const Lanes& scale, const LaneVec& v) {
  return {scale * v.x, scale * v.y, scale * v.z};
}
[[gnu::always_inline]] inline Lanes dot(const LaneVec& a, const LaneVec& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

[[gnu::always_inline]] inline LaneVec cross(const LaneVec& a, const LaneVec& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// As `nearest_image`; `frequency` is 1 / `period`.
[[gnu::always_inline]] inline LaneVec nearest_images(const LaneVec& v, const Vec3& period,
                                                     const Vec3& frequency) {
  constexpr double kRounder = 0x1.8p52;  // adding this and taking it away rounds to a whole number
  return v - LaneVec{period.x * (v.x * frequency.x + kRounder - kRounder),
                     period.y * (v.y * frequency.y + kRounder - kRounder),
                     period.z * (v.z * frequency.z + kRounder - kRounder)};
}

/// Room for a LaneVec.
struct QuadVec {
  std::array<Quad, 3> axes{};

  Vec3 operator[](std::size_t lane) const { return {axes[0][lane], axes[1][lane], axes[2][lane]}; }
  void set(std::size_t lane, const Vec3& v) {
    for (int axis = 0; axis < 3; ++axis) axes[axis][lane] = v[axis];
  }
  [[gnu::always_inline]] LaneVec load() const {
    return {load_lanes(axes.data()), load_lanes(&axes[1]), load_lanes(&axes[2])};
  }
  [[gnu::always_inline]] void store(const LaneVec& v) {
    store_lanes(axes.data(), v.x);
    store_lanes(&axes[1], v.y);
    store_lanes(&axes[2], v.z);
  }
};

/// A list of vectors kept as three lists of numbers, so that any four neighbours load as lanes.
/// Zeros follow the last, and lanes may reach into them.
class Columns {
 public:
  /// A cheap handle that a loop can keep in registers.
  template <class Byte>
  struct Access {
    Byte* start;
    std::size_t stride;  ///< in bytes

    Access from(std::size_t first) const { return {start + first * sizeof(double), stride}; }
    [[gnu::always_inline]] LaneVec load(std::size_t first) const {
      Byte* x = from(first).start;
      return {load_lanes(x), load_lanes(x + stride), load_lanes(x + 2 * stride)};
    }
    [[gnu::always_inline]] void store(std::size_t first, const LaneVec& v) const {
      Byte* x = from(first).start;
      store_lanes(x, v.x);
      store_lanes(x + stride, v.y);
      store_lanes(x + 2 * stride, v.z);
    }
  };

  Columns() = default;
  explicit Columns(std::size_t size)
      : size_(size), stride_(size / kLanes + 2), quads_(3 * stride_) {}

  std::size_t size() const { return size_; }
  Vec3 operator[](std::size_t i) const {
    const Quad* x = &quads_[i / kLanes];
    return {x[0][i % kLanes], x[stride_][i % kLanes], x[2 * stride_][i % kLanes]};
  }
  void set(std::size_t i, const Vec3& v) {
    for (int axis = 0; axis < 3; ++axis) quads_[axis * stride_ + i / kLanes][i % kLanes] = v[axis];
  }
  Access<std::byte> lanes() {
    return {std::as_writable_bytes(std::span(quads_)).data(), stride_ * sizeof(Quad)};
  }
  Access<const std::byte> lanes() const {
    return {std::as_bytes(std::span(quads_)).data(), stride_ * sizeof(Quad)};
  }

 private:
  std::size_t size_ = 0;
  std::size_t stride_ = 0;
  std::vector<Quad> quads_;
};

}  // namespace carom
