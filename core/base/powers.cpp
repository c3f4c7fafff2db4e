// Exponentials as 2ⁿ·eʳ with |r| ≤ ½ ln 2, and logarithms as n·ln 2 + 2·artanh s with |s| < 0.18,
// each by its Taylor series. The leading terms keep twice the digits, as a power's exponent needs.

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "core/base/double_double.hpp"
#include "core/base/math.hpp"

namespace carom::math {
namespace {

constexpr double kInfinite = std::numeric_limits<double>::infinity();
constexpr double kNotANumber = std::numeric_limits<double>::quiet_NaN();
constexpr DoubleDouble kLn2{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
constexpr DoubleDouble kLog10OfE{0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57};
constexpr DoubleDouble kTwoThirds{0x1.5555555555555p-1, 0x1.5555555555555p-55};
/// Past this, an exponential is zero or infinite.
constexpr double kLargestExponent = 750;

double exponential(const DoubleDouble& x) {
  constexpr auto kSeries = inverse_factorials<13>(3, 1);
  if (!(std::abs(x.high) < kLargestExponent)) return x.high < 0 ? 0 : x.high * kInfinite;
  const double twos = std::round(x.high / kLn2.high);
  const DoubleDouble r = x + kLn2 * DoubleDouble{-twos};
  const DoubleDouble square = r * r;
  const DoubleDouble rest{square.high / 2,
                          square.low / 2 + square.high * r.high * polynomial(kSeries, r.high)};
  return std::ldexp((DoubleDouble{1} + r + rest).high, static_cast<int>(twos));
}

/// Of a finite number above zero.
DoubleDouble logarithm(double x) {
  constexpr auto kSeries = inverse_odd_numbers<11>(5);
  int twos = 0;
  double m = std::frexp(x, &twos);
  if (m < std::numbers::sqrt2 / 2) {
    m *= 2;
    --twos;
  }
  const double rough = (m - 1) / (m + 1);
  const DoubleDouble s{
      rough, (DoubleDouble{m - 1} + exact_sum(m, 1) * DoubleDouble{-rough}).high / (m + 1)};
  const DoubleDouble cube = s * s * s;
  const DoubleDouble rest{2 * cube.high * rough * rough * polynomial(kSeries, rough * rough)};
  return kLn2 * DoubleDouble{static_cast<double>(twos)} + (s + s + (kTwoThirds * cube + rest));
}

bool has_logarithm(double x) {
  return x > 0 && x < kInfinite;
}
double logarithm_at_edge(double x) {
  return x == 0 ? -kInfinite : x < 0 ? kNotANumber : x;
}

double power_of_size(double size, double exponent) {
  if (size == 1) return 1;
  // An exponent this large takes even the neighbours of 1 out of range.
  if (!has_logarithm(size) || std::abs(exponent) > 0x1p64)
    return (size > 1) == (exponent > 0) ? kInfinite : 0;
  return exponential(logarithm(size) * DoubleDouble{exponent});
}

}  // namespace

double exp(double x) {
  return exponential({x});
}
double log(double x) {
  return has_logarithm(x) ? logarithm(x).high : logarithm_at_edge(x);
}
double log10(double x) {
  return has_logarithm(x) ? (logarithm(x) * kLog10OfE).high : logarithm_at_edge(x);
}

double pow(double base, double exponent) {
  if (exponent == 0 || base == 1) return 1;
  if (std::isnan(base) || std::isnan(exponent)) return kNotANumber;
  if (base < 0 && std::isfinite(base) && exponent != std::floor(exponent)) return kNotANumber;
  const double size = power_of_size(std::abs(base), exponent);
  return std::abs(std::fmod(exponent, 2)) == 1 ? std::copysign(size, base) : size;
}

double cbrt(double x) {
  if (!has_logarithm(std::abs(x))) return x;
  return std::copysign(exponential(logarithm(std::abs(x)) * kTwoThirds * DoubleDouble{0.5}), x);
}

double hypot(double x, double y) {
  if (std::isinf(x) || std::isinf(y)) return kInfinite;
  if (std::isnan(x) || std::isnan(y) || x == 0 || y == 0) return std::abs(x) + std::abs(y);
  const int twos = std::ilogb(std::max(std::abs(x), std::abs(y)));
  const double a = std::ldexp(x, -twos);
  const double b = std::ldexp(y, -twos);
  return std::ldexp(std::sqrt(a * a + b * b), twos);
}

}  // namespace carom::math
