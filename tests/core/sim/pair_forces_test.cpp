#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>

#include "core/reflect/formula.hpp"
#include "core/sim/analysis/force_report.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

std::string in_space(const std::string& members) {
  return R"({"box": {"walls": "none"}, )" + members + "}";
}

TEST(Gravitation, ACometReturnsThroughAClosePassInSiUnits) {
  constexpr double kPull = 6.674e-11 * 2e30;
  const double axis = 1 / (2 / 1.5e11 - 5000.0 * 5000 / kPull);
  const Frame end = run(
      in_space(R"("time_step": 86400, "forces": [{"type": "gravitation", "strength": 6.674e-11}],
      "balls": [{"radius": 7e8, "mass": 2e30}, {"radius": 1e4, "mass": 1e12, "position": [1.5e11, 0, 0], "velocity": [0, 5000, 0]}])"),
      2 * kPi * std::sqrt(axis * axis * axis / kPull));
  EXPECT_TRUE(near(end.scene.balls[1].position / 1.5e11, {1, 0, 0}, 1e-6));
}

TEST(PairForces, ManyBallsGetWhatAPlainSumGives) {
  const std::vector<std::pair<std::string, double (*)(double)>> laws{
      {R"({"type": "gravitation", "strength": 2})", [](double r) { return 2 / (r * r); }},
      {R"js({"type": "pair", "potential": "(0.1/r)^6", "range": 0.4})js",
       [](double r) { return r < 0.4 ? -6 * std::pow(0.1 / r, 6) / r : 0; }}};
  for (const auto& [force, attraction] : laws) {
    const Scene scene =
        run(R"({"box": {"walls": "wrap"}, "make": [{"type": "gas", "count": 400, "radius": 0.04, "mass": 1}], "forces": [)" +
                force + "]}",
            0)
            .scene;
    const std::vector<Vec3> found = applied_forces(scene);
    for (std::size_t i = 0; i < found.size(); i += 7) {
      Vec3 sum;
      for (const Ball& other : scene.balls)
        if (const Vec3 span =
                nearest_image(other.position - scene.balls[i].position, scene.box.size);
            span != Vec3(0))
          sum += attraction(length(span)) * normalize(span);
      EXPECT_TRUE(near(found[i], sum, 1e-6 * (1 + length(sum)))) << force;
    }
  }
}

TEST(PairForces, RutherfordsAngleComesOut) {
  const Frame end =
      run(in_space(R"("forces": [{"type": "pair", "potential": "q1*q2/r"}], "time_step": 1,
      "balls": [{"locked": true, "charge": 1}, {"charge": 1, "position": [-1000, 1, 0], "velocity": [1, 0, 0]}])"),
          2000);
  const Vec3 velocity = end.scene.balls[1].velocity;
  EXPECT_NEAR(std::atan2(velocity.y, velocity.x), kPi / 2, 2e-3);
  EXPECT_NEAR(end.energy_error(), 0, 1e-8);
}

TEST(QuadraticDrag, AFallFollowsTheHyperbolicTangent) {
  const Frame end = run(
      in_space(
          R"("forces": [{"type": "gravity"}, {"type": "drag", "strength": 0, "quadratic": 0.2}], "balls": [{}])"),
      1);
  EXPECT_NEAR(end.scene.balls[0].velocity.y, -7 * std::tanh(1.4), 1e-7);
  EXPECT_NEAR(end.energy_error(), 0, 1e-7);
}

TEST(FormulaForces, AChargeInCrossedFieldsDriftsAndTheWorkIsInput) {
  const Frame end = run(
      in_space(
          R"js("forces": [{"type": "formula", "force": ["q*vy", "q*(3 - vx)", 0]}], "balls": [{"charge": 2}])js"),
      kPi / 2);
  EXPECT_TRUE(near(end.scene.balls[0].position, {1.5 * kPi, 3, 0}, 1e-7));
  EXPECT_NEAR(end.tally.input, 18, 1e-6);
}

TEST(FormulaForces, OneThatGivesNanStopsTheRunByNameAndTime) {
  const auto bench = bench_with(in_space(
      R"js("forces": [{"type": "formula", "force": [0, "sqrt(0.55 - t)", 0]}], "balls": [{}])js"));
  bench->document().seek(1);
  EXPECT_TRUE(mentions(message_of(bench->document().frame().fault.value()),
                       {"at 0.55", "/forces/0/force/1", "sqrt(0.55 - t)"}));
}

TEST(Formulas, FollowTheUsualRules) {
  constexpr std::array<std::string_view, 1> kNames{"x"};
  for (const auto& [text, value] :
       std::initializer_list<std::pair<const char*, double>>{{"-x^2", -9},
                                                             {"2^x^2", 512},
                                                             {"x^-1", 1.0 / 3},
                                                             {"x^0.5", std::sqrt(3)},
                                                             {"10 - x - 2", 5},
                                                             {"x > 2 ? 1 : 0", 1},
                                                             {"sin(30*deg)", 0.5},
                                                             {"max(1, x, 2)*pi", 3 * kPi},
                                                             {"log(exp(x))", 3}})
    EXPECT_NEAR(Formula(text, kNames, "")(std::array{3.0}), value, 1e-14) << text;
}

TEST(Formulas, BadOnesAreRefusedByPlaceAndCause) {
  const auto error = [](const std::string& text) {
    return error_of(
        fmt::format(R"({{"forces": [{{"type": "formula", "force": ["{}", 0, 0]}}]}})", text));
  };
  for (const char* text : {"x = 1", "(x", "1,5", "", "rnd()"})
    EXPECT_TRUE(mentions(error(text), {"/forces/0/force/0"})) << text;
  EXPECT_TRUE(mentions(error("2*speed"), {"\"speed\"", "vx"}));
  EXPECT_TRUE(mentions(error(std::string(2001, '1')), {"2,000"}));
}

TEST(Planets, OneThatDoesNotPullTakesNothingFromTheOthersPull) {
  for (const char* own :
       {"", R"({"type": "planet", "strength": 0})", R"({"type": "planet", "range": 0.1})"}) {
    const std::string scene =
        R"({"box": {"walls": "none"}, "balls": [{"mass": 1000, "forces": [{"type": "planet"}]},
      {"position": [1, 0, 0], "forces": [)" +
        std::string(own) + "]}]}";
    EXPECT_NEAR(run(scene, 0.01).scene.balls[1].velocity.x, -0.01, 1e-6) << own;
  }
}

TEST(Planets, TwoShareOneForceAndOrbitAsNewtonSays) {
  // G = 1, masses of 3 and 1 a metre apart, and so 2 rad/s.
  const Frame end = run(R"({"box": {"walls": "none"}, "balls": [
    {"mass": 3, "position": [-0.25, 0, 0], "velocity": [0, -0.5, 0], "forces": [{"type": "planet", "strength": 3}]},
    {"mass": 1, "position": [0.75, 0, 0], "velocity": [0, 1.5, 0], "forces": [{"type": "planet", "strength": 1}]}]})",
                        10);
  EXPECT_TRUE(near(end.scene.balls[1].position, 0.75 * Vec3(std::cos(20), std::sin(20), 0), 1e-5));
  EXPECT_TRUE(near(end.totals.momentum, Vec3(0), 1e-10));
  EXPECT_NEAR(end.totals.energy(), -1.5, 1e-6);
}

}  // namespace
}  // namespace carom
