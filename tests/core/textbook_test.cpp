// Rolling and sliding, against closed forms and independent integration.

#include "tests/support/textbook.hpp"

#include "core/sim/simulation.hpp"
#include "tests/support/lessons.hpp"

namespace carom {
namespace {

TEST(Textbook, RollingAndSliding) {
  for (const TextbookProblem& problem : textbook_problems()) {
    for (const double time_step : {0.1, 1.0 / 120}) {
      Frame first = *draft_of(problem.scene).now;
      first.scene.time_step = time_step;
      const Frame end = run(first, problem.seconds);
      expect_known({problem.what, problem.formula}, problem.found(end), problem.expected, 1e-7);
      EXPECT_NEAR(end.energy_error(), 0, 1e-6) << problem.what;
    }
  }
}

/// Once castor has died away, the lean has three modes, so each sample of it is a fixed mix of the
/// three before (Prony's method). Returns that mix, the earliest first.
Vec3 bicycle_recurrence(double speed) {
  Simulation simulation(*draft_of(bicycle_scene(speed, 1e-4)).now);
  std::array<double, 6> leans{};
  for (std::size_t i = 0; i < leans.size(); ++i) {
    const double time = 1.5 + 0.375 * static_cast<double>(i);
    simulation.advance(time);
    leans[i] = matrix_from_angles(simulation.sample(time).scene.bodies[2].rotation)[1].y;
  }
  const auto from = [&](std::size_t i) { return Vec3(leans[i], leans[i + 1], leans[i + 2]); };
  return inverse(Mat3(from(0), from(1), from(2))) * from(3);
}

/// The speed near a guess at which `root_of(mix)` is a root of the recurrence.
template <class Root>
double critical_speed(double guess, const Root& root_of) {
  const auto miss_at = [&](double speed) {
    const Vec3 mix = bicycle_recurrence(speed);
    const double root = root_of(mix);
    return dot(mix, Vec3(1, root, root * root)) - root * root * root;
  };
  const Vec2 speeds(guess - 0.001, guess + 0.001);
  const Vec2 misses(miss_at(speeds.x), miss_at(speeds.y));
  return glm::mix(speeds.x, speeds.y, misses.x / (misses.x - misses.y));
}

// Weave neither grows nor dies when its two roots multiply to 1, which leaves the third as the
// product of all. Capsize does neither when its root is 1.
TEST(Textbook, TheBenchmarkBicycle) {
  expect_known({"Benchmark bicycle: weave speed (m/s)", "Meijaard and others, 2007"},
               critical_speed(4.292, [](const Vec3& mix) { return mix.x; }), 4.292383, 1e-4);
  expect_known({"Benchmark bicycle: capsize speed (m/s)", "Meijaard and others, 2007"},
               critical_speed(6.024, [](const Vec3& /*mix*/) { return 1.0; }), 6.024262, 1e-4);
}

/// Seven bars in three loops, with a spring and a constant torque on the crank. Each bar's centre
/// of mass is given in axes that turn with it.
std::string squeezer_scene() {
  const auto along = [](double angle, const Vec2& own) {
    return own.x * Vec2(std::cos(angle), std::sin(angle)) +
           own.y * Vec2(-std::sin(angle), std::cos(angle));
  };
  constexpr double kBeta = -0.06171389001427645;
  constexpr double kGamma = 0.4552798191630704;
  constexpr double kPhi = 0.2226683901658859;
  constexpr double kDelta = 0.4873649795438426;
  constexpr double kEpsilon = 1.230547444549821;
  const Vec2 a(-0.06934, -0.00227);
  const Vec2 b(-0.03635, 0.03273);
  const Vec2 tip = along(kBeta, {0.007, 0});
  const Vec2 e = tip - along(kBeta, {0.028, 0});
  const Vec2 g = a + along(kDelta, {0.04, 0});
  const Vec2 h = a + along(kEpsilon, {0, -0.04});
  const std::array centres{along(kBeta, {0.00092, 0}),
                           tip - along(kBeta, {0.0115, 0}),
                           b + along(kGamma, {0.01043, -0.01874}),
                           g + along(kPhi + kDelta, {0, -0.00579}),
                           a + along(kDelta, {0.02308, 0.00916}),
                           h + along(kEpsilon - kPhi, {0.00579, 0}),
                           a + along(kEpsilon, {-0.00449, -0.01228})};
  constexpr std::array kMasses{0.04325, 0.00365, 0.02373, 0.00706, 0.0705, 0.00706, 0.05498};
  constexpr std::array kMoments{2.194e-6, 4.41e-7,  5.255e-6, 5.667e-7,
                                1.169e-5, 5.667e-7, 1.912e-5};
  std::string bars;
  for (std::size_t i = 0; i < centres.size(); ++i)
    bars += fmt::format(
        R"({0}{{"name": "b{1}", "radius": 0.001, "position": [{2}, {3}, 0], "mass": {4}, "inertia": [{5}, {5}, {5}]}})",
        i > 0 ? ", " : "", i + 1, centres[i].x, centres[i].y, kMasses.at(i), kMoments.at(i));
  const auto hinge = [](int first, int second, const Vec2& point) {
    return fmt::format(R"({{"type": "hinge", "ends": [{}, "b{}"], "point": [{}, {}, 0]}}, )",
                       first > 0 ? fmt::format("\"b{}\"", first) : "null", second, point.x,
                       point.y);
  };
  const Vec2 hook = b + along(kGamma, {0.02, -0.018});
  return fmt::format(
      R"({{"version": 3, "planar": true, "box": {{"walls": "none"}}, "contact": {{"pairs": false}}, "balls": [{}],
  "joints": [{{"type": "hinge", "name": "crank", "ends": [null, "b1"], "point": [0, 0, 0], "torque": 0.033}}, {}
  {{"type": "spring", "ends": [null, "b3"], "points": [[0.014, 0.072, 0], [{}, {}, 0]], "stiffness": 4530, "relaxed": 0.07785}}],
  "measures": [{{"name": "angle", "formula": "crank.angle*deg + {}"}}]}})",
      bars,
      hinge(1, 2, tip) + hinge(0, 3, b) + hinge(2, 3, e) + hinge(2, 4, e) + hinge(2, 6, e) +
          hinge(5, 4, g) + hinge(7, 6, h) + hinge(0, 5, a) + hinge(0, 7, a),
      hook.x, hook.y, kBeta);
}

TEST(Textbook, AndrewsSqueezingMechanism) {
  const Frame end = run(*draft_of(squeezer_scene()).now, 0.03);
  expect_known(
      {"Andrews' squeezing mechanism: its crank after 0.03 s (rad)", "Hairer and Wanner, 1996"},
      readings_of(end).at("angle"), 15.8107712, 1e-6);
  EXPECT_NEAR(end.energy_error(), 0, 1e-8);
}

}  // namespace
}  // namespace carom
