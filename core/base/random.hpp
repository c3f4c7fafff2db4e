#pragma once

#include <cstdint>

#include "core/base/color.hpp"
#include "core/base/interval.hpp"

namespace carom {

/// SplitMix64 with our own distributions, since the standard library's differ between platforms.
/// Each random choice in a scene has its own stream, so one that takes more tries changes no other.
class Random {
 public:
  Random(std::int64_t seed, std::int64_t stream);

  double uniform();  ///< in [0, 1)
  double uniform(const Interval& range);
  Vec3 within(const Vec3& half_size);      ///< a point in a box about the origin
  Vec3 direction(bool is_planar = false);  ///< if so, with no z
  double normal();                         ///< with a mean of 0 and a variance of 1
  Color color();                           ///< a tint of one of the distinct colours

 private:
  std::uint64_t next();

  std::uint64_t state_;
};

}  // namespace carom
