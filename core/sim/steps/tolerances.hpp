#pragma once

#include <cstdint>

namespace carom {

// Every tolerance of the steps solver. "Of size" means of the smaller of two shapes.

/// Two shapes touch within this share of size: exactly, or loosely when both may turn, since their
/// time of impact then converges only linearly.
inline constexpr double kTouchingGap = 1e-10;
inline constexpr double kLooseTouchingGap = 2e-5;
/// An impact's manifold takes in points up to this share of size apart, so flat faces land flat.
inline constexpr double kImpactManifoldBand = 1e-8;
/// How far a resting contact may sink between checks, as a share of size.
inline constexpr double kRestingSink = 5e-4;
/// Overlap between objects that is left alone, as a share of size, so that a pile can be still.
inline constexpr double kSlop = 5e-4;
/// At restitution 1 only this share of the usual resting speed counts as resting.
inline constexpr double kElasticShare = 1e-3;

/// An impact's sweeps end once they change a speed by this share of what the first did.
inline constexpr double kImpactTolerance = 1e-14;
/// Resting contacts' sweeps end once no speed changes by this share of what a substep's load adds.
inline constexpr double kSweepTolerance = 1e-4;
/// A moment below this share of impulse times arm is rounding, and would only set a body turning.
inline constexpr double kImpactMomentNoise = 1e-13;
inline constexpr double kSupportMomentNoise = 1e-12;
/// Impacts of one pair within this share of a substep are counted as one.
inline constexpr double kSameImpact = 1e-6;

/// A body is quiet below this share of the speed that it would gain in falling its own size.
inline constexpr double kQuietShare = 0.008;
/// The same where nothing would ever stop a slide.
inline constexpr double kFrictionlessQuietShare = 1e-9;

/// What rounding leaves of a substep, as a share of it.
inline constexpr double kSubstepRoundoff = 1e-9;
/// A squared speed below this, in m²/s², is set to zero, since denormal numbers are slow.
inline constexpr double kNegligibleSquaredSpeed = 1e-200;
/// Added to a length that divides, so that 0 / 0 is 0.
inline constexpr double kTinyLength = 1e-300;
/// A run is jammed once this many events have come at a mean interval, for each object, of fewer
/// seconds than this.
inline constexpr std::uint64_t kStepJamEvents = 2'000'000;
inline constexpr double kStepJamInterval = 1e-7;

}  // namespace carom
