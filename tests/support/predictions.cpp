#include "tests/support/predictions.hpp"

#include <complex>

#include "core/reflect/formula.hpp"
#include "tests/support/rolling_oracle.hpp"
#include "tests/support/soft.hpp"

namespace carom {
namespace {

double period_of_pendulum(const Readings& given) {
  return 4 * std::comp_ellint_1(std::sin(given.at("amplitude") * kDegree / 2)) *
         std::sqrt(given.at("length") / given.at("g"));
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

/// Until the lesson's own time.
glm::dvec4 integrated(const glm::dvec4& state,
                      const std::function<glm::dvec4(const glm::dvec4&)>& rate,
                      const Readings& given) {
  return integrated(state, rate, [&](const glm::dvec4& /*state*/, double time) {
    return time > given.at("t") - 1e-9;
  });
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
      given);
  return 0.5 * (std::sin(end.x) + std::sin(end.y));
}

/// The state's third number is the time.
double angle_of_driven_pendulum(const Readings& given) {
  return integrated(
             {-kPi / 2, 0, 0, 0},
             [&](const glm::dvec4& s) {
               const double push = given.at("strength") * std::cos(2 * kPi * s.z);
               return glm::dvec4(s.y, 9 * kPi * kPi * (push - std::sin(s.x)) - 1.5 * kPi * s.y, 1,
                                 0);
             },
             given)
             .x /
         kDegree;
}

double x_of_kapitzas_bob(const Readings& given) {
  const double rate = given.at("rate");
  return 0.3 * std::sin(integrated(
                            {given.at("tilt") * kDegree, 0, 0, 0},
                            [&](const glm::dvec4& s) {
                              return glm::dvec4(s.y,
                                                (kG - 0.02 * rate * rate * std::cos(rate * s.z)) /
                                                    0.3 * std::sin(s.x),
                                                1, 0);
                            },
                            given)
                            .x);
}

/// The bead starts at rest, so the hoop's first jerk moves it only sideways.
double angle_of_bead(const Readings& given) {
  return integrated(
             {0.3, 0, 0, 0},
             [&](const glm::dvec4& s) {
               return glm::dvec4(
                   s.y,
                   (squared(given.at("rate")) * std::cos(s.x) - 2 * kG) * std::sin(s.x) - 3 * s.y,
                   0, 0);
             },
             given)
             .x /
         kDegree;
}

double x_of_trojan(const Readings& given) {
  const double share = given.at("share");
  const auto pull = [](const Vec2& apart, double strength) {
    return -strength * apart / std::pow(dot(apart, apart) + 1e-4, 1.5);
  };
  return integrated(
             {0.5 - share + given.at("offset"), std::sqrt(0.75), 0, 0},
             [&](const glm::dvec4& s) {
               return glm::dvec4(s.z, s.w,
                                 pull({s.x + share, s.y}, 4 * (1 - share)) +
                                     pull({s.x + share - 1, s.y}, 4 * share) +
                                     4.0 * Vec2(s.x + s.w, s.y - s.z));
             },
             given)
      .x;
}

/// By the linear equations of Meijaard and others, in lean and steer. Their steer is to the right.
double steer_of_bicycle(const Readings& given) {
  const double speed = given.at("speed");
  const glm::dmat2 mass(80.81722, 2.319413322, 2.319413322, 0.297841882);
  const glm::dmat2 damping = speed * glm::dmat2(0, -0.850356415, 33.866413915, 1.685403974);
  const glm::dmat2 stiffness = 9.81 * glm::dmat2(-80.95, -2.599516852, -2.599516852, -0.803294885) +
                               speed * speed * glm::dmat2(0, 0, 76.597345896, 2.654315238);
  return -integrated(
              {0, 0, given.at("push"), 0},
              [&](const glm::dvec4& s) {
                return glm::dvec4(
                    s.z, s.w,
                    -inverse(mass) * (damping * Vec2(s.z, s.w) + stiffness * Vec2(s.x, s.y)));
              },
              given)
              .y /
         kDegree;
}

double height_of_tippe_top(const Readings& given) {
  constexpr double kRadius = 0.02;
  const Spinner top{Vec2(0.29, 0.25) * squared(kRadius),
                    [](const Vec3& axis) { return kRadius * (0.2 * axis - kUpward); }};
  const Vec3 axis(0, std::cos(15 * kDegree), std::sin(15 * kDegree));
  return Spinner::after(
             {-top.arm(axis).y * kUpward, Vec3(0), axis, given.at("rate") * kUpward}, given.at("t"),
             20'000,
             [&](const Spinner::State& now) { return top.sliding(now, given.at("friction")); })[0]
      .y;
}

}  // namespace

std::function<double(const Readings&)> by_formula(const std::string& text) {
  return [text](const Readings& given) {
    Constants constants;
    for (const auto& [name, value] : given) constants.push_back({name, value});
    return Formula(text, {}, "", constants)({});
  };
}

std::vector<ExpectedMeasure> predictions() {
  return {
      {"atwood", "acceleration", 0.4, 1e-6, by_formula("9.8*(m2 - m1)/(m1 + m2)")},
      {"atwood", "tension", 0.4, 1e-6, by_formula("2*9.8*m1*m2/(m1 + m2)")},
      {"cliff", "ball.x", 1, 1e-6, by_formula("speed/drag*(1 - exp(-drag*t))")},
      {"balance", "tilt", 16, 0.1,
       by_formula(
           "atan((mass*(0.6 + hook) + 0.05*hook - 0.6*(0.6 - hook))/(0.2*(mass + 0.65)))/deg")},
      {"ballistic", "rise", 0.9, 2e-3, by_formula("(mass*speed/(1 + mass))^2/19.6")},
      {"banked", "climb", 0.05, 1e-5, by_formula("slope*(speed^2/1.5 - 9.8*slope)/(1 + slope^2)")},
      {"bicycle", "steer", 0.3, 0.15, steer_of_bicycle},
      {"brachistochrone", "curved_time", 1.3, 1e-6, by_formula("a*sqrt(0.5/9.8)")},
      {"brachistochrone", "straight_time", 2, 1e-6,
       by_formula("hypot(across, down)*sqrt(2/(9.8*down))")},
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
      {"driven", "angle", 3, 1e-3, angle_of_driven_pendulum},
      {"eight", "period", 20, 1e-5, by_formula("6.325914*size^1.5")},
      {"floating", "period", 3, 1e-6, by_formula("2*pi*sqrt(0.3*density/9800)")},
      {"foucault", "turned", 5.1, 0.3, by_formula("30*sin(latitude*deg)")},
      {"gears", "acceleration", 0.2, 1e-7, by_formula("0.02*ratio/(0.01*ratio^2 + 0.09)")},
      {"glancing", "target_speed", 2, 1e-9, by_formula("(1 + e)*sqrt(1 - aim^2)/(1 + mass)")},
      {"gyroscope", "period", 10, 1e-4, by_formula("2*pi/rate")},
      {"hoop", "angle", 12, 1e-4,
       [](const Readings& given) { return std::abs(angle_of_bead(given)); }},
      {"incline", "acceleration", 0.25, 1e-5,
       by_formula("s/c > max(mu_s, mu_k) ? 9.8*(s - mu_k*c) : 0")},
      {"integrators", "rk4_error", 4, 1e-9, error_of_rk4},
      {"kapitza", "bob.x", 0.5, 1e-6, x_of_kapitzas_bob},
      {"kapitza", "period", 3, 0.05, by_formula("2*pi/sqrt((0.02*rate/0.3)^2/2 - 9.8/0.3)")},
      {"kepler", "period", 9, 1e-6, by_formula("pi*a^1.5")},
      {"kepler", "nearest", 9, 1e-6, by_formula("a*(1 - e)")},
      {"beam", "drop", 3, 2.5,
       by_formula("1500*500*9.8*length^4/(1e6*modulus*height^2)*(1 + 0.8*(height/length)^2)")},
      {"catenary", "sag", 3, 2e-3,
       [](const Readings& given) { return sag_of_catenary(given.at("span"), 0.2 * kG / 800); }},
      {"lagrange", "probe.x", 5, 1e-6, x_of_trojan},
      {"loop", "push", 1.6, 1e-5, by_formula("9.8*(4*height - 5)")},
      {"maxwell", "temperature", 2, 0.02, by_formula("speed^2/3")},
      {"pendulum", "period", 8, 1e-6, period_of_pendulum},
      {"pendulum", "squared", 8, 1e-5,
       [](const Readings& given) { return squared(period_of_pendulum(given)); }},
      {"piston", "height", 20, 0.12, height_of_piston},
      {"projectile", "range", 3.2, 1e-5, range_of_shot},
      {"pulley", "acceleration", 0.2, 1e-7, by_formula("9.8*(m2 - 1)/(1 + m2 + wheel_mass/2)")},
      {"race", "hoop_time", 4, 2e-3, by_formula("sqrt(2*3.6*(1.5 + bore^2/2)/(9.8*s))")},
      {"race", "sphere_time", 4, 2e-3, by_formula("sqrt(2*3.6*1.4/(9.8*s))")},
      {"resonance", "amplitude", 16, 5e-3,
       by_formula("4/hypot(4*pi^2*(1 - frequency^2), 2*pi*damping*frequency)")},
      {"rocket", "top_speed", 5, 1e-5, by_formula("exhaust*ln(10/(10 - fuel)) - 9.8*fuel/2")},
      {"rutherford", "angle", 8, 0.5, by_formula("2*atan(1/(speed^2*aim))/deg")},
      {"stability", "torque", 0.05, 5e-3,
       by_formula("980*width*sin(tilt*deg)*(width^2/2.4*(1 + tan(tilt*deg)^2/2) - 0.1)")},
      {"tackle", "acceleration", 0.2, 1e-7, by_formula("9.8*(2*m - M - 0.2)/(4*m + M + 0.7)")},
      {"terminal", "speed", 1, 1e-5, by_formula("sqrt(9.8/k)*tanh(t*sqrt(9.8*k))")},
      {"tippe", "height", 0.3, 1e-7, height_of_tippe_top},
      {"torsion", "period", 8, 1e-6, by_formula("2*pi*sqrt((length^2 + 0.06^2)/6)")},
      {"tunnelling", "impact", 3, 1e-6, by_formula("1.53/speed")},
      {"tunnelling", "through", 4, 0, by_formula("ceil(1.53/(speed*step))*speed*step > 1.63")},
      {"turntable", "period", 16, 1e-5, by_formula("7*pi/rate")},
      {"waves", "period", 5, 1e-6, by_formula("pi/(10*sin(n*pi/20))")},
      {"yoyo", "acceleration", 0.2, 1e-7, by_formula("9.8/(1 + 0.15^2/(2*axle^2))")},
  };
}

}  // namespace carom
