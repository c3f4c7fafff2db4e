#pragma once

#include <numbers>

#include "core/scene/scene.hpp"

// What the judge allows a right program, beyond the scene's own tolerance.

namespace carom::judging {

/// A few roundings in single precision, as a share of the numbers' size.
inline constexpr double kFloatNoise = 3e-7;
/// Adding one small step to a float again and again rounds the same way each time. With steps of
/// 0.1 ms that comes to this share of its size each second.
inline constexpr double kFloatBias = 2e-4;
/// The most that two vectors can differ by, in units of the rounding of one coordinate.
inline constexpr double kTwoRoundings = 2 * std::numbers::sqrt3;

/// Times that differ by no more than this, in s, are the same.
inline constexpr double kSameTime = 1e-9;
/// A file may end a sample short, but by no more than this share of the duration.
inline constexpr double kMostShortfall = 0.051;
/// Its sample after the duration is judged only if that is within this many seconds of it.
inline constexpr double kMostOverrun = 1;
/// However coarsely it is printed, a first sample is no further off than this many tolerances.
inline constexpr double kWorstStart = 100;
/// The reference runs at least this many seconds before it starts again, or dense samples would
/// hide a fault.
inline constexpr double kShortestRun = 0.0199;
/// A program's steps may be this many times as long as the scene's.
inline constexpr double kStepLeeway = 2;

/// A program that steps finds a collision a little late: by up to this share of the tolerance.
inline constexpr double kLateness = 0.25;

/// A file is inconclusive if more than this share of its rows, by time, cannot be decided,
inline constexpr double kMaxUndecided = 0.05;
/// or more than this share of those that follow an impact.
inline constexpr double kMaxUndecidedImpacts = 0.5;
/// So is one with more than this many intervals that are mostly undecided, and judging stops there.
inline constexpr int kMaxUndecidedIntervals = 8;

/// Stiff links chatter, which biases even a right program a little, so their balls may drift this
/// many times as far.
inline constexpr double kLinkedLeeway = 10;
/// Drift is put down to rounding up to this many of its standard deviations.
inline constexpr double kDriftDeviations = 3;
/// No one miss adds more than this share of the tolerance to a drift, so that it takes several.
inline constexpr double kMostOfOneMiss = 0.4;
/// A contact's normal is another support if this much of it is square to the others.
inline constexpr double kNewSupport = 0.3;
/// A quaternion's length may be this far from 1.
inline constexpr double kMostUnnormalised = 1e-3;

/// Unless a scene states its own: in metres, and as a share of the greatest kinetic energy.
inline constexpr double kUsualTolerance = 1e-3;
inline constexpr double kUsualEnergyTolerance = 0.01;
/// In seconds, for a part that is not flat text and states none.
inline constexpr double kUsualProgramStep = 1e-3;

}  // namespace carom::judging

namespace carom {

inline double tolerance_of(const Scene& scene) {
  return scene.assignment.tolerance.value_or(judging::kUsualTolerance);
}

/// The step that a program is told to take.
inline double program_step_of(const Scene& scene) {
  return scene.assignment.step.value_or(scene.time_step);
}

/// If so, a trial of them has set the tolerance, and nothing more is allowed for a program's
/// method.
inline bool names_integrators(const Scene& scene) {
  return !scene.assignment.integrators.empty();
}

/// The method that a program must use, if there is one.
inline std::optional<StepMethod> required_method(const Scene& scene) {
  return scene.assignment.exactly && names_integrators(scene)
             ? std::optional(scene.assignment.integrators[0])
             : std::nullopt;
}

/// The share of a number that floats may add to it each second.
inline double float_bias_of(const Scene& scene) {
  constexpr double kBiasedStep = 1e-4;
  return judging::kFloatBias *
         (names_integrators(scene) ? std::min(1.0, kBiasedStep / program_step_of(scene)) : 1);
}

}  // namespace carom
