#pragma once

namespace carom::smooth {

/// A step's estimated error, as a share of the island's speeds.
inline constexpr double kTolerance = 1e-11;
/// It grows with the number of bodies, from this many. Most of many are far slower than the
/// fastest.
inline constexpr double kBodiesAtFullAccuracy = 5;
/// Nothing depends on which way up a loose ball is, so an error in that counts for this much.
inline constexpr double kBallTurnWeight = 1e-4;
/// No step is longer than so many of the solver's.
inline constexpr double kLongestStep = 8;
/// A short step is shortened while it would put the ledger out by this share of the kinetic energy.
inline constexpr double kShortStepError = 1e-7;
/// A step that fails at this share of a short step is taken anyway, as across a force that jumps.
inline constexpr double kForcedStepShare = 1.0 / 16;
/// That is unless a force has a pole within so many such steps, where the run stops.
inline constexpr double kPoleReach = 32;
/// Nor is such a step below this share of the time step, where the clock would stand still.
inline constexpr double kFinestStep = 1e-13;

/// Contacts are searched for again whenever a pair has turned by so many radians, or moved by that
/// share of its smaller radius. Points within that share are followed in between.
inline constexpr double kSearchStride = 0.25;
/// An open contact or stop that begins by touching closes once it has sunk by this share of size.
inline constexpr double kSinkingGap = 1e-9;
/// A force is past its bound from this share of the forces on its bodies.
inline constexpr double kForceTolerance = 1e-9;
/// A drive's speed has jumped once its bodies miss it by this share.
inline constexpr double kDriveTolerance = 1e-7;
/// The time of an event is found to this share of the step.
inline constexpr double kEventTolerance = 1e-12;
/// Redundant contacts still hold if the converged solver gives them under this share of the
/// island's acceleration.
inline constexpr double kHoldTolerance = 1e-6;

/// Where rows are redundant, a line or a point bears as if it were this share of size wide. A joint
/// is as much stiffer than any contact as the second says.
inline constexpr double kContactWidth = 0.1;
inline constexpr double kJointStiffness = 1e6;

/// An island sleeps below this share of the speed of a fall. See `is_ready_to_sleep`.
inline constexpr double kQuietShare = 1e-7;

}  // namespace carom::smooth
