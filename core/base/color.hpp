#pragma once

#include "core/base/vec.hpp"

namespace carom {

/// Red, green and blue in 0–1, as a screen shows them (sRGB).
using Color = Vec3;

/// A colour from its hue in turns, its saturation and its value.
inline Color from_hsv(double hue, double saturation, double value) {
  const Vec3 pure = clamp(abs(fract(hue + Vec3(0, 2, 1) / 3.0) * 6.0 - 3.0) - 1.0, 0.0, 1.0);
  return value * mix(Vec3(1), pure, saturation);
}

}  // namespace carom
