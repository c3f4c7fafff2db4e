#pragma once

#include "core/geometry/convex.hpp"

// The distance from points and segments to one convex part. It is a convex function, so each
// answer is also a plane that bounds it from below everywhere else.

namespace carom {

struct Clearance {
  double gap = kInfinity;  ///< negative inside, but for a facet, which has no inside
  Vec3 normal;             ///< away from the part

  double bound_at(const Vec3& shift) const { return gap + dot(normal, shift); }
};

/// From a sphere about the origin.
inline Clearance clearance_of(const Vec3& point, double radius) {
  const double span = length(point);
  return {span - radius, span > 0 ? point * (1 / span) : Vec3(0, 1, 0)};
}
/// From `reach` on, the gap may be less than the true one.
Clearance clearance_of(const Vec3& point, const Convex& part, double reach);

struct SegmentClearance : Clearance {
  double share = 0;  ///< of the way along it
};

/// Where a segment passes closest, if that is between its ends and nearer than `reach`. The gap is
/// right to within `tolerance`. It takes the clearances of the two ends.
std::optional<SegmentClearance> clearance_between(const std::array<Vec3, 2>& ends,
                                                  const std::array<Clearance, 2>& at_ends,
                                                  const Convex& part, double reach,
                                                  double tolerance);

}  // namespace carom
