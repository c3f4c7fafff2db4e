#pragma once

namespace carom::stepped {

// "Of size" means of the smaller of two shapes: a ball's radius, or a solid's least width.

/// Overlap that is left alone, as a share of size, so that a heap can be still.
inline constexpr float kSlop = 1.5e-3F;
/// The share of the rest that one substep removes, by split impulses.
inline constexpr float kBaumgarteFactor = 0.8F;
/// Depths within this share of size are the same, and so are normals within so many radians.
inline constexpr float kPrecision = 2e-3F;
/// A manifold is followed until its bodies have moved this share of size past each other. Past the
/// second share it is kept for only a few steps.
inline constexpr float kManifoldDrift = 0.08F;
inline constexpr float kRestingDrift = 1e-2F;
/// A joint that the sweeps leave this share of its size apart is made whole by projection.
inline constexpr float kLargestJointError = 0.02F;
/// A push that moves a body off its path is passed on to its neighbours at this share.
inline constexpr float kPassedShare = 0.8F;
/// Marks an impact even where there is no restitution, in m/s.
inline constexpr float kLeastRebound = 1e-12F;
/// Static friction holds below this share of the speed that is too slow to bounce.
inline constexpr float kCreepShare = 0.1F;
/// Friction has reached its bound once its square is this share of the bound's.
inline constexpr float kSlidingShare = 0.9F;

/// A body and a ball go at most these shares of their widths in a substep. A ball's contacts are
/// exact. A body's are linearised, and at half its width an edge that slides and turns over another
/// can sink by a seventh.
inline constexpr float kMaxBodyStride = 0.35F;
inline constexpr float kMaxBallStride = 1;
/// The acceleration that a contact holds back, times the square of a substep, is at most so many
/// widths, over the square root of the ratio of the heap's masses. That cuts no substep below the
/// second share of a step, since a jam has no bound.
inline constexpr double kMaxCompression = 4;
inline constexpr double kShortestCompressed = 1.0 / 128;
/// A tall heap takes a substep for every so many layers.
inline constexpr double kLayersPerSubstep = 4;
/// A step ends early rather than take more substeps.
inline constexpr unsigned kMostSubsteps = 8;

/// Sweeps end once no velocity changes by this share of what its load adds in a substep.
inline constexpr double kTolerance = 1e-3;
/// A substep has at least so many, and at most so many. A step has twice the first, and two for
/// each layer of a tall heap. Rebounds get half the first. Unequal masses get more.
inline constexpr int kFewestSweeps = 4;
inline constexpr int kMostSweeps = 100;
/// Sweeps times manifolds, which a small heap may spend on converging further.
inline constexpr double kSweptManifolds = 5000;
/// They go on while any point would sink by this share of width, as under something heavy. The
/// share falls with the heap's speed, down to the second.
inline constexpr double kWorstSink = 0.035;
inline constexpr double kRestingSink = 2e-3;

/// A heap sleeps below this share of the speed of a fall. See `is_ready_to_sleep`.
inline constexpr double kQuietShare = 5e-3;
/// It stays awake while anything overlaps by this share of size, but for only so many steps, since
/// a jam cannot be mended.
inline constexpr double kRestingOverlap = 4.5e-3;
inline constexpr unsigned kMostSettlingSteps = 300;

}  // namespace carom::stepped
