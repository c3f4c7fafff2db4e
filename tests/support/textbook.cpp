#include "tests/support/textbook.hpp"

#include <fmt/format.h>

#include "tests/support/mechanisms.hpp"
#include "tests/support/rolling_oracle.hpp"

namespace carom {
namespace {

constexpr double kGravity = 9.8;
constexpr const char* kFloor = R"("planes": [{}], )";

std::string gripping(double friction, const std::string& members) {
  return falling(
      fmt::format(R"("contact": {{"restitution": 0, "friction": {}}}, {})", friction, members));
}

std::string triple(const Vec3& v) {
  return fmt::format("[{}, {}, {}]", v.x, v.y, v.z);
}

/// The members that give an object its motion. The spin is in rad/s.
std::string moving(const Vec3& position, const Vec3& velocity, const Vec3& spin) {
  return fmt::format(R"("position": {}, "velocity": {}, "spin": {})", triple(position),
                     triple(velocity), triple(spin / kDegree));
}

double body_x(const Frame& frame) {
  return frame.scene.bodies.back().position.x;
}
double first_reading(const Frame& frame) {
  return frame.readings[0].value.value_or(0);
}

TextbookProblem dome() {
  const double cosine = (2 + 0.4 * 0.4 / kGravity) / 3;
  return {
      "Ball sliding off a dome: level speed (m/s)",
      "√(gR) cos^1.5 θ, with 3 cos θ = 2 + v²/gR",
      gripping(
          0,
          R"("balls": [{"radius": 0.95, "locked": true}, {"position": [0, 1, 0], "velocity": [0.4, 0, 0]}])"),
      1.2,
      [](const Frame& end) { return end.scene.balls[1].velocity.x; },
      std::sqrt(kGravity * cosine) * cosine};
}

TextbookProblem ladder() {
  const Vec3 middle(std::sin(15 * kDegree), std::cos(15 * kDegree), 0);
  return {
      "Ladder that slips and leaves the wall: level speed (m/s)",
      "⅓√(gL) sin^1.5 θ",
      gripping(
          0,
          fmt::format(
              R"("planes": [{{}}, {{"normal": [1, 0, 0]}}], "bodies": [{{"shape": {{"type": "capsule", "radius": 0.01, "height": 2}},
  "position": {}, "rotation": [0, 0, 15], "inertia": {}}}])",
              triple(middle + Vec3(0.01, 0.01, 0)), triple(Vec3(1, 0.01, 1) / 3.0))),
      0.8,
      [](const Frame& end) { return end.scene.bodies[0].velocity.x; },
      std::sqrt(2 * kGravity * middle.y) * middle.y / 3};
}

TextbookProblem turntable() {
  const Vec3 place(0.2, 0.05, 0);
  const Vec3 velocity(0, 0, 0.1);
  const Vec3 spin = cross(4.0 * cross(kUpward, place) - velocity, kUpward) / 0.05;
  return {
      "Ball on a turntable: a part of its velocity after 10 s (m/s)",
      "v cos(2Ωt/7)",
      gripping(
          1,
          fmt::format(
              R"("balls": [{{{0}}}], "bodies": [{{"name": "table", "shape": {{"type": "cylinder", "radius": 1, "height": 0.1}},
  "position": [0, -0.05, 0], "spin": [0, {1}, 0]}}], "joints": [{{"type": "hinge", "ends": [null, "table"], "axis": [0, 1, 0], "motor": {{"speed": {1}, "torque": 1000}}}}])",
              moving(place, velocity, spin), 4 / kDegree)),
      10,
      [](const Frame& end) { return end.scene.balls[0].velocity.z; },
      0.1 * std::cos(80.0 / 7)};
}

