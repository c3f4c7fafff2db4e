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
/// A speculative manifold's distance may be out by this share of its precision. Its shapes are then
/// lifted by so many times that.
inline constexpr double kSpeculativeGjkShare = 1e-3;
inline constexpr double kClearanceInTolerances = 1e3;
/// Hulls that are being followed have flat features, whose normal is still exact this near.
inline constexpr double kFollowedClearance = 1e-8;
/// Beyond this share of size, shapes that are being followed need only a rough distance.
inline constexpr double kWellApart = 1e-2;
/// By how much that rough distance may fall short.
inline constexpr double kRoughDistanceShare = 0.2;
/// An overlap deeper than this share of size may have been measured from the wrong side: with no
/// earlier normal to go by, and with one.
inline constexpr double kAmbiguousOverlap = 1e-9;
inline constexpr double kAmbiguousOverlapWithGuess = 0.02;

/// Two edges are parallel, and span no axis, if the squared sine of their angle is below this.
inline constexpr double kParallelEdges = 1e-14;
/// More than single precision loses in a product of unit vectors.
inline constexpr float kSinglePrecision = 1e-6F;
/// A unit normal is a face's, or square to an edge, if it is off by less than this many radians.
inline constexpr double kFeatureAngle = 1e-6;
/// A face axis within this share of size of touching may be the one that a pair slides along.
inline constexpr double kSeamTolerance = 1e-3;
/// It is, if the pair closes along it at under this share of its speed along the best axis.
inline constexpr double kSeamClosingShare = 0.25;
/// A reference face whose cosine with the contact normal is below this gives no manifold.
inline constexpr double kMinFaceAlignment = 0.05;

/// Faces of a mesh whose normals are within this many radians are one: a file has about seven
/// digits.
inline constexpr double kCoplanarAngle = 1e-5;
/// A circle that is tilted by a smaller sine than this touches by fixed points, and not by one that
/// slides round it.
inline constexpr double kFlatCircle = 0.02;
/// A mesh's edge or corner may be touched from up to this many radians outside its own directions,
/// by anything but a sphere. So the points that a tilting face will soon meet are kept.
inline constexpr double kFacetLeeway = 0.02;
/// Two lines touch along their length while they are within this share of size of one plane.
inline constexpr double kLineContactOffset = 3e-3;
/// An overlap is shallow, and comes from the side that it seems to, up to this share of size.
inline constexpr double kShallowOverlap = 0.05;
/// A sphere within this share of a hollow solid's size of its axis touches it all round.
inline constexpr double kOnAxis = 1e-3;

/// A hollow solid's sectors stand out from it by at most this share of its radius.
inline constexpr double kSectorExcess = 2.5e-3;
/// A rim that lies flat touches by this many fixed points. The polygon through them falls short of
/// it by at most the second share of its radius.
inline constexpr int kRimPoints = 16;
inline constexpr double kRimPolygonSag = 0.02;
/// It lies flat if it is tilted by less than this many radians. Its lowest point would race round
/// it ever faster.
inline constexpr double kFlatRim = 2e-4;
/// The features of a manifold's point are sought within this share of size, and their normal has a
/// cosine with the manifold's of more than the second.
inline constexpr double kFeatureReach = 1e-3;
inline constexpr double kFeatureCosine = 0.995;
/// Where that finds none for a sector, they are sought so many times its excess away, with this
/// cosine.
inline constexpr double kSectorReach = 80;
inline constexpr double kSectorCosine = 0.97;
/// A contact may lie this share of size beyond the end of its feature.
inline constexpr double kFeatureMargin = 5e-7;
/// Two cores have no one nearest point if their equations' determinant is below this.
inline constexpr double kSingularContact = 1e-8;
/// After a step of fewer radians than this, Newton's method has found that point to rounding.
inline constexpr double kContactNewtonStep = 1e-8;

}  // namespace carom
