#pragma once

#include <array>
#include <cstddef>

// Sums and products with their rounding errors kept (Dekker, 1971), and Taylor series.
namespace carom::math {

/// A number as the sum of two doubles, good to about 105 bits.
struct DoubleDouble {
  double high = 0;
  double low = 0;
};

inline DoubleDouble exact_sum(double a, double b) {
  const double sum = a + b;
  const double part_of_b = sum - a;
  return {sum, (a - (sum - part_of_b)) + (b - part_of_b)};
}

/// Each factor must be below 2^995, so that splitting it does not overflow.
inline DoubleDouble exact_product(double a, double b) {
  const auto halves = [](double x) {
    const double scaled = (0x1p27 + 1) * x;
    const double high = scaled - (scaled - x);
    return DoubleDouble{high, x - high};
  };
  const auto [a1, a2] = halves(a);
  const auto [b1, b2] = halves(b);
  return {a * b, a1 * b1 - a * b + a1 * b2 + a2 * b1 + a2 * b2};
}

inline DoubleDouble operator+(const DoubleDouble& a, const DoubleDouble& b) {
  const DoubleDouble sum = exact_sum(a.high, b.high);
  return exact_sum(sum.high, sum.low + a.low + b.low);
}

inline DoubleDouble operator*(const DoubleDouble& a, const DoubleDouble& b) {
  const DoubleDouble product = exact_product(a.high, b.high);
  return exact_sum(product.high, product.low + a.high * b.low + a.low * b.high);
}

/// The coefficients 1/first!, 1/(first + stride)!, …
template <std::size_t Count>
constexpr std::array<double, Count> inverse_factorials(int first, int stride) {
  std::array<double, Count> terms{};
  double factorial = 1;
  int n = 1;
  for (std::size_t i = 0; i < Count; ++i) {
    while (n < first + stride * static_cast<int>(i)) factorial *= ++n;
    terms[i] = 1 / factorial;
  }
  return terms;
}

/// The coefficients 1/first, 1/(first + 2), …
template <std::size_t Count>
constexpr std::array<double, Count> inverse_odd_numbers(int first) {
  std::array<double, Count> terms{};
  for (std::size_t i = 0; i < Count; ++i) terms[i] = 1.0 / (first + 2 * static_cast<int>(i));
  return terms;
}

/// A polynomial by Horner's rule, from its constant term up.
template <std::size_t Count>
double polynomial(const std::array<double, Count>& terms, double x) {
  double sum = terms.back();
  for (std::size_t i = Count - 1; i-- > 0;) sum = terms[i] + x * sum;
  return sum;
}

}  // namespace carom::math