/// A solid on the floor whose axis is tilted about z, and the oracle's start for it. It begins by
/// rolling, or else with its centre at rest.
std::pair<std::string, Spinner::State> spinning(const Spinner& solid, const std::string& shape,
                                                double tilt, const Vec2& spin, bool rolls) {
  const Vec3 axis(-std::sin(tilt * kDegree), std::cos(tilt * kDegree), 0);
  const Vec3 turning = spin.x * kUpward + spin.y * axis;
  const Spinner::State start{-solid.arm(axis).y * kUpward,
                             rolls ? cross(solid.arm(axis), turning) : Vec3(0), axis, turning};
  return {kFloor + fmt::format(
                       R"("bodies": [{{"shape": {}, {}, "rotation": [0, 0, {}], "inertia": {}}}])",
                       shape, moving(start[0], start[1], turning), tilt,
                       triple({solid.moments.x, solid.moments.y, solid.moments.x})),
          start};
}

TextbookProblem rolled(std::string what, const Spinner& solid, const std::string& shape,
                       double tilt, const Vec2& spin) {
  const auto [members, start] = spinning(solid, shape, tilt, spin, true);
  return {std::move(what),
          "Euler's equations, by Runge and Kutta",
          gripping(2, members),
          10,
          body_x,
          Spinner::after(start, 10, 40'000,
                         [&](const Spinner::State& now) { return solid.rolling(now); })[0]
              .x};
}

TextbookProblem coin() {
  const auto rim = [](const Vec3& axis) {
    return -0.15 * normalize(kUpward - axis.y * axis) - 0.004 * axis;
  };
  return rolled("Coin that rolls and wobbles: x after 10 s (m)", {{0.0056303, 0.01125}, rim},
                R"({"type": "cylinder", "radius": 0.15, "height": 0.008})", 72, {0.5, 14});
}

TextbookProblem top() {
  return rolled("Top that nods on its tip: x after 10 s (m)",
                {{0.002, 0.003}, [](const Vec3& axis) { return 0.09 * axis; }},
                R"({"type": "cone", "radius": 0.1, "height": 0.12, "smooth": true})", 165,
                {0, 110});
}

/// A ball with as much mass again in a small one, which puts its centre of mass a fifth of the way
/// down.
std::pair<Spinner, std::string> weighted_ball(double radius) {
  return {
      {Vec2(0.4 * radius * radius),
       [=](const Vec3& axis) { return radius * (0.2 * axis - kUpward); }},
      fmt::format(
          R"({{"type": "compound", "parts": [{{"shape": {{"type": "sphere", "radius": {}, "smooth": true}}}},
  {{"shape": {{"type": "sphere", "radius": {}, "smooth": true}}, "position": [0, {}, 0], "density": 8}}]}})",
          radius, radius / 2, -0.4 * radius)};
}

TextbookProblem roly_poly() {
  const auto [solid, shape] = weighted_ball(0.15);
  return rolled("Roly-poly toy: x after 10 s (m)", solid, shape, 70, {0, 0});
}

TextbookProblem tippe_top() {
  const auto [solid, shape] = weighted_ball(0.02);
  const auto [members, start] = spinning(solid, shape, 15, {200, 0}, false);
  const Spinner& oracle = solid;
  return {"Tippe top that turns over: height of its centre of mass (m)",
          "Euler's equations, by Runge and Kutta",
          gripping(0.1, members),
          2,
          [](const Frame& end) { return end.scene.bodies[0].position.y; },
          Spinner::after(start, 2, 60'000,
                         [&](const Spinner::State& now) { return oracle.sliding(now, 0.1); })[0]
              .y};
}

// It swings as a pendulum half as long again, whose period comes from the arithmetic-geometric
// mean.
TextbookProblem cylinder_in_tube() {
  Vec2 means(1, std::cos(25 * kDegree));
  for (int i = 0; i < 6; ++i) means = {(means.x + means.y) / 2, std::sqrt(means.x * means.y)};
  const Vec3 start = 0.5 * Vec3(std::sin(50 * kDegree), -std::cos(50 * kDegree), 0);
  return {
      "Cylinder rolling in a tube: x after 5¼ periods (m)",
      "0",
      gripping(
          1,
          fmt::format(
              R"("bodies": [{{"shape": {{"type": "cylinder", "radius": 0.7, "height": 0.4, "bore": 0.6}}, "rotation": [90, 0, 0], "locked": true}},
  {{"shape": {{"type": "cylinder", "radius": 0.1, "height": 0.2}}, "position": {}, "rotation": [90, 0, 0]}}])",
              triple(start))),
      5.25 * 2 * kPi * std::sqrt(0.75 / kGravity) / means.x,
      body_x,
      0};
}

