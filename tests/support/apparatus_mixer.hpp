#pragma once

#include <fmt/format.h>

#include <array>
#include <string>
#include <vector>

#include "core/base/random.hpp"
#include "tests/support/mechanisms.hpp"

namespace carom {

/// Makes the scenes that a teacher might: motor cars, paddles, dropped cans and plates, and stacks.
/// Each piece stands on a floor, 2 m along x from the last.
class ApparatusMixer {
 public:
  /// With a `side` of −1, everything is its mirror image in z.
  explicit ApparatusMixer(int seed, double side = 1) : random_(seed, 0), side_(side) {}

  void add_car() {
    const int chassis = add_body(box({0.6, 0.08, 0.2}), {0, 0.15, 0}, 2);
    for (const Vec3& place : {Vec3(-0.22, 0.1, -0.14), Vec3(-0.22, 0.1, 0.14),
                              Vec3(0.22, 0.1, -0.14), Vec3(0.22, 0.1, 0.14)}) {
      const int wheel = add_body(cylinder(0.1, 0.05), place, 0.3, {90, 0, 0});
      const bool is_driven = wheel == chassis + 1 || (place.x < 0 && pick({0, 1}) == 1);
      joints_ += fmt::format(R"({{"type": "hinge", "ends": ["o{}", "o{}"]{}}},)", chassis, wheel,
                             is_driven ? motor() : "");
    }
    add_ball({0, 0.45, number(-0.02, 0.02)}, 0.1, 0.5);
    next_place();
  }

  void add_paddle() {
    const int paddle = add_body(box({0.6, 0.04, 0.2}), {0, 0.4, 0}, 1);
    joints_ += fmt::format(R"({{"type": "hinge", "ends": [null, "o{}"]{}}},)", paddle, motor());
    for (const double height : {0.8, 1.1}) {
      const Vec3 place{number(-0.25, 0.25), height, number(-0.03, 0.03)};
      add_ball(place, 0.08, pick({0.1, 0.5, 2}));
    }
    next_place();
  }

  void add_dropped() {
    const std::string shape = pick({0, 1}) == 1 ? cylinder(0.05, 0.15) : cylinder(0.12, 0.02);
    const Vec3 angles = random_.within(Vec3(90));
    add_body(shape, {0, 0.3, 0}, 0.5, angles, random_.within(Vec3(200)));
    next_place();
  }

  void add_stack() {
    for (int level = 0; level < 3; ++level) {
      const Vec3 place(number(-0.02, 0.02), 0.075 + 0.15 * level, 0);
      add_body(box({0.25, 0.15, 0.25}), place, pick({0.5, 1, 5, 20}));
    }
    const Vec3 place(-0.9, 0.3, number(-0.02, 0.02));
    add_ball(place, 0.08, 1, {number(2, 5), 1, 0});
    next_place();
  }

  void add_any() {
    const double kind = pick({0, 1, 2, 3});
    kind == 0 ? add_car() : kind == 1 ? add_paddle() : kind == 2 ? add_dropped() : add_stack();
  }

  /// Any material and time step.
  std::string scene() {
    const std::array numbers{pick({0, 0.3, 0.5, 0.8, 1}), pick({0, 0.1, 0.3, 0.5, 1}),
                             pick({0, 0, 0.02}), pick({0.001, 1.0 / 120, 0.1})};
    return scene_with(fmt::format(
        R"("contact": {{"restitution": {}, "friction": {}, "rolling_friction": {}}}, "time_step": {})",
        numbers[0], numbers[1], numbers[2], numbers[3]));
  }

  std::string scene_with(const std::string& members) const {
    return falling(
        fmt::format(R"({}, "planes": [{{}}], "balls": [{}], "bodies": [{}], "joints": [{}])",
                    members, balls_, bodies_, joints_));
  }

 private:
  double number(double low, double high) { return random_.uniform({low, high}); }
  double pick(const std::vector<double>& choices) {
    return choices[static_cast<std::size_t>(number(0, static_cast<double>(choices.size())))];
  }
  void next_place() { origin_.x += 2; }

  static std::string box(const Vec3& size) {
    return fmt::format(R"({{"type": "box", "width": {}, "height": {}, "depth": {}}})", size.x,
                       size.y, size.z);
  }
  static std::string cylinder(double radius, double height) {
    return fmt::format(R"({{"type": "cylinder", "radius": {}, "height": {}}})", radius, height);
  }
  std::string motor() {
    const double speed = number(-400, 400);
    return fmt::format(R"(, "motor": {{"speed": {}, "torque": {}}})", speed, pick({0.2, 1, 5}));
  }
  std::string polar(const Vec3& v) const {
    return fmt::format("[{}, {}, {}]", v.x, v.y, side_ * v.z);
  }
  std::string axial(const Vec3& v) const {
    return fmt::format("[{}, {}, {}]", side_ * v.x, side_ * v.y, v.z);
  }

  int add_body(const std::string& shape, const Vec3& place, double mass, const Vec3& angles = {},
               const Vec3& spin = {}) {
    bodies_ += fmt::format(
        R"({{"name": "o{}", "shape": {}, "position": {}, "mass": {}, "rotation": {}, "spin": {}}},)",
        count_, shape, polar(origin_ + place), mass, axial(angles), axial(spin));
    return count_++;
  }
  void add_ball(const Vec3& place, double radius, double mass, const Vec3& velocity = {}) {
    balls_ += fmt::format(R"({{"position": {}, "radius": {}, "mass": {}, "velocity": {}}},)",
                          polar(origin_ + place), radius, mass, polar(velocity));
  }

  Random random_;
  double side_;
  Vec3 origin_;
  int count_ = 0;
  std::string balls_;
  std::string bodies_;
  std::string joints_;
};

}  // namespace carom
