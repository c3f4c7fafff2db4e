#pragma once

#include <cstdint>

namespace carom {

// The steps solver's tolerances, but for those of one file alone. "Of size" means of the smaller of
// two shapes.

/// Two shapes touch within this share of size: exactly, or loosely when both may turn, since their
/// time of impact then converges only linearly.
inline constexpr double kTouchingGap = 1e-10;
inline constexpr double kLooseTouchingGap = 2e-5;
/// Points this share of size apart meet at the same instant: a hull's, so that flat faces land
/// flat; a sphere's; and those of a resting pair, whose gaps drift a little.
inline constexpr double kHullBand = 1e-6;
inline constexpr double kSphereBand = 1e-8;
inline constexpr double kRestingBand = 2e-5;

/// Overlap between objects that is left alone, as a share of size, so that a pile can be still.
inline constexpr double kSlop = 1e-4;
/// The same in a crowd.
inline constexpr double kCrowdSlop = 1.5e-3;
/// A crowd's manifold is kept until its bodies have moved this share of size.
inline constexpr double kManifoldDrift = 1e-2;
/// And it takes depths within this share of size as the same.
inline constexpr double kCrowdPrecision = 2e-3;
/// An island's forces are found again once a contact has turned this many radians.
inline constexpr double kMaxTurn = 0.1;
/// At restitution 1 only this share of the usual resting speed counts as resting.
inline constexpr double kElasticShare = 1e-3;

/// A bounce is solved to this share of its closing speed, since a cube that bounces flat magnifies
/// any spin that is left.
inline constexpr double kImpactTolerance = 1e-12;
/// Resting contacts are solved to this share of the speed that their load adds in a substep.
inline constexpr double kRestingTolerance = 1e-8;
/// Their answer to a kick is solved to this share of it.
inline constexpr double kKickTolerance = 1e-4;
/// A kick below this share of the speed that a body's load adds in a substep needs no answer.
inline constexpr double kLeastKick = 1e-7;
/// A crowd's sweeps end at this share of the same.
inline constexpr double kCrowdTolerance = 1e-3;
/// Newton's method is taken at its word up to this many times the tolerance.
inline constexpr double kAcceptableError = 1e4;
/// Its multipliers are renewed once the gradient has this share of the energy of their change.
inline constexpr double kInnerTolerance = 0.1;
/// Its line search ends once the slope is this share of the first.
inline constexpr double kLineSearchTolerance = 0.01;
/// A closing speed below this share of an island's fastest is what those solves leave.
inline constexpr double kClosingNoise = 1e-9;
/// A change of rim speed below this share of the change of speed would only set a body turning.
inline constexpr double kSpinNoise = 1e-12;

/// A substep that is cut for an impact lasts at least this share of the usual one.
inline constexpr double kEarliestEnd = 0.01;
/// And one that is cut for a joint's stop or motor, this share.
inline constexpr double kShortestStop = 1e-6;
/// A stop or a motor is at its speed within this share of its mechanism's, with what loads add in a
/// substep.
inline constexpr double kJointSpeedTolerance = 1e-7;

/// Under forces that vary, an impact ends its substep if there are no more objects than this.
inline constexpr std::size_t kMaxObjectsEndingAtImpacts = 200;
/// So few objects can afford to have their smooth motion followed to high order.
inline constexpr std::size_t kFewObjects = 32;

/// Objects are near if their bounding spheres are within this share of the smaller's radius.
inline constexpr double kNearShare = 0.5;

/// A body is quiet below this share of the speed that it would gain in falling its own size: if
/// friction would stop it, and if it could roll or glide on.
inline constexpr double kQuietShare = 1e-4;
inline constexpr double kGlidingQuietShare = 1e-7;
/// Or if drag would stop it within this share of its size.
inline constexpr double kCoastingShare = 1e-2;
/// In a crowd, which trembles, size is the radius, and that share holds for the root mean square.
/// Each member may twitch at the second, if it stays within a share of its size of one place.
inline constexpr double kCrowdQuietShare = 1e-3;
inline constexpr double kTwitchShare = 0.1;
inline constexpr double kCrowdQuietDrift = 1e-2;

// What things cost, in the units of a Budget. Work is counted and never timed, so that every
// machine merges the same substeps.
inline constexpr double kWorkPerSweep = 0.05;  ///< for each point
inline constexpr double kWorkPerPoint = 0.4;
inline constexpr double kWorkPerBlockProduct = 0.1;
inline constexpr double kWorkPerManifold = 1;
inline constexpr double kWorkPerEvent = 3;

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