TextbookProblem ball_in_tube() {
  const double square = 2.0 / 7 * 12 * 12;
  return {
      "Ball rolling round an upright tube: height after 5 s (m)",
      "−5g(1 − cos ωt)/7ω², with ω² = 2Ω²/7",
      gripping(
          1,
          fmt::format(
              R"("bodies": [{{"shape": {{"type": "cylinder", "radius": 0.4, "height": 4, "bore": 0.3}}, "locked": true}}], "balls": [{{{}}}])",
              moving({0.25, 0, 0}, {0, 0, -3}, {0, -60, 0}))),
      5,
      [](const Frame& end) { return end.scene.balls[0].position.y; },
      -5 * kGravity / (7 * square) * (1 - std::cos(5 * std::sqrt(square)))};
}

TextbookProblem bowled_ball() {
  return {"Bowled ball: distance in 3 s (m)",
          "5vt/7 + 2v²/49μg",
          gripping(0.25,
                   kFloor + std::string(
                                R"("balls": [{"position": [0, 0.05, 0], "velocity": [5, 0, 0]}])")),
          3,
          [](const Frame& end) { return end.scene.balls[0].position.x; },
          75.0 / 7 + 50 / (49 * 0.25 * kGravity)};
}

TextbookProblem belt() {
  return {"Block that sticks and slips on a belt: furthest (m)",
          "μmg/k + √(((μₛ − μ)mg/k)² + mv²/k)",
          falling(R"("contact": {"restitution": 0, "friction": 0.2, "static_friction": 0.45},
  "bodies": [{"name": "block", "shape": {"type": "box", "width": 0.3, "height": 0.1, "depth": 0.3}, "position": [0, 0.05, 0], "velocity": [0.25, 0, 0]},
  {"name": "belt", "shape": {"type": "box", "width": 8, "height": 0.1, "depth": 1}, "position": [-2, -0.05, 0], "velocity": [0.25, 0, 0]}],
  "joints": [{"type": "spring", "ends": [null, "block"], "points": [[-2, 0.05, 0], null], "stiffness": 25},
  {"type": "slider", "ends": [null, "belt"], "motor": {"speed": 0.25, "force": 1000}}],
  "measures": [{"name": "far", "formula": "block.x", "take": "max", "from": 7}])"),
          10,
          first_reading,
          0.2 * kGravity / 25 + std::hypot(0.25 * kGravity / 25, 0.25 / 5)};
}

