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

}  // namespace
}  // namespace carom
