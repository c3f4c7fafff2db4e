#pragma once

namespace carom {

// The tolerances of contact, which every method shares. "Of size" means of the smaller of two
// shapes.

/// A time of impact is found to this share of size: exactly, or loosely when both shapes may turn,
/// since it then converges only linearly.
inline constexpr double kTouchingGap = 1e-10;
inline constexpr double kLooseTouchingGap = 5e-7;
/// Points this share of size apart touch at the same instant: a hull's, so that flat faces land
/// flat, and a sphere's that has only just arrived.
inline constexpr double kTouchingBand = 1e-6;
inline constexpr double kSphereBand = 1e-8;
/// Overlap that is left alone, as a share of size.
inline constexpr double kSlop = 1e-5;
/// A pair leaves its island once it is this share of size apart.
inline constexpr double kPartedGap = 1e-2;
/// A speed below this share of an island's own is what rounding and its solvers leave.
inline constexpr double kStillShare = 1e-9;

/// Points belong to one patch if their normals are within this many radians. The same share of its
/// length is the width below which a patch is a line.
inline constexpr double kPatchAngle = 1e-4;

/// A body's bound is padded by at least this share of its radius.
inline constexpr double kLeastPadding = 0.25;
/// Objects are near each other if their bounding spheres are within this share of the smaller's
/// radius.
inline constexpr double kNearShare = 0.5;

/// An island sleeps once it has been still for so many seconds.
inline constexpr double kSecondsToSleep = 0.5;

}  // namespace carom
