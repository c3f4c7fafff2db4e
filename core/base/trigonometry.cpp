// An angle is reduced to n·π/2 + r with |r| ≤ π/4, by Cody and Waite's method or, when it is large,
// Payne and Hanek's (1983). Taylor series in r do the rest.

#include <cmath>
#include <cstdint>

#include "core/base/double_double.hpp"
#include "core/base/math.hpp"

namespace carom::math {
namespace {

constexpr DoubleDouble kHalfPi{0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};
/// π/2 in pieces of 33 bits, whose products with any n below 2²⁰ are exact, and then the rest.
constexpr std::array kHalfPiPieces{0x1.921fb544p+0, 0x1.0b4611a6p-34, 0x1.3198a2ep-69,
                                   0x1.b839a252049c1p-104};
constexpr double kLargeAngle = 1e6;

/// The binary digits of 2/π after the point.
constexpr std::array<std::uint32_t, 38> kTwoOverPi{
    0xA2F9836E, 0x4E441529, 0xFC2757D1, 0xF534DDC0, 0xDB629599, 0x3C439041, 0xFE5163AB, 0xDEBBC561,
    0xB7246E3A, 0x424DD2E0, 0x06492EEA, 0x09D1921C, 0xFE1DEB1C, 0xB129A73E, 0xE88235F5, 0x2EBB4484,
    0xE99C7026, 0xB45F7E41, 0x3991D639, 0x835339F4, 0x9C845F8B, 0xBDF9283B, 0x1FF897FF, 0xDE05980F,
    0xEF2F118B, 0x5A0A6D1F, 0x6D367ECF, 0x27CB09B7, 0x4F463F66, 0x9E5FEA2D, 0x7527BAC7, 0xEBE5F17B,
    0x3D0739F7, 0x8A5292EA, 0x6BFB5FB1, 0x1F8D5D08, 0x56033046, 0xFC7B6BAB};

struct ReducedAngle {
  std::uint32_t quadrant = 0;
  DoubleDouble rest;
};

/// 32 digits of 2/π, from the one that is worth 2^−first. There are only zeros before the point.
std::uint32_t digits_from(int first) {
  const int place = first - 1 + 64;
  const auto word = [](int i) -> std::uint64_t { return i < 2 ? 0 : kTwoOverPi[i - 2]; };
  return static_cast<std::uint32_t>((word(place / 32) << 32U | word(place / 32 + 1)) >>
                                    (32 - place % 32));
}

/// With x = m·2^e, only 192 digits of 2/π matter: earlier ones add whole turns, and later ones
/// nothing.
ReducedAngle reduce_large(double x) {
  constexpr int kWords = 6;
  const int exponent = std::ilogb(x) - 52;
  const auto mantissa = static_cast<std::uint64_t>(std::ldexp(x, -exponent));
  std::array<std::uint32_t, kWords> product{};  // the least significant first, in units of 2^−190
  for (int half = 0; half < 2; ++half) {
    std::uint64_t carry = 0;
    for (int i = 0; i + half < kWords; ++i) {
      carry += product[i + half] + (mantissa >> (32 * half) & 0xFFFFFFFFU) *
                                       digits_from(exponent - 1 + 32 * (kWords - 1 - i));
      product[i + half] = static_cast<std::uint32_t>(carry);
      carry >>= 32U;
    }
  }
  const std::uint32_t quadrant = (product.back() + (1U << 29U)) >> 30U;
  DoubleDouble fraction{static_cast<std::int32_t>(product.back() - (quadrant << 30U)) * 0x1p-30};
  for (int i = kWords - 2; i >= 0; --i)
    fraction = fraction + DoubleDouble{std::ldexp(product[i], 32 * i - 190)};
  return {quadrant, fraction * kHalfPi};
}

/// Of a finite angle that is not negative.
ReducedAngle reduce(double x) {
  if (x <= kHalfPi.high / 2) return {0, {x}};
  if (x > kLargeAngle) return reduce_large(x);
  const auto quadrant = static_cast<std::uint32_t>(std::round(x / kHalfPi.high));
  DoubleDouble rest{x};
  for (const double piece : kHalfPiPieces) rest = rest + DoubleDouble{-piece * quadrant};
  return {quadrant, rest};
}

/// sin(quadrant·π/2 + r)
double sine_in(std::uint32_t quadrant, const DoubleDouble& r) {
  constexpr auto kSine = inverse_factorials<8>(3, 2);
  constexpr auto kCosine = inverse_factorials<8>(4, 2);
  const double square = r.high * r.high;
  const double size =
      quadrant % 2 == 0
          ? r.high + (r.low * (1 - square / 2) - r.high * square * polynomial(kSine, -square))
          : 1 - (square / 2 + (r.high * r.low - square * square * polynomial(kCosine, -square)));
  return quadrant % 4 < 2 ? size : -size;
}

/// For x from 0 to 1: atan x = atan c + atan((x − c) / (1 + xc)), where c is the eighth below x.
double arctangent_of_fraction(double x) {
  constexpr std::array kOfEighths{0.0,
                                  0.12435499454676144,
                                  0.24497866312686414,
                                  0.35877067027057225,
                                  0.4636476090008061,
                                  0.5585993153435624,
                                  0.6435011087932844,
                                  0.7188299996216245,
                                  0.7853981633974483};
  constexpr auto kSeries = inverse_odd_numbers<9>(3);
  const auto eighths = static_cast<int>(8 * x);
  const double t = (x - eighths / 8.0) / (1 + x * (eighths / 8.0));
  return kOfEighths[eighths] + (t - t * (t * t) * polynomial(kSeries, -t * t));
}

}  // namespace

double sin(double x) {
  if (!std::isfinite(x)) return x * 0;
  const auto [quadrant, rest] = reduce(std::abs(x));
  return std::copysign(1.0, x) * sine_in(quadrant, rest);
}

double cos(double x) {
  if (!std::isfinite(x)) return x * 0;
  const auto [quadrant, rest] = reduce(std::abs(x));
  return sine_in(quadrant + 1, rest);
}

double tan(double x) {
  return sin(x) / cos(x);
}

double atan2(double y, double x) {
  if (std::isnan(x) || std::isnan(y)) return x + y;
  const double across = std::abs(x);
  const double up = std::abs(y);
  const bool is_steep = up > across;
  const double slope = up == 0 ? 0 : up == across ? 1 : is_steep ? across / up : up / across;
  const double turn =
      is_steep == std::signbit(x) ? arctangent_of_fraction(slope) : -arctangent_of_fraction(slope);
  const double quadrants = is_steep ? 1 : std::signbit(x) ? 2 : 0;
  return std::copysign(quadrants * kHalfPi.high + (turn + quadrants * kHalfPi.low), y);
}

double atan(double x) {
  return atan2(x, 1);
}
double asin(double x) {
  return atan2(x, std::sqrt((1 - x) * (1 + x)));
}
double acos(double x) {
  return atan2(std::sqrt((1 - x) * (1 + x)), x);
}

}  // namespace carom::math
