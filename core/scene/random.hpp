#pragma once

#include "core/scene/scene.hpp"

namespace carom {

/// SplitMix64 with our own distributions, since the standard library's differ between platforms.
/// Each random choice in a scene has its own stream, so one that takes more tries changes no other.
class Random {
 public:
  Random(std::int64_t seed, std::int64_t stream);

  double uniform();  ///< in [0, 1)
  double uniform(const Interval& range);
  Vec3 within(const Vec3& half_size);  ///< a point in a box about the origin
  Vec3 direction();
  Color color();  ///< bright, of any hue

 private:
  std::uint64_t next();

  std::uint64_t state_;
};

/// The scene's next stream.
inline Random draw_from(Scene& scene) {
  return {scene.seed, scene.draws++};
}

/// A colour from its hue in turns, its saturation and its value.
Color from_hsv(double hue, double saturation, double value);

}  // namespace carom
