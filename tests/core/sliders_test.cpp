// Every lesson at both ends of every slider, and every sweep, against theory.

#include <fmt/format.h>

#include <complex>
#include <thread>

#include "core/io/scene_files.hpp"
#include "core/sim/analysis/observable.hpp"
#include "core/workbench/sweep_job.hpp"
#include "tests/support/lessons.hpp"

namespace carom {
namespace {

/// What theory gives for one measure, from a lesson's parameters.
struct Prediction {
  std::string lesson;
  std::string measure;
  double seconds = 0;
  double tolerance = 0;
  /// Of the parameters and `t`. NaN where the measure is to have no value.
  std::function<double(const Readings&)> value;
};

/// The same, as a formula.
std::function<double(const Readings&)> by_formula(const std::string& text) {
  return [text](const Readings& given) {
    Constants constants;
    for (const auto& [name, value] : given) constants.push_back({name, value});
    return Formula(text, {}, "", constants)({});
  };
}

double period_of_pendulum(const Readings& given) {
  return 4 * std::comp_ellint_1(std::sin(given.at("amplitude") * kDegree / 2)) *
         std::sqrt(given.at("length") / kG);
}

/// Hard discs, as in the lesson's own test.
double height_of_piston(const Readings& given) {
  constexpr double kRadius = 0.014;
  return 61 * given.at("kT") / given.at("load") + 2 * kRadius +
         2 * 60 * kPi * kRadius * kRadius / 1.4;
}

double error_of_rk4(const Readings& given) {
  const double h = given.at("step");
  const double steps = std::floor(given.at("t") / h + 1e-9);
  const std::complex<double> z(0, h);
  return std::abs(std::pow(1.0 + z + z * z / 2.0 + z * z * z / 6.0 + z * z * z * z / 24.0, steps) -
                  std::polar(1.0, steps * h));
}

/// Integrates a state by Runge and Kutta's method, in steps of 0.1 ms, until `is_over`.
glm::dvec4 integrated(glm::dvec4 state, const std::function<glm::dvec4(const glm::dvec4&)>& rate,
                      const std::function<bool(const glm::dvec4& state, double time)>& is_over) {
  constexpr double kStep = 1e-4;
  for (int step = 1;; ++step) {
    const glm::dvec4 a = rate(state);
    const glm::dvec4 b = rate(state + a * (kStep / 2));
    const glm::dvec4 c = rate(state + b * (kStep / 2));
    state += (a + 2.0 * b + 2.0 * c + rate(state + c * kStep)) * (kStep / 6);
    if (is_over(state, step * kStep)) return state;
  }
}

double range_of_shot(const Readings& given) {
  const double angle = given.at("angle") * kDegree;
  const double drag = given.at("drag");
  const glm::dvec4 end = integrated(
      glm::dvec4(0, 0, std::cos(angle), std::sin(angle)) * given.at("speed"),
      [&](const glm::dvec4& s) {
        const double slowing = drag * std::hypot(s.z, s.w);
        return glm::dvec4(s.z, s.w, -slowing * s.z, -kG - slowing * s.w);
      },
      [](const glm::dvec4& state, double /*time*/) { return state.y < 0; });
  return end.x - end.y * end.z / end.w;
}

/// Of the first pendulum's tip, as the equations of two equal bobs on rods of 0.5 m give it.
double tip_of_double_pendulum(const Readings& given) {
  const double angle = given.at("angle") * kDegree;
  const glm::dvec4 end = integrated(
      {angle, angle, 0, 0},
      [](const glm::dvec4& s) {
        const double apart = s.x - s.y;
        const double upper = -s.w * s.w * std::sin(apart) - 4 * kG * std::sin(s.x);
        const double lower = s.z * s.z * std::sin(apart) - 2 * kG * std::sin(s.y);
        const double determinant = 2 - squared(std::cos(apart));
        return glm::dvec4(s.z, s.w, (upper - std::cos(apart) * lower) / determinant,
                          (2 * lower - std::cos(apart) * upper) / determinant);
      },
      [&](const glm::dvec4& /*state*/, double time) { return time > given.at("t") - 1e-9; });
  return 0.5 * (std::sin(end.x) + std::sin(end.y));
}

std::vector<Prediction> predictions() {
  return {
      {"atwood", "acceleration", 0.4, 1e-6, by_formula("9.8*(m2 - m1)/(m1 + m2)")},
      {"atwood", "tension", 0.4, 1e-6, by_formula("2*9.8*m1*m2/(m1 + m2)")},
      {"balance", "tilt", 16, 0.1,
       by_formula(
           "atan((mass*(0.6 + hook) + 0.05*hook - 0.6*(0.6 - hook))/(0.2*(mass + 0.65)))/deg")},
      {"ballistic", "rise", 0.9, 2e-3, by_formula("(mass*speed/(1 + mass))^2/19.6")},
      {"carts", "v1", 3, 1e-6, by_formula("(1 + m2*u2 - e*m2*(1 - u2))/(1 + m2)")},
      {"carts", "energy", 3, 1e-6,
       by_formula("(1 + m2*u2^2 - (1 - e^2)*(1 - u2)^2*m2/(1 + m2))/2")},
      {"chaos", "tip.x", 1, 1e-4, tip_of_double_pendulum},
      {"coupled", "opposed", 5, 1e-6,
       [](const Readings& given) {
         return given.at("start") == 0.3 ? std::nan("")
                                         : 2 * kPi / std::sqrt(20 + 2 * given.at("coupling"));
       }},
      {"coupled", "together", 5, 1e-6,
       [](const Readings& given) {
         return given.at("start") == -0.3 ? std::nan("") : 2 * kPi / std::sqrt(20);
       }},
      {"crank", "stroke", 1.2, 1e-7, by_formula("2*radius")},
      {"crank", "midway", 1.2, 1e-7, by_formula("sqrt(rod^2 - radius^2)")},
      {"crossed", "drift", 2.2, 1e-6, by_formula("electric/magnetic")},
      {"eight", "period", 20, 1e-5, by_formula("6.325914*size^1.5")},
      {"glancing", "target_speed", 2, 1e-9, by_formula("(1 + e)*sqrt(1 - aim^2)/(1 + mass)")},
      {"gyroscope", "period", 10, 1e-4, by_formula("2*pi/rate")},
      {"incline", "acceleration", 0.25, 1e-5,
       by_formula("s/c > max(mu_s, mu_k) ? 9.8*(s - mu_k*c) : 0")},
      {"integrators", "rk4_error", 4, 1e-9, error_of_rk4},
      {"kepler", "period", 9, 1e-6, by_formula("pi*a^1.5")},
      {"kepler", "nearest", 9, 1e-6, by_formula("a*(1 - e)")},
      {"maxwell", "temperature", 2, 0.02, by_formula("speed^2/3")},
      {"pendulum", "period", 8, 1e-6, period_of_pendulum},
      {"piston", "height", 20, 0.12, height_of_piston},
      {"projectile", "range", 3.2, 1e-5, range_of_shot},
      {"race", "hoop_time", 4, 2e-3, by_formula("sqrt(2*3.6*(1.5 + bore^2/2)/(9.8*s))")},
      {"race", "sphere_time", 4, 2e-3, by_formula("sqrt(2*3.6*1.4/(9.8*s))")},
      {"resonance", "amplitude", 16, 5e-3,
       by_formula("4/hypot(4*pi^2*(1 - frequency^2), 2*pi*damping*frequency)")},
      {"rutherford", "angle", 8, 0.5, by_formula("2*atan(1/(speed^2*aim))/deg")},
      {"terminal", "speed", 1, 1e-5, by_formula("sqrt(9.8/k)*tanh(t*sqrt(9.8*k))")},
      {"tunnelling", "impact", 3, 1e-6, by_formula("1.53/speed")},
      {"tunnelling", "through", 4, 0, by_formula("ceil(1.53/(speed*step))*speed*step > 1.63")},
  };
}

Readings given_in(const Scene& scene, double seconds) {
  Readings given{{"t", seconds}};
  for (const Parameter& parameter : scene.parameters) given[parameter.name] = parameter.value;
  return given;
}

void expect_as_predicted(double found, double expected, double tolerance) {
  if (std::isnan(expected))
    EXPECT_TRUE(std::isnan(found)) << found;
  else
    EXPECT_NEAR(found, expected, tolerance);
}

/// A nudged figure of eight and a gyroscope that is dropped have no closed form, so they are held
/// to what they conserve.
bool leaves_the_theory(const NamedNumber& slider) {
  return (slider.name == "nudge" && slider.value > 0) ||
         (slider.name == "push" && slider.value < 1);
}

void expect_at_slider(const Prediction& prediction, const NamedNumber& slider) {
  SCOPED_TRACE(fmt::format("{} of {} with {} = {}", prediction.measure, prediction.lesson,
                           slider.name, slider.value));
  const Frame end = lesson_at(prediction.lesson, {slider}, prediction.seconds);
  if (leaves_the_theory(slider)) {
    EXPECT_NEAR(end.energy_error(), 0, 1e-5);
    EXPECT_NEAR(end.tally.dissipated, 0, 1e-9);
    return;
  }
  const Readings readings = readings_of(end);
  expect_as_predicted(
      readings.contains(prediction.measure) ? readings.at(prediction.measure)
                                            : Observable(prediction.measure, end.scene, "")(end),
      prediction.value(given_in(end.scene, prediction.seconds)), prediction.tolerance);
}

std::vector<std::string> lesson_names() {
  std::vector<std::string> names;
  for (const std::string_view name : built_in_scene_names())
    if (built_in_scene(name).lesson) names.emplace_back(name);
  return names;
}

TEST(Sliders, EveryLessonAgreesWithTheoryAtBothEndsOfEverySlider) {
  const std::vector<Prediction> all = predictions();
  for (const std::string& name : lesson_names())
    EXPECT_GT(std::ranges::count(all, name, &Prediction::lesson), 0) << name;
  for (const Prediction& prediction : all)
    for (const SceneFile lesson = built_in_scene(prediction.lesson);
         const Parameter& slider : lesson.parameters)
      if (slider.range)
        for (const double end : {slider.range->low, slider.range->high})
          expect_at_slider(prediction, {slider.name, end});
}

/// The pendulum's curve is for small swings and the piston's for an ideal gas, and those lessons
/// are about the difference.
void expect_on_curve(const std::string& name, const SweepGraph& graph) {
  const std::vector<Prediction> all = predictions();
  const auto prediction = std::ranges::find_if(all, [&](const Prediction& each) {
    return each.lesson == name && each.measure == graph.measure;
  });
  ASSERT_NE(prediction, all.end()) << name;
  const auto bench = bench_with(name);
  const SweepJob job(graph, bench->document().draft().start, Runner::Mode::Threaded);
  while (job.is_running()) std::this_thread::sleep_for(std::chrono::milliseconds(2));
  const Sweep& sweep = job.sweep();
  const SharedList<Measure>& measures = sweep.start().measures;
  const auto column = std::ranges::find(measures, graph.measure, &Measure::name) - measures.begin();
  const std::vector<SweepRow> rows = sweep.rows();
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Constants values = sweep.values_of(i);
    SCOPED_TRACE(fmt::format("{} at {}", name, values[0].value));
    EXPECT_EQ(rows[i].failure + rows[i].warning, "");
    Readings given = given_in(with_parameters(sweep.start(), values), graph.seconds);
    const double found = rows[i].measures.at(column).value_or(std::nan(""));
    expect_as_predicted(found, prediction->value(given), prediction->tolerance);
    given["x"] = values[0].value;
    if (!graph.theory.text.empty() && name != "pendulum" && name != "piston")
      expect_as_predicted(found, by_formula(graph.theory.text)(given),
                          std::max(prediction->tolerance, 1e-4));
  }
}

TEST(Sliders, EverySweepLiesOnItsTheory) {
  int count = 0;
  for (const std::string& name : lesson_names())
    for (const SceneFile lesson = built_in_scene(name); const Graph& graph : lesson.graphs)
      if (const auto* sweep = std::get_if<SweepGraph>(&graph)) {
        expect_on_curve(name, *sweep);
        ++count;
      }
  EXPECT_GE(count, 20);
}

}  // namespace
}  // namespace carom
