// Manifolds with a shape that is not convex, from those of its pieces.

#include "core/geometry/features.hpp"
#include "core/geometry/tolerances.hpp"

namespace carom {
namespace {

/// A hollow solid's convex hull is its own surface where its normal's cosine with the axis is below
/// this.
constexpr double kSideCosine = 0.7;
/// A pair in many pieces keeps this many times the points of a convex one.
constexpr std::size_t kPiecewisePoints = 3;

}  // namespace

std::span<const ManifoldPoint> ManifoldBuilder::build(const Placed& a, const Placed& b,
                                                      const ManifoldQuery& query, Vec3& axis) {
  points_.clear();
  if (a.collider.is_convex() && b.collider.is_convex()) {
    const bool has_mesh = a.collider.solid != nullptr && b.collider.solid != nullptr &&
                          (a.collider.solid->is_mesh() || b.collider.solid->is_mesh());
    return has_mesh && add_on_one_face(a, b, query) ? points_
                                                    : build(a.whole(), b.whole(), query, axis);
  }
  if (const std::optional<double> radius = radius_on_sheet(a, b)) {
    clearance_ = query.margin;
    for (const SheetFoot& foot :
         b.collider.solid->sheet->feet_of(a.pose.position - b.pose.position, *radius + query.margin,
                                          query.is_speculative ? query.margin : 0))
      clearance_ =
          std::min(clearance_, points_
                                   .emplace_back(ManifoldPoint{-*radius * foot.normal, foot.normal,
                                                               foot.distance - *radius})
                                   .gap);
    return points_;
  }
  for_each_near_part(a, b, query.margin, [&](const Placed& of_a, const Placed& of_b) {
    add_parts(of_a, of_b, query, a.pose.position);
  });
  if (!a.collider.is(SolidForm::Spheres) && !b.collider.is(SolidForm::Spheres))
    thin_out(query, std::min(a.collider.radius, b.collider.radius));
  clearance_ = points_.empty() ? query.margin : -kInfinity;
  return points_;
}

/// Arms are measured from `origin`.
void ManifoldBuilder::add_parts(const Placed& a, const Placed& b, const ManifoldQuery& query,
                                const Vec3& origin) {
  std::size_t first = points_.size();
  const auto measure_from_origin = [&](const Vec3& old) {
    for (; first < points_.size(); ++first) points_[first].arm += old - origin;
  };
  if (needs_pieces(a.collider, b.collider) &&
      (add_on_one_face(a, b, query) || add_from_outside(a, b, query)))
    return measure_from_origin(a.pose.position);
  for_each_near_pair(a, b, query.margin, [&](const Convex& of_a, const Convex& of_b) {
    Vec3 unknown;
    add(of_a, of_b, query, unknown);
    measure_from_origin(of_a.pose.position);
  });
}

/// A face is as good as a half-space while all that is near it lies over it, as on a table.
bool ManifoldBuilder::add_on_one_face(const Placed& a, const Placed& b,
                                      const ManifoldQuery& query) {
  const bool is_on_a = a.collider.has_hollows() || a.collider.solid->is_mesh();
  const Convex open = (is_on_a ? a : b).whole();
  const Placed& table = is_on_a ? b : a;
  if (!table.collider.solid->is_small_hull()) return false;
  const Solid& hull = *table.collider.solid;
  const std::uint32_t face = face_below(hull, table.pose.to_local(open.pose.position));
  Polygon& top = faces_[0];
  top.normal = table.pose.axes * hull.normals[face];
  place_face(table.whole(), face, top.normal, open.pose.position, top.corners);
  candidates_.clear();
  find_corners_on_plane(open,
                        {{Part::Kind::HalfSpace},
                         {open.pose.position + top.corners[0], {Vec3(0), Vec3(0), top.normal}}},
                        query.margin);
  // A point that is far below the face may be beyond the table, as a ring's is round a peg.
  const double deepest = kShallowOverlap * std::min(a.collider.size(), b.collider.size());
  if (!std::ranges::all_of(candidates_, [&](const ManifoldPoint& each) {
        return each.gap > -deepest &&
               lies_over(hull, face, table.pose.to_local(open.pose.position + each.arm));
      }))
    return false;
  for (ManifoldPoint& each : candidates_)
    std::tie(each.arm, each.normal, each.is_on_a) =
        std::tuple(each.arm + (open.pose.position - a.pose.position),
                   is_on_a ? each.normal : -each.normal, is_on_a);
  keep_spread(for_thinning(query, *open.part.hull), open.size());
  return true;
}

/// A tube or a ring that is met from the side is as good as its convex hull.
bool ManifoldBuilder::add_from_outside(const Placed& a, const Placed& b,
                                       const ManifoldQuery& query) {
  if (a.collider.is(SolidForm::Facets) || b.collider.is(SolidForm::Facets)) return false;
  const ContactPoint nearest = separation(a.whole(), b.whole(), Vec3(0));
  const auto is_met_from_side = [&](const Placed& each) {
    return !each.collider.has_hollows() ||
           std::abs(dot(nearest.normal, each.pose.axes[1])) < kSideCosine;
  };
  if (nearest.gap > query.margin) return true;
  if (nearest.gap < -kShallowOverlap * std::min(a.collider.size(), b.collider.size()) ||
      !is_met_from_side(a) || !is_met_from_side(b))
    return false;
  Vec3 axis = nearest.normal;
  add(a.whole(), b.whole(), query, axis);
  return true;
}

/// Neighbouring pieces give the same points, and a fine mesh gives far more than are needed.
void ManifoldBuilder::thin_out(const ManifoldQuery& query, double radius) {
  ManifoldQuery wider = query;
  wider.max_points *= kPiecewisePoints;
  candidates_.swap(points_);
  points_.clear();
  keep_spread(wider, radius, radius);
}

}  // namespace carom