TextbookProblem sledge() {
  return {"Pendulum on a sledge on ice: the sledge's top speed (m/s)",
          "m√(2gl / M(M + m))",
          gripping(0, kFloor + std::string(R"("balls": [{"name": "bob", "position": [0.3, 0.6, 0]}],
  "bodies": [{"name": "sledge", "shape": {"type": "box", "width": 1.6, "height": 0.1, "depth": 0.4}, "position": [0, 0.05, 0], "mass": 4}],
  "joints": [{"type": "rod", "ends": ["sledge", "bob"], "points": [[0, 0.6, 0], null]}],
  "measures": [{"name": "top", "formula": "sledge.vx", "take": "max", "from": 8}])")),
          10,
          first_reading,
          std::sqrt(2 * kGravity * 0.3 / 20)};
}

TextbookProblem motor_car() {
  return {"Car with a motor: distance in 5 s (m)",
          "τt² / 2r(M + 3m)",
          gripping(1, kFloor + std::string(R"("planar": true, "bodies": [
  {"name": "rear", "shape": {"type": "cylinder", "radius": 0.15, "height": 0.1}, "position": [-0.5, 0.15, 0], "rotation": [90, 0, 0]},
  {"name": "front", "shape": {"type": "cylinder", "radius": 0.15, "height": 0.1}, "position": [0.5, 0.15, 0], "rotation": [90, 0, 0]},
  {"name": "car", "shape": {"type": "box", "width": 1, "height": 0.1, "depth": 0.3}, "position": [0, 0.15, 0], "mass": 7}],
  "joints": [{"type": "hinge", "ends": ["car", "rear"], "motor": {"speed": -50000, "torque": 1.2}}, {"type": "hinge", "ends": ["car", "front"]}])")),
          5,
          body_x,
          1.2 * 25 / (2 * 0.15 * 10)};
}

// Each landing leaves 1 − 1.5 sin² α of its spin (Housner, 1963). It first lands at about 0.4 s.
TextbookProblem rocking_block() {
  const double slender = std::atan(0.2);
  const double reach = std::hypot(0.08, 0.4);
  const double lean = slender - 8 * kDegree;
  const double kept = 1 - 1.5 * squared(std::sin(slender));
  return {
      "Block that rocks: height of its second peak (m)",
      "h + (1 − 1.5 sin² α)² (y − h)",
      gripping(
          1,
          kFloor +
              fmt::format(
                  R"("planar": true, "bodies": [{{"name": "block", "shape": {{"type": "box", "width": 0.16, "height": 0.8, "depth": 0.3}},
  "position": [0, {}, 0], "rotation": [0, 0, -8]}}], "measures": [{{"name": "peak", "formula": "block.y", "take": "max", "from": 0.5}}])",
                  reach * std::cos(lean))),
      3,
      first_reading,
      0.4 + kept * kept * (reach * std::cos(lean) - 0.4)};
}

}  // namespace

std::vector<TextbookProblem> textbook_problems() {
  return {
      dome(),          ladder(),    bowled_ball(),      belt(),         sledge(),    motor_car(),
      rocking_block(), turntable(), cylinder_in_tube(), ball_in_tube(), roly_poly(), top(),
      coin(),          tippe_top()};
}

std::string bicycle_scene(double speed, double lean_rate) {
  const auto motion = [&](const Vec3& place, double wheel_spin) {
    return moving(place, {speed, 0, lean_rate * place.y}, {lean_rate, 0, wheel_spin});
  };
  // The moments are about x, y and z, and the product is that of x and y.
  const auto frame = [&](const Vec3& place, double mass, const Vec3& moments, double product) {
    const double middle = (moments.x + moments.y) / 2;
    const double spread = std::hypot(moments.x - middle, product);
    return fmt::format(
        R"({{"shape": {{"type": "box"}}, "mass": {}, {}, "rotation": [0, 0, {}], "inertia": {}}},)",
        mass, motion(place, 0), std::atan2(product, moments.x - middle) / 2 / kDegree,
        triple({middle + spread, middle - spread, moments.z}));
  };
  const auto wheel = [&](double x, double radius, double mass, const Vec2& moments) {
    return fmt::format(
        R"({{"shape": {{"type": "torus", "radius": {}, "tube": 1e-7}}, "mass": {}, {}, "rotation": [90, 0, 0], "inertia": {}}},)",
        radius - 1e-7, mass, motion({x, radius, 0}, -speed / radius),
        triple({moments.x, moments.y, moments.x}));
  };
  return fmt::format(
      R"({{"box": {{"walls": "none"}}, "forces": [{{"type": "gravity", "strength": 9.81}}], "planes": [{{}}],
  "contact": {{"restitution": 0, "friction": 1, "pairs": false}}, "bodies": [{}{}{}{}], "joints": [
  {{"type": "hinge", "ends": ["#0", "#1"], "point": [1.1, 0, 0], "axis": {}}}, {{"type": "hinge", "ends": ["#0", "#2"]}}, {{"type": "hinge", "ends": ["#1", "#3"]}}]}})",
      frame({0.3, 0.9, 0}, 85, {9.2, 2.8, 11}, -2.4),
      frame({0.9, 0.7, 0}, 4, {0.05892, 0.00708, 0.06}, 0.00756), wheel(0, 0.3, 2, {0.0603, 0.12}),
      wheel(1.02, 0.35, 3, {0.1405, 0.28}), triple({-std::sin(kPi / 10), std::cos(kPi / 10), 0}));
}

}  // namespace carom
