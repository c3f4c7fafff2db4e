#pragma once

#include <fmt/format.h>

#include "core/sim/analysis/observable.hpp"
#include "core/sim/ledger.hpp"
#include "core/sim/settle.hpp"
#include "core/sim/simulation.hpp"
#include "tests/support/lessons.hpp"

namespace carom {

/// A scene with no walls, with more members.
inline std::string open_space(double gravity, double drag, const std::string& members) {
  return fmt::format(
      R"({{"box": {{"walls": "none"}}, "forces": [{{"type": "gravity", "strength": {}}}, {{"type": "drag", "strength": {}}}], {}}})",
      gravity, drag, members);
}

inline double value_in(const Frame& frame, const std::string& formula) {
  return Observable(formula, frame.scene, "")(frame);
}

/// Calls `look` at each of `count` even steps up to some time, and returns the last frame.
inline Frame watch_run(const Frame& first, double seconds, int count,
                       const std::function<void(const Frame&)>& look) {
  Simulation simulation(first);
  Frame frame = first;
  for (int i = 1; i <= count; ++i) {
    simulation.advance(seconds * i / count);
    look(frame = simulation.sample(seconds * i / count));
  }
  return frame;
}

inline Frame ready(const Scene& scene) {
  Warnings none;
  return opening_frame(prepare(scene, none));
}

/// A cube of some material, deformed and then let go.
inline Frame deformed_cube(const std::string& material,
                           const std::function<void(Vec3& position, Vec3& velocity)>& deform) {
  Scene scene =
      run(open_space(0, 0, R"("solids": [{"name": "s", "cell": 0.125, )" + material + "}]"), 0)
          .scene;
  SoftMotion motion = motion_of(scene, 0);
  for (std::size_t i = 0; i < motion.masses.size(); ++i)
    deform(motion.positions[i], motion.velocities[i]);
  set_motion(scene.solids.edit()[0], motion);
  return ready(scene);
}

/// Where a function that rises crosses zero, by bisection.
inline double rising_root(const std::function<double(double)>& function, double low, double high) {
  for (int i = 0; i < 60; ++i) (function((low + high) / 2) < 0 ? low : high) = (low + high) / 2;
  return low;
}

/// Of a limp elastic strip a metre long, which weighs `strain` times its stiffness. `along` is from
/// its middle.
inline double sag_of_catenary(double span, double strain, double along = 0) {
  const double a = rising_root(
      [&](double guess) { return guess * strain + 2 * guess * std::asinh(0.5 / guess) - span; },
      1e-3, 100);
  return strain * (0.25 - along * along) / 2 + std::hypot(a, 0.5) - std::hypot(a, along);
}

}  // namespace carom
