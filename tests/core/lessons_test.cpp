// Each lesson's measures, against the textbook's answers.

#include "tests/support/lessons.hpp"

#include <fmt/format.h>

#include <complex>

#include "core/io/scene_files.hpp"
#include "core/scene/parameters.hpp"
#include "core/view/graphs.hpp"

namespace carom {
namespace {

Readings measure(const std::string& name, const Constants& sliders, double seconds) {
  return readings_of(lesson_at(name, sliders, seconds));
}

TEST(Lessons, EachHasSlidersReadoutsGraphsAndQuestionsAndOpensAtBothEndsOfEachSlider) {
  int count = 0;
  for (const std::string_view name : built_in_scene_names()) {
    const SceneFile scene = built_in_scene(name);
    if (!scene.lesson) continue;
    ++count;
    EXPECT_FALSE(scene.measures.empty() || scene.graphs.empty() || scene.lesson->questions.empty())
        << name;
    std::vector<Constants> corners{{}};
    for (const Parameter& slider : scene.parameters)
      for (std::size_t i = 0, known = corners.size();
           slider.range && !slider.name.starts_with("your_") && i < known; ++i) {
        corners.emplace_back(Constants(corners[i])).push_back({slider.name, slider.range->low});
        corners[i].push_back({slider.name, slider.range->high});
      }
    for (const Constants& corner : corners)
      EXPECT_FALSE(lesson_at(std::string(name), corner, 0.1).fault) << name;
  }
  EXPECT_GE(count, 20);
}

TEST(Lessons, Projectile) {
  for (const double angle : {15, 45, 70})
    expect_known({"Projectile: range (m)", "v² sin 2θ / g"},
                 measure("projectile", {{"angle", angle}}, 3).at("range"),
                 144 * std::sin(2 * angle * kDegree) / kG, 1e-6);
  for (const double drag : {0.01, 0.05, 0.1})
    expect_known({"Thrown straight up against drag: height (m)", "ln(1 + cv²/g) / 2c"},
                 measure("projectile", {{"angle", 90}, {"drag", drag}}, 2).at("height"),
                 std::log(1 + drag * 144 / kG) / (2 * drag), 1e-5);
}

TEST(Lessons, TerminalSpeed) {
  for (const double mass : {0.05, 0.2, 0.5}) {
    const double terminal = std::sqrt(2 * mass * kG / (1.2 * 0.47 * kPi * 0.09));
    expect_known({"Fall with drag: speed at 1 s (m/s)", "u tanh(gt/u)"},
                 measure("terminal", {{"mass", mass}}, 1).at("speed"),
                 terminal * std::tanh(kG / terminal), 1e-6);
  }
}

TEST(Lessons, Incline) {
  for (const double angle : {10.0, 26.0, 27.0, 40.0})
    expect_known(
        {"Block on an incline: acceleration (m/s²)", "g(sin θ − μ cos θ), or 0"},
        measure("incline", {{"angle", angle}}, 0.3).at("acceleration"),
        angle < 26.565 ? 0 : kG * (std::sin(angle * kDegree) - 0.3 * std::cos(angle * kDegree)),
        1e-5);
}

TEST(Lessons, Atwood) {
  for (const double right : {0.5, 1.0, 1.1, 2.0}) {
    const Readings found = measure("atwood", {{"m2", right}}, 0.4);
    expect_known({"Atwood's machine: acceleration (m/s²)", "g(m₂ − m₁)/(m₁ + m₂)"},
                 found.at("acceleration"), kG * (right - 1) / (right + 1), 1e-6);
    expect_known({"Atwood's machine: tension (N)", "2m₁m₂g/(m₁ + m₂)"}, found.at("tension"),
                 2 * right * kG / (right + 1), 1e-6);
  }
}

TEST(Lessons, CollisionInALine) {
  for (const auto& [mass, e] : {std::pair(0.2, 1.0), {1.0, 0.5}, {5.0, 0.0}}) {
    const Readings found = measure("carts", {{"m2", mass}, {"e", e}}, 2);
    expect_known({"Carts: the first one's speed after (m/s)", "v(m₁ − em₂)/(m₁ + m₂)"},
                 found.at("v1"), (1 - e * mass) / (1 + mass), 1e-6);
    expect_known({"Carts: the second one's (m/s)", "vm₁(1 + e)/(m₁ + m₂)"}, found.at("v2"),
                 (1 + e) / (1 + mass), 1e-6);
  }
}

TEST(Lessons, GlancingCollision) {
  for (const double aim : {0.1, 0.5, 0.9}) {
    expect_known({"Equal balls glancing: angle of parting (°)", "90"},
                 measure("glancing", {{"aim", aim}}, 2).at("parting"), 90, 1e-9);
    expect_known({"Unequal balls glancing: the target's speed (m/s)", "2m₁v cos φ/(m₁ + m₂)"},
                 measure("glancing", {{"aim", aim}, {"mass", 3}}, 2).at("target_speed"),
                 std::sqrt(1 - aim * aim) / 2, 1e-9);
  }
}

TEST(Lessons, BallisticPendulum) {
  for (const auto& [speed, mass] : {std::pair(10.0, 0.1), {18.0, 0.04}, {25.0, 0.15}})
    expect_known({"Ballistic pendulum: rise, over the ideal", "1"},
                 measure("ballistic", {{"speed", speed}, {"mass", mass}}, 0.9).at("rise") /
                     (squared(mass * speed / (1 + mass)) / (2 * kG)),
                 1, 0.005);
}

TEST(Lessons, RollingRace) {
  for (const auto& [angle, bore] : {std::pair(8.0, 0.95), {14.0, 0.5}, {20.0, 0.1}}) {
    const Readings found = measure("race", {{"angle", angle}, {"bore", bore}}, 3.3);
    for (const auto& [name, k] : {std::pair("sphere_time", 0.4),
                                  {"cylinder_time", 0.5},
                                  {"hoop_time", (1 + bore * bore) / 2}})
      expect_known({"Rolling race: time (s)", "√(2L(1 + k)/g sin θ)"}, found.at(name),
                   std::sqrt(2 * 3.6 * (1 + k) / (kG * std::sin(angle * kDegree))), 2e-3);
  }
}

TEST(Lessons, Gyroscope) {
  for (const double spin : {5, 8, 12})
    expect_known({"Gyroscope: period of precession (s)", "2πIω/mgl"},
                 measure("gyroscope", {{"spin", spin}}, 5).at("period"),
                 4 * kPi * kPi * spin * 0.03125 / (kG * 0.4), 1e-5);
}

TEST(Lessons, SliderCrank) {
  for (const auto& [radius, rod] : {std::pair(0.1, 1.5), {0.3, 0.7}, {0.35, 0.55}}) {
    const Readings found = measure("crank", {{"radius", radius}, {"rod", rod}}, 1.2);
    expect_known({"Slider-crank: stroke (m)", "2r"}, found.at("stroke"), 2 * radius, 1e-7);
    expect_known({"Slider-crank: place at 90° (m)", "√(l² − r²)"}, found.at("midway"),
                 std::sqrt(rod * rod - radius * radius), 1e-7);
  }
}

TEST(Lessons, Pendulum) {
  for (const double amplitude : {5, 60, 120, 170})
    expect_known({"Pendulum, up to 170°: period (s)", "4K(sin ½θ)√(l/g)"},
                 measure("pendulum", {{"amplitude", amplitude}}, 7).at("period"),
                 4 * std::comp_ellint_1(std::sin(amplitude * kDegree / 2)) / std::sqrt(kG), 1e-6);
}

TEST(Lessons, Resonance) {
  for (const double hertz : {0.5, 1.0, 1.5})
    expect_known({"Driven oscillator: amplitude (m)", "F/√((k − mω²)² + c²ω²)"},
                 measure("resonance", {{"frequency", hertz}, {"damping", 2}}, 15).at("amplitude"),
                 4 / std::hypot(4 * kPi * kPi * (1 - hertz * hertz), 4 * kPi * hertz), 1e-5);
}

TEST(Lessons, CoupledOscillators) {
  for (const double coupling : {0.5, 3.0, 15.0}) {
    const Readings found = measure("coupled", {{"coupling", coupling}}, 3);
    expect_known({"Coupled oscillators together: period (s)", "2π√(m/k)"}, found.at("together"),
                 2 * kPi / std::sqrt(20), 1e-6);
    expect_known({"Coupled oscillators opposed: period (s)", "2π√(m/(k + 2k′))"},
                 found.at("opposed"), 2 * kPi / std::sqrt(20 + 2 * coupling), 1e-6);
  }
}

TEST(Lessons, DoublePendulum) {
  for (const double angle : {5, 8}) {
    const Readings found = measure("chaos", {{"angle", angle}}, 8);
    expect_known({"Double pendulum: slow period (s)", "2π√(l/(2 − √2)g), for small swings"},
                 found.at("slow"), 2 * kPi / std::sqrt((2 - std::sqrt(2)) * kG / 0.5), 0.004);
    EXPECT_TRUE(std::isnan(found.at("parted")));
  }
  const double soon = measure("chaos", {{"offset", 0.1}}, 15).at("parted");
  const double late = measure("chaos", {{"offset", 1e-4}}, 15).at("parted");
  EXPECT_TRUE(late > soon && late < soon + 10);
}

TEST(Lessons, Kepler) {
  for (const auto& [a, e] : {std::pair(0.5, 0.8), {1.0, 0.0}, {1.5, 0.6}}) {
    const Readings found = measure("kepler", {{"a", a}, {"e", e}}, 9);
    expect_known({"Kepler orbit: period (s)", "2π√(a³/GM)"}, found.at("period"),
                 kPi * std::pow(a, 1.5), 1e-6);
    expect_known({"Kepler orbit: nearest (m)", "a(1 − e)"}, found.at("nearest"), a * (1 - e), 1e-6);
    expect_known({"Kepler orbit: area swept in a period (m²)", "πab"},
                 found.at("area_rate") * found.at("period"), kPi * a * a * std::sqrt(1 - e * e),
                 1e-5);
  }
}

TEST(Lessons, FigureOfEight) {
  for (const double size : {0.7, 1.0, 1.3})
    expect_known({"Three bodies in a figure of eight: period (s)", "6.325914 × size^1.5"},
                 measure("eight", {{"size", size}}, 20).at("period"),
                 6.325914 * std::pow(size, 1.5), 1e-5);
}

TEST(Lessons, CrossedFields) {
  for (const double field : {3, 5, 8}) {
    const Readings found = measure("crossed", {{"magnetic", field}}, 4.5);
    expect_known({"Crossed fields: drift (m/s)", "E/B"}, found.at("drift"), 3 / field, 1e-6);
    expect_known({"Crossed fields: period (s)", "2πm/qB"}, found.at("period"), 2 * kPi / field,
                 1e-6);
  }
}

// The flight begins and ends at a finite distance, which costs a fraction of a degree.
TEST(Lessons, Rutherford) {
  for (const double aim : {0.02, 0.15, 0.6}) {
    const Readings found = measure("rutherford", {{"aim", aim}}, 6);
    expect_known({"Rutherford scattering: angle (°)", "2 atan(d/2b), from infinitely far"},
                 found.at("angle"), 2 * std::atan(1 / (9 * aim)) / kDegree, 0.1);
    expect_known({"Rutherford scattering: nearest (m)", "d/2 + √(d²/4 + b²)"}, found.at("nearest"),
                 1.0 / 9 + std::hypot(1.0 / 9, aim), 1e-4);
  }
}

// Hard discs: the piston is a 61st particle, centres keep a radius from each wall, and the second
// virial coefficient adds 2φ.
TEST(Lessons, GasUnderAPiston) {
  constexpr double kRadius = 0.014;
  for (const auto& [heat, load] : {std::pair(0.3, 50.0), {0.5, 30.0}}) {
    const double height = 61 * heat / load + 2 * kRadius + 2 * 60 * kPi * kRadius * kRadius / 1.4;
    expect_known({"Gas under a piston: height, over the theory's", "1, on average"},
                 measure("piston", {{"kT", heat}, {"load", load}}, 60).at("height") / height, 1,
                 0.06);
  }
}

TEST(Lessons, Maxwell) {
  for (const auto& [speed, mass] : {std::pair(1.0, 1.0), {1.5, 4.0}}) {
    const Frame frame = lesson_at("maxwell", {{"speed", speed}, {"mass", mass}}, 12);
    expect_known({"Maxwell's gas: mean speed, over the theory's", "1, on average"},
                 *frame.readings[1].value / std::sqrt(8 * speed * speed / 3 / (kPi * mass)), 1,
                 0.2);
    const Chart chart = chart_of(std::get<HistogramGraph>(frame.scene.graphs[0]), frame);
    double misplaced = 0;
    for (std::size_t i = 0; i < chart.xs.size(); ++i)
      misplaced += std::abs(chart.series[0].values[i] - chart.theory(chart.xs[i])) * chart.xs[0];
    EXPECT_LT(misplaced, 0.09);
  }
}

TEST(Lessons, Tunnelling) {
  for (const auto& [speed, step] : {std::pair(1.5, 0.25), {1.5, 0.05}, {2.5, 0.4}, {0.8, 0.1}}) {
    const Readings found = measure("tunnelling", {{"speed", speed}, {"step", step}}, 3);
    const double first_past_the_near_side = std::ceil(1.53 / (speed * step)) * speed * step;
    expect_known({"Fast ball and thin wall: time of impact (s)", "gap/v"}, found.at("impact"),
                 1.53 / speed, 1e-6);
    EXPECT_EQ(found.at("through"), first_past_the_near_side > 1.63 ? 1 : 0);
  }
}

// A step multiplies x + iy by the method's own series for exp(ih).
TEST(Lessons, Integrators) {
  for (const double h : {0.05, 0.1, 0.4}) {
    const Readings found = measure("integrators", {{"step", h}}, 4);
    const std::complex<double> z(0, h);
    const auto error = [&](std::complex<double> growth) {
      return std::abs(std::pow(growth, 4 / h) - std::polar(1.0, 4.0));
    };
    EXPECT_NEAR(found.at("euler_error"), error(1.0 + z), 1e-9);
    EXPECT_NEAR(found.at("rk4_error"),
                error(1.0 + z + z * z / 2.0 + z * z * z / 6.0 + z * z * z * z / 24.0), 1e-9);
    const double turn = 2 * std::asin(h / 2);
    const double y = h * std::sin(4 / h * turn) / std::sin(turn);
    EXPECT_NEAR(found.at("verlet_error"),
                std::hypot(std::cos(4 / h * turn) - std::cos(4), y - std::sin(4)), 1e-9);
    EXPECT_NEAR(found.at("semi_error"),
                std::hypot(std::cos((4 / h + 0.5) * turn) / std::cos(turn / 2) - std::cos(4),
                           y - std::sin(4)),
                1e-9);
  }
}

TEST(Lessons, HangingMobile) {
  for (const auto& [mass, hook] : {std::pair(0.6, 0.0), {0.8, 0.0}, {0.8, -0.15}}) {
    const double moment = mass * (0.6 + hook) + 0.05 * hook - 0.6 * (0.6 - hook);
    EXPECT_NEAR(measure("balance", {{"mass", mass}, {"hook", hook}}, 16).at("tilt"),
                std::atan(moment / (0.2 * (mass + 0.65))) / kDegree, 0.05);
  }
}

}  // namespace

}  // namespace carom
