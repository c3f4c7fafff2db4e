#pragma once

namespace carom::particles {

/// Contacts and joints are solved to this share of what forces change a velocity by in a step.
inline constexpr double kTolerance = 1e-7;
/// So many sweeps are tried first, which is all that a warm start usually needs.
inline constexpr int kSweeps = 8;
/// Forces that would need shorter steps than this, in seconds, get it anyway, with a warning. One
/// that needs under the second share of it would fling its object away, so the run stops.
inline constexpr double kShortestStep = 2e-6;
inline constexpr double kHopelessShare = 0.2;
/// An island sleeps below this share of the speed of a fall. See `is_ready_to_sleep`.
inline constexpr double kQuietShare = 1e-4;

// For cloths and soft solids. Lengths are shares of the finest mesh's spacing.

/// A step is at most this share of the longest that is stable, and the first is this share of that.
inline constexpr double kStableShare = 0.97;
inline constexpr double kFirstStepShare = 1.0 / 64;
/// Nothing moves further than this against its surroundings in a step.
inline constexpr double kLongestStride = 0.4;
/// No obstacle is jolted further than this from where a step expects it.
inline constexpr double kLongestJolt = 4e-4;
/// Nor would one be flung further than this in a step, if what holds it let go.
inline constexpr double kLongestFling = 0.02;
/// So many steps' travel away, an object is an obstacle, limits the step, and makes contacts.
inline constexpr double kObstacleSteps = 6;
inline constexpr double kNoticeSteps = 4;
inline constexpr double kContactSteps = 1.5;
/// A patch is bounded again once it has strayed so far from the common drift, or once its vertices
/// have moved the second length against each other.
inline constexpr double kPatchMargin = 0.8;
inline constexpr double kPatchWarp = 0.6;
/// The pairs between two patches are listed again once those have moved so far against each other.
inline constexpr double kPairMargin = 0.4;
/// A soft body keeps from itself by no more than this share of its finest triangle's height.
inline constexpr double kWidestSelfGap = 0.3;
/// An overlap of this share of a contact's gap is left alone. Each step undoes the second share of
/// any more, but moves no further than the third length.
inline constexpr double kSoftSlop = 1.0 / 3;
inline constexpr double kPushOutShare = 0.1;
inline constexpr double kLongestPushOut = 0.004;
/// Contacts get so many sweeps, and stop once velocities change by this share of what
/// gravity adds in a step.
inline constexpr int kSoftSweeps = 8;
inline constexpr double kSoftTolerance = 1e-3;
/// With so few, a load can run round a ring of contacts for ever. So they get more once they have
/// made this share of the elastic energy.
inline constexpr int kMostSoftSweeps = 64;
inline constexpr double kMadeEnergyShare = 1e-3;
/// If that is not enough, any light object is balanced so many times, with so many sweeps after
/// each.
inline constexpr int kBalanceRounds = 8;
inline constexpr int kSweepsAfterBalance = 3;
/// Contacts that have not converged may push on while they part by this length in a step.
inline constexpr double kReboundTravel = 2e-4;
/// The bridges through layers are solved first, in at most so many sweeps. They leave the layers
/// this much room.
inline constexpr int kBridgeSweeps = 24;
inline constexpr double kBridgeSlack = 2e-3;
/// They sleep after so many seconds in which no vertex has moved further than the length, and their
/// kinetic energy has stayed under this share of what they store and have dissipated.
inline constexpr double kQuietSeconds = 0.25;
inline constexpr double kQuietTravel = 2e-3;
inline constexpr double kQuietEnergy = 1e-7;
/// A speed below this share of the one which that allows is as good as none.
inline constexpr double kNegligibleSpeed = 1e-3;

}  // namespace carom::particles
