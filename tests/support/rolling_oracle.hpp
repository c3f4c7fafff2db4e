#pragma once

#include <array>
#include <cmath>
#include <functional>

#include "core/base/vec.hpp"

// Newton's and Euler's equations for a solid of revolution of unit mass on a level floor, by the
// classical Runge–Kutta method. They share nothing with the solver.

namespace carom {

inline constexpr Vec3 kUpward{0, 1, 0};

struct Spinner {
  /// Its position, velocity, axis and spin.
  using State = std::array<Vec3, 4>;

  Vec2 moments;  ///< across its axis, and about it
  /// From its centre of mass to where it touches, for an axis.
  std::function<Vec3(const Vec3& axis)> arm;
  double gravity = 9.8;

  Mat3 inertia(const Vec3& axis) const {
    return Mat3(moments.x) + (moments.y - moments.x) * outerProduct(axis, axis);
  }
  /// By a central difference of fourth order.
  Vec3 arm_rate(const Vec3& axis, const Vec3& spin) const {
    constexpr double kTurn = 1e-3;
    const Vec3 step = kTurn / length(spin + kUpward) * cross(spin, axis);
    const auto change = [&](double times) {
      return arm(normalize(axis + times * step)) - arm(normalize(axis - times * step));
    };
    return (8.0 * change(1) - change(2)) * length(spin + kUpward) / (12 * kTurn);
  }

  State rolling(const State& state) const {
    const auto& [position, velocity, axis, spin] = state;
    const Vec3 r = arm(axis);
    const Vec3 drift = cross(spin, arm_rate(axis, spin));
    const Vec3 spin_rate =
        inverse(inertia(axis) + Mat3(dot(r, r)) - outerProduct(r, r)) *
        (cross(inertia(axis) * spin, spin) + cross(r, gravity * kUpward - drift));
    return {velocity, cross(r, spin_rate) - drift, cross(spin, axis), spin_rate};
  }

  State sliding(const State& state, double friction) const {
    const auto& [position, velocity, axis, spin] = state;
    const Vec3 r = arm(axis);
    const Vec3 push = kUpward - friction * normalize((velocity + cross(spin, r)) * Vec3(1, 0, 1));
    const Mat3 compliance = inverse(inertia(axis));
    const Vec3 free = compliance * cross(inertia(axis) * spin, spin);
    const Vec3 per_push = compliance * cross(r, push);
    const double normal = (gravity - (cross(free, r) + cross(spin, arm_rate(axis, spin))).y) /
                          (1 + cross(per_push, r).y);
    return {velocity, normal * push - gravity * kUpward, cross(spin, axis),
            free + normal * per_push};
  }

  template <class Rate>
  static State after(State state, double seconds, int steps, const Rate& rate) {
    const double step = seconds / steps;
    const auto moved = [](State from, const State& slope, double by) {
      for (std::size_t i = 0; i < from.size(); ++i) from[i] += by * slope[i];
      return from;
    };
    for (int i = 0; i < steps; ++i) {
      const State a = rate(state);
      const State b = rate(moved(state, a, step / 2));
      const State c = rate(moved(state, b, step / 2));
      const State d = rate(moved(state, c, step));
      state = moved(moved(moved(moved(state, a, step / 6), b, step / 3), c, step / 3), d, step / 6);
    }
    return state;
  }
};

}  // namespace carom
