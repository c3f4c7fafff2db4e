#pragma once

namespace carom::stepped {

// "Of size" means of the smaller of two shapes.

/// Overlap that is left alone, as a share of size, so that a heap can be still.
inline constexpr double kSlop = 1.5e-3;
/// The share of the rest that one step removes.
inline constexpr float kOverlapShare = 0.8F;
/// Depths within this share of size are the same.
inline constexpr double kPrecision = 2e-3;
/// A manifold is kept until its bodies have moved this share of size.
inline constexpr double kManifoldDrift = 1e-2;
/// With a margin over this share of size, other corners may come to matter, and it has more points.
inline constexpr double kFastMargin = 0.25;
/// A push that moves a body off its path is passed on to its neighbours at this share.
inline constexpr float kPassedShare = 0.8F;

/// A member goes at most this share of its width in a step.
inline constexpr double kMaxStride = 0.5;
/// And at most this share of its size further off its path than its margins allow for.
inline constexpr double kUnforeseenStride = 0.15;
/// Pairs whose turning sweeps this share of size may overlap by more than their points foretell.
/// The step ends before any overlap passes the second share.
inline constexpr double kLongSweep = 0.08;
inline constexpr double kDeepOverlap = 0.065;

/// Sweeps end once no velocity changes by this share of what its load adds in a step.
inline constexpr double kTolerance = 1e-3;
/// There are at least so many, and at most so many. A tall heap needs two for each layer.
inline constexpr double kFewestSweeps = 8;
inline constexpr double kMostSweeps = 100;
/// Sweeps times points, which a small heap may spend on converging further.
inline constexpr double kSweptPoints = 24'000;
/// They go on while any point would sink by this share of width, as under something heavy.
inline constexpr double kWorstSink = 0.035;

/// A heap sleeps below this share of the speed of a fall. See `is_ready_to_sleep`.
inline constexpr double kQuietShare = 2e-3;

}  // namespace carom::stepped
