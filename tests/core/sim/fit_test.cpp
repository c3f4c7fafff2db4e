#include "core/sim/analysis/fit.hpp"

#include "tests/support/scenes.hpp"

namespace carom {
namespace {

FitResult fitted(const std::string& members, const FitCurve& curve,
                 const std::vector<std::string>& names) {
  Fit fit(draft_of(R"({"box": {"walls": "none"}, )" + members + "}").start, {curve}, names);
  while (fit.advance() < 1) {
  }
  return fit.result();
}

const char* const kGlider =
    R"("parameters": [{"name": "x0", "value": 0}, {"name": "v", "value": 1}, {"name": "idle"}],
  "balls": [{"name": "b", "position": ["=x0", 0, 0], "velocity": ["=v", 0, 0]}])";

TEST(Fits, OfSteadyMotionAreThoseOfLinearRegressionWithItsStandardErrors) {
  // The line is 1.1 + 1.96 t, its residuals' squares add to 0.072, and Σ(t − 2)² is 10.
  const FitResult result =
      fitted(kGlider, {"b.x", {{3, 6.8}, {0, 1.1}, {1, 3}, {2, 5.2}, {4, 9}}}, {"x0", "v"});
  const double variance = (0.0036 + 0.0324 + 0.0324 + 0.0036) / 3;
  EXPECT_NEAR(result.values[0].value, 1.1, 1e-6);
  EXPECT_NEAR(result.values[1].value, 1.96, 1e-6);
  EXPECT_NEAR(result.errors[0], std::sqrt(variance * (0.2 + 0.4)), 1e-6);
  EXPECT_NEAR(result.errors[1], std::sqrt(variance / 10), 1e-6);
  EXPECT_NEAR(result.rms, std::sqrt(0.6 * variance), 1e-9);
}

TEST(Fits, FindAFrequencyAndADampingFromAPoorGuess) {
  Random random(3, 0);
  FitCurve curve{"b.x"};
  const double rate = std::sqrt(90 - 0.15 * 0.15);
  for (int i = 0; i < 300; ++i) {
    const double t = i / 30.0;
    curve.points.emplace_back(
        t, 0.2 * std::exp(-0.15 * t) * (std::cos(rate * t) + 0.15 / rate * std::sin(rate * t)) +
               random.uniform({-0.004, 0.004}));
  }
  const FitResult result = fitted(
      R"("parameters": [{"name": "k", "value": 30}, {"name": "c", "value": 0}], "balls": [{"name": "b", "position": [1.2, 0, 0]}],
    "joints": [{"type": "spring", "ends": [null, "b"], "points": [[0, 0, 0], null], "relaxed": 1, "stiffness": "=k", "damping": "=c"}])",
      {"b.x - 1", curve.points}, {"k", "c"});
  EXPECT_NEAR(result.values[0].value, 90, 3 * result.errors[0]);
  EXPECT_NEAR(result.values[1].value, 0.3, 3 * result.errors[1]);
  EXPECT_NEAR(result.rms, 0.004 / std::sqrt(3), 3e-4);
}

TEST(Fits, RefuseWhatTheDataCannotDecide) {
  const std::vector<Vec2> points{{0, 1}, {1, 2}, {2, 3.1}};
  EXPECT_THROW(fitted(kGlider, {"b.x", points}, {"v", "idle"}), InputError);
  EXPECT_THROW(fitted(kGlider, {"b.x + idle", points}, {"x0", "idle"}), InputError);
  EXPECT_THROW(fitted(kGlider, {"b.x", {{1, 2}}}, {"v"}), InputError);
  EXPECT_THROW(fitted(kGlider, {"b.x", {{-1, 2}, {1, 2}}}, {"v"}), InputError);
}

}  // namespace
}  // namespace carom
