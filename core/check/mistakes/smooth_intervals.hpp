#pragma once

#include "core/check/comparison.hpp"
#include "core/check/mistakes/equation_models.hpp"

namespace carom {

/// Of positions, velocities, orientations and spins, in metres.
using Misses = std::vector<Vec3>;

double squared_size(const Misses& misses);

/// The time from one sample to the next, for the objects that touch nothing in it.
struct SmoothInterval {
  Scene scene;  ///< with its joints in their places at the first sample
  States from;
  States found;
  double seconds = 0;
  std::vector<std::size_t> objects;
  std::vector<double> radii;  ///< by which each one's turning counts, if it does
  int fine_steps = 1;         ///< with which RK4 follows it truly
  double miss = 0;            ///< of the right equations
  double noise = 0;           ///< how much of that rounding could explain
  bool has_difference = false;

  /// How much the velocities change, on the scale of a miss.
  double effect_of_forces() const;
  /// How the found states differ from where a program would get to; nothing if it cannot be told.
  std::optional<Misses> misses_of(const ProgramEquations& equations,
                                  const Stepping& stepping) const;
};

/// Spread over the whole of a trajectory, as far as it makes sense, and with its first difference
/// if that is smooth.
std::vector<SmoothInterval> smooth_intervals(const Comparison& comparison, std::size_t most);

}  // namespace carom
