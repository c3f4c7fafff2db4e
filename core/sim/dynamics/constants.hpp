#pragma once

namespace carom {

// The tolerances of rows, impacts and the converged solver, which every method shares.

/// A row is redundant if the others leave under this share of its inverse mass. Once the rank is
/// known, only what rounding leaves counts as nothing.
inline constexpr double kRedundantPivot = 1e-11;
inline constexpr double kRoundingPivot = 1e-14;
/// One step of projection turns no body by more radians than this.
inline constexpr double kLongestProjectionTurn = 0.3;
inline constexpr int kMaxProjections = 8;
/// A joint's stop acts within this share of the joint's size.
inline constexpr double kStopBand = 1e-8;

/// A bounce is solved to this share of its closing speed, since a cube that bounces flat magnifies
/// any spin that is left.
inline constexpr double kImpactTolerance = 1e-12;
/// Newton's method is taken at its word up to this many times its tolerance.
inline constexpr double kAcceptableError = 1e4;
/// A change of rim speed below this share of the change of speed would only set a body turning.
inline constexpr double kSpinNoise = 1e-12;
/// A hop lower than this share of size is no bounce.
inline constexpr double kLowestHop = 1e-6;
/// But an elastic contact is stopped only if that loses under this share of its island's energy.
inline constexpr double kElasticLoss = 1e-6;
/// The most of an overlap, as a share of size, that one step removes.
inline constexpr double kMaxCorrection = 0.02;

// An island's short steps, as shares of its own time scale. Each event that follows hard on the
// last doubles them, from the first to the second.
inline constexpr double kShortestStep = 1e-6;
inline constexpr double kLongestShortStep = 4e-3;
/// Events keep coming if there is one in so many of the longest.
inline constexpr double kStepsPerEvent = 4;
/// Counts of impacts and of changes fade over so many seconds.
inline constexpr double kEventMemory = 0.25;

/// A fixed step is never longer, in seconds, unless the solver's own steps are.
inline constexpr double kLongestFixedStep = 1.0 / 60;
/// In one, a body that touches or is jointed turns by at most so many radians.
inline constexpr double kLongestFixedTurn = 0.05;
/// A force that needs steps shorter than this, in seconds, stops the run.
inline constexpr double kHopelessStep = 1e-8;

// What things cost, in the units of a Budget.
inline constexpr double kWorkPerRow = 0.05;  ///< in a sweep, or in finding accelerations
inline constexpr double kWorkPerPoint = 0.4;
inline constexpr double kWorkPerMultiplication = 5e-4;

/// A drive cannot be followed once its mechanism is this share of a joint's size from holding:
/// under the smooth method, and under the others.
inline constexpr double kDriveMiss = 2e-3;
inline constexpr double kRoughDriveMiss = 0.5;
/// Nor if an impact leaves this share of its speed of closing, in a mechanism that has one.
inline constexpr double kJammedShare = 0.2;

}  // namespace carom
