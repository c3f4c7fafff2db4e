#include "core/base/math.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "core/base/random.hpp"

namespace carom {
namespace {

constexpr double kMaxUlps = 4;
constexpr int kSamples = 20'000;

using Exact = long double;

double ulps_off(double found, Exact exact) {
  const auto rounded = static_cast<double>(exact);
  if (std::isnan(rounded)) return std::isnan(found) ? 0 : kInfinity;
  if (rounded == 0 && found == 0)
    return std::signbit(found) == std::signbit(rounded) ? 0 : kInfinity;
  if (found == rounded) return 0;
  return static_cast<double>(std::abs(found - exact) /
                             (std::nextafter(std::abs(rounded), kInfinity) - std::abs(rounded)));
}

std::vector<double> edge_cases() {
  std::vector<double> cases{std::nan("")};
  // The last is the double that is nearest to a multiple of π/2.
  for (const double x : {0.0, 5e-324, 1e-300, 0.5, 1.0, 2.0, 3.0, kPi / 4, kPi / 2, kPi, 709.7,
                         745.0, 1e6, 1e22, 1.7e308, kInfinity, std::ldexp(6381956970095103.0, 797)})
    cases.insert(cases.end(), {x, -x});
  return cases;
}

/// Of every size in turn: any double, everyday ones, those near 1, and those near a quarter turn.
double draw(Random& random, int sample) {
  const double unit = random.uniform({-1, 1});
  const auto scaled = [&](double low, double high) {
    return std::ldexp(unit, static_cast<int>(random.uniform({low, high})));
  };
  switch (sample % 5) {
    case 0:
      return scaled(-1070, 1024);
    case 1:
      return scaled(-4, 22);
    case 2:
      return 1 + scaled(-50, 0);
    case 3:
      return std::round(scaled(1, 30)) * (kPi / 2);
    default:
      return unit;
  }
}

void expect_close(const char* name, double (*ours)(double), Exact (*theirs)(Exact)) {
  Random random(1, 0);
  std::vector<double> arguments = edge_cases();
  for (int i = 0; i < kSamples; ++i) arguments.push_back(draw(random, i));
  for (const double x : arguments)
    ASSERT_LE(ulps_off(ours(x), theirs(x)), kMaxUlps) << name << " of " << std::hexfloat << x;
}

void expect_close(const char* name, double (*ours)(double, double), Exact (*theirs)(Exact, Exact)) {
  Random random(2, 0);
  std::vector<Vec2> arguments;
  for (const double x : edge_cases())
    for (const double y : edge_cases()) arguments.emplace_back(x, y);
  for (int i = 0; i < kSamples; ++i) {
    const double x = draw(random, i);
    arguments.emplace_back(x, draw(random, i / 5));
    arguments.emplace_back(x, random.uniform({-700, 700}) / std::log(x));  // powers of every size
  }
  for (const Vec2& at : arguments)
    ASSERT_LE(ulps_off(ours(at.x, at.y), theirs(at.x, at.y)), kMaxUlps)
        << name << " of " << std::hexfloat << at.x << ", " << at.y;
}

TEST(PortableMath, IsWithinAFewUlpsOfTheSystems) {
  expect_close("sin", math::sin, sinl);
  expect_close("cos", math::cos, cosl);
  expect_close("tan", math::tan, tanl);
  expect_close("asin", math::asin, asinl);
  expect_close("acos", math::acos, acosl);
  expect_close("atan", math::atan, atanl);
  expect_close("atan2", math::atan2, atan2l);
  expect_close("exp", math::exp, expl);
  expect_close("log", math::log, logl);
  expect_close("log10", math::log10, log10l);
  expect_close("pow", math::pow, powl);
  expect_close("cbrt", math::cbrt, cbrtl);
  expect_close("hypot", math::hypot, hypotl);
}

TEST(PortableMath, IsExactOnWholePowers) {
  double power = 1;
  for (int n = 0; n <= 22; ++n, power *= 10) {
    EXPECT_EQ(math::pow(10, n), power);
    EXPECT_EQ(math::log10(power), n);
  }
  for (int n = -3000; n <= 3000; ++n) {
    ASSERT_EQ(math::cbrt(1.0 * n * n * n), n);
    ASSERT_EQ(math::pow(n, 3), 1.0 * n * n * n);
  }
}

}  // namespace
}  // namespace carom
