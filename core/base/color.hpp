#pragma once

#include <array>

#include "core/base/vec.hpp"

namespace carom {

/// Red, green and blue in 0–1, as a screen shows them (sRGB).
using Color = Vec3;

/// Okabe and Ito's colours, which stay distinct under each common kind of colour blindness.
namespace colors {
inline constexpr Color kOrange{0.9, 0.62, 0};
inline constexpr Color kSkyBlue{0.34, 0.71, 0.91};
inline constexpr Color kGreen{0, 0.62, 0.45};
inline constexpr Color kYellow{0.94, 0.89, 0.26};
inline constexpr Color kBlue{0, 0.45, 0.7};
inline constexpr Color kVermilion{0.84, 0.37, 0};
inline constexpr Color kPurple{0.8, 0.47, 0.65};
inline constexpr std::array kAll{kOrange, kSkyBlue, kGreen, kVermilion, kPurple, kYellow, kBlue};
inline constexpr std::array kAxes{kVermilion, kGreen, kSkyBlue};
}  // namespace colors

/// One of those colours in turn, with a share of white, to two decimals.
inline Color distinct_color(std::size_t index, double white = 0.1) {
  return round(mix(colors::kAll[index % colors::kAll.size()], Color(1), white) * 100.0) / 100.0;
}

/// A colour from its hue in turns, its saturation and its value.
inline Color from_hsv(double hue, double saturation, double value) {
  const Vec3 pure = clamp(abs(fract(hue + Vec3(0, 2, 1) / 3.0) * 6.0 - 3.0) - 1.0, 0.0, 1.0);
  return value * mix(Vec3(1), pure, saturation);
}

}  // namespace carom
