#pragma once

namespace carom {

// Every tolerance of the geometry. Those with no unit are shares of the size that they name.

/// Principal moments that differ by less than this share are a sphere's, whose spin is constant.
inline constexpr double kSphericalInertiaTolerance = 1e-13;
/// Two moments within this share are equal, so that a free turn has a closed form.
inline constexpr double kEqualMomentsTolerance = 1e-12;
/// Jacobi's method leaves an off-diagonal term below this share of the trace.
inline constexpr double kDiagonalTolerance = 1e-12;
/// A centre of mass within this share of a shape's size is at its origin, and the shape stays put.
inline constexpr double kCentredTolerance = 1e-12;

/// Newton's method stops once a step is this share of the root: about one ulp.
inline constexpr double kRootTolerance = 2e-16;
/// What rounding leaves of a gap, as a share of the coordinates: some fifty ulps.
inline constexpr double kPositionRoundoff = 1e-14;

/// GJK has converged once its bounds on the distance are this near, as a share of size.
inline constexpr double kGjkTolerance = 1e-13;
/// A new normal must make an overlap shallower by this share of size to count as progress.
inline constexpr double kGjkProgress = 1e-12;
/// A simplex triangle is a line if the squared sine of its angle is below this.
inline constexpr double kDegenerateTriangle = 1e-24;
/// GJK needs shapes apart, so overlapping ones are lifted this share of size clear.
inline constexpr double kGjkClearance = 1e-5;
/// Beyond this share of size, shapes that are being followed need only a rough distance.
inline constexpr double kWellApart = 1e-2;
/// By how much that rough distance may fall short.
inline constexpr double kRoughDistanceShare = 0.2;
/// An overlap deeper than this share of size may have been measured from the wrong side: with no
/// earlier normal to go by, and with one.
inline constexpr double kAmbiguousOverlap = 1e-9;
inline constexpr double kAmbiguousOverlapWithGuess = 0.02;

/// A corner this share of an edge's length outside it survives clipping, so that flush faces do.
inline constexpr double kClipTolerance = 1e-9;
/// The cosine by which a face must beat the other to be the reference, so that a tie is stable.
inline constexpr double kReferenceFaceBias = 1e-9;
/// A reference face whose cosine with the contact normal is below this gives no manifold.
inline constexpr double kMinFaceAlignment = 0.05;
/// Manifold points nearer than this share of size, in place or in depth, are the same.
inline constexpr double kPointMergeTolerance = 1e-6;

}  // namespace carom
