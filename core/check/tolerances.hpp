#pragma once

#include <numbers>

// What the judge allows a right program, beyond the scene's own tolerance.

namespace carom::judging {

/// A few roundings in single precision, as a share of the numbers' size.
inline constexpr double kFloatNoise = 3e-7;
/// Adding one small step to a float again and again rounds the same way each time. With steps of
/// 0.1 ms that comes to this share of its size each second.
inline constexpr double kFloatBias = 2e-4;
/// The most that two vectors can differ by, in units of the rounding of one coordinate.
inline constexpr double kTwoRoundings = 2 * std::numbers::sqrt3;

/// The reference runs at least this many seconds before it starts again, or dense samples would
/// hide a fault.
inline constexpr double kShortestRun = 0.0199;
/// A program's steps may be this many times as long as the scene's.
inline constexpr double kStepLeeway = 2;
/// Where the scene's solver takes no steps, a program's are taken to be no longer than this, in s.
inline constexpr double kLongestStepAmongEvents = 1e-3;
/// A program that steps finds a collision a little late: by up to this share of the tolerance.
inline constexpr double kLateness = 0.25;

/// A file is inconclusive if more than this share of its rows, by time, cannot be decided,
inline constexpr double kMaxUndecided = 0.05;
/// or more than this share of those that follow an impact.
inline constexpr double kMaxUndecidedImpacts = 0.5;

/// Stiff links chatter, which biases even a right program a little, so their balls may drift this
/// many times as far.
inline constexpr double kLinkedLeeway = 10;
/// Drift is put down to rounding up to this many of its standard deviations.
inline constexpr double kDriftDeviations = 3;
/// Of the greatest kinetic energy.
inline constexpr double kMaxEnergyDrift = 0.01;

}  // namespace carom::judging
