#include "core/base/bracketing.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace carom {
namespace {

struct Counted {
  double (*of)(double);
  int calls = 0;

  Signal signal() {
    return [this](double time) { return ++calls, of(time); };
  }
  SignalSample at(double time) const { return {time, of(time)}; }
};

TEST(Bracketing, FindsASmoothCrossingInAFewTriesAndAJumpByHalving) {
  Counted smooth{[](double t) { return t * t * t - 2; }};
  EXPECT_NEAR(find_crossing(smooth.signal(), smooth.at(1), smooth.at(2), 1e-12), std::cbrt(2),
              1e-12);
  EXPECT_LE(smooth.calls, 9);
  Counted jump{[](double t) { return t >= 1.3 ? 1.0 : 0.0; }};
  const double found = find_crossing(jump.signal(), jump.at(1), jump.at(2), 1e-12);
  EXPECT_GE(found, 1.3);
  EXPECT_LE(found, 1.3 + 1e-12);
  EXPECT_LE(jump.calls, 41);
}

TEST(Bracketing, FindsASmoothPeakACornerAndTheTopOfAJump) {
  const auto peak_of = [](Counted& each) {
    return find_peak(each.signal(), {each.at(0), each.at(0.5), each.at(1)}, 1e-7);
  };
  Counted smooth{[](double t) { return std::cos(t - 0.6); }};
  EXPECT_NEAR(peak_of(smooth).time, 0.6, 1e-7);
  EXPECT_LE(smooth.calls, 14);
  Counted corner{[](double t) { return std::min(t, 2.4 - 3 * t); }};
  EXPECT_NEAR(peak_of(corner).time, 0.6, 1e-7);
  Counted jump{[](double t) { return t < 0.6 ? t : 0; }};
  EXPECT_NEAR(peak_of(jump).value, 0.6, 1e-7);
}

}  // namespace
}  // namespace carom
