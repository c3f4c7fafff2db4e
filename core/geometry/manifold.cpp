// Contact manifolds by clipping: the incident face of one hull is cut to the sides of the other's
// reference face (Sutherland and Hodgman, 1974), and the corners near enough are kept.

#include "core/geometry/manifold.hpp"

#include <algorithm>

#include "core/geometry/features.hpp"
#include "core/geometry/tolerances.hpp"

namespace carom {
namespace {

/// A slide under this many times the precision can do no harm.
constexpr double kLeastSlide = 40;

/// Clipping has missed the nearest corner if its points are all further off by so many times the
/// precision.
constexpr double kMissedGap = 25;

/// A point this many times the query's precision above the deepest counts half as much in a
/// manifold. The wider the margin, the faster the pair moves, and the less depth matters.
constexpr double kDepthScale = 3;
/// So many times the pair's overlap is added to that. Otherwise two faces that have begun to tip
/// into each other keep only points on the low side, and the other side sinks in turn.
constexpr double kSunkDepthScale = 8;

/// In radii, times the count of a mesh's vertices: the depth within which some hundreds of them
/// lie.
constexpr double kNearVertexDepth = 500;

}  // namespace

std::span<const ManifoldPoint> ManifoldBuilder::build(const Convex& a, const Convex& b,
                                                      const ManifoldQuery& query, Vec3& axis) {
  points_.clear();
  add(a, b, query, axis);
  return points_;
}

void ManifoldBuilder::add(const Convex& a, const Convex& b, const ManifoldQuery& query,
                          Vec3& axis) {
  if (axis != Vec3(0) && !b.is(Part::Kind::HalfSpace) &&
      (clearance_ = gap_along(a, b, axis)) > query.margin)
    return;
  if (a.is(Part::Kind::Sphere) || b.is(Part::Kind::Sphere)) return add_sphere(a, b, query, axis);
  candidates_.clear();
  const bool are_hulls = a.is(Part::Kind::Hull) && b.is(Part::Kind::Hull);
  if (b.is(Part::Kind::HalfSpace))
    find_corners_on_plane(a, b, query.margin);
  else if (are_hulls)
    find_hull_points(a, b, query, axis);
  else
    find_feature_points(a, b, query, axis);
  const auto is_nearest = [&](const ManifoldPoint& each) {
    return each.gap <= std::max(clearance_, 0.0) + kMissedGap * query.precision;
  };
  if (are_hulls && query.is_speculative && clearance_ <= query.margin &&
      std::ranges::none_of(candidates_, is_nearest))
    add_nearest_corner(a, b, axis);
  keep_spread(for_thinning(query, *a.part.hull), a.part.hull->radius);
}

void ManifoldBuilder::find_corners_on_plane(const Convex& a, const Convex& b, double margin) {
  if (a.is(Part::Kind::Revolved)) return find_rims_on_plane(a, b, margin);
  const Solid& hull = *a.part.hull;
  const Vec3& normal = b.pose.axes[2];
  const Vec3 local = normal * a.pose.axes;
  const double height = dot(a.pose.position - b.pose.position, normal);
  clearance_ = kInfinity;
  const auto offer = [&](std::uint32_t vertex) {
    const double gap = height + dot(hull.surface.vertices[vertex], local);
    clearance_ = std::min(clearance_, gap);
    if (gap <= margin) candidates_.push_back({a.arm_to(vertex), normal, gap});
  };
  if (hull.is_mesh()) {
    // Of a fine mesh, only those within a few facets' sag of the lowest can be next.
    const double lowest = dot(hull.surface.vertices[hull.support(-local)], local);
    std::vector<std::uint32_t> near;
    const double depth =
        kNearVertexDepth * hull.radius / static_cast<double>(hull.surface.vertices.size());
    hull.find_beyond(-local, -std::min(margin - height, lowest + depth), near);
    std::ranges::for_each(near, offer);
    clearance_ = height + lowest;
    return;
  }
  if (hull.is_small_hull()) {
    for (std::uint32_t vertex = 0; vertex < hull.surface.vertices.size(); ++vertex) offer(vertex);
    return;
  }
  for (const std::uint32_t face : hull.faces_at[hull.support(-local)])
    std::ranges::for_each(hull.surface.faces[face], offer);
}

SeparatingAxis ManifoldBuilder::axis_between(const Convex& a, const Convex& b,
                                             const ManifoldQuery& query, const Vec3& guess) {
  if (!a.part.hull->is_small_hull() || !b.part.hull->is_small_hull()) {
    const ContactPoint nearest = separation(a, b, guess);
    return {nearest.normal, nearest.gap};
  }
  SeparatingAxis best = test_.find(a, b, query.margin, query.precision);
  if (best.gap > query.margin) return best;
  const double smaller = std::min(a.part.hull->radius, b.part.hull->radius);
  const Vec3 arm = a.part.hull->radius == smaller
                       ? a.support_arm(-best.normal)
                       : b.pose.position - a.pose.position + b.support_arm(best.normal);
  return test_
      .sliding_axis(best, query.velocity + cross(query.spin, arm),
                    std::max(kSeamTolerance * smaller, query.precision))
      .value_or(best);
}

void ManifoldBuilder::find_hull_points(const Convex& a, const Convex& b, const ManifoldQuery& query,
                                       Vec3& axis) {
  const SeparatingAxis found = axis_between(a, b, query, axis);
  axis = found.normal;
  clearance_ = found.gap;
  if (found.gap > query.margin) return;
  for (int side = 0; side < 2; ++side) {
    const Convex& shape = side == 0 ? a : b;
    const Vec3 outward = side == 0 ? -axis : axis;
    const std::uint32_t face = found.faces[side]
                                   ? *found.faces[side]
                                   : incident_face(*shape.part.hull, outward * shape.pose.axes);
    place_face(shape, face, outward, a.pose.position, faces_[side].corners);
    faces_[side].normal = shape.pose.axes * shape.part.hull->normals[face];
  }
  const bool is_on_a = found.faces[0].has_value() != found.faces[1].has_value()
                           ? found.faces[1].has_value()
                           : dot(faces_[0].normal + faces_[1].normal, axis) >= 0;
  const Polygon& reference = faces_[is_on_a ? 1 : 0];
  Polygon& incident = faces_[is_on_a ? 0 : 1];
  const Vec3 outward = is_on_a ? axis : -axis;
  const double slant = dot(reference.normal, outward);
  if (slant < kMinFaceAlignment) return;
  const auto gap_at = [&](const Vec3& corner) {
    return dot(corner - reference.corners[0], reference.normal) / slant;
  };
  const bool slides = query.slide > kLeastSlide * query.precision;
  if (slides) unclipped_ = incident.corners;
  clip(incident, reference, outward, query.precision);
  for (const Vec3& corner : incident.corners)
    if (const double gap = gap_at(corner); gap <= query.margin)
      candidates_.push_back({corner, axis, gap, is_on_a});
  if (!slides) return;
  incident.corners.swap(unclipped_);
  clip(incident, reference, outward, query.precision, query.slide);
  add_corners_over(is_on_a ? a : b, a.pose.position, reference, outward, query.slide,
                   incident.corners);
  // What may slide or turn onto the reference face counts too, if it is still clear of that face's
  // plane.
  for (const Vec3& corner : incident.corners)
    if (const double gap = gap_at(corner);
        gap <= query.margin && gap > std::max(found.gap, 0.0) - query.precision)
      candidates_.push_back({corner, axis, gap, is_on_a});
}

/// The hull's own corners that lie in the same prism as `clip` leaves, about `origin`.
void ManifoldBuilder::add_corners_over(const Convex& shape, const Vec3& origin,
                                       const Polygon& reference, const Vec3& axis, double growth,
                                       std::vector<Vec3>& corners) {
  if (!shape.part.hull->is_small_hull()) return;
  clipped_.clear();
  for (const Vec3& vertex : shape.part.hull->surface.vertices)
    clipped_.push_back(shape.pose.position - origin + shape.pose.axes * vertex);
  const Vec3* from = &reference.corners.back();
  for (const Vec3& to : reference.corners) {
    const Vec3 inward = cross(axis, to - *from);
    const double level = dot(*std::exchange(from, &to), inward) - growth * length(inward);
    std::erase_if(clipped_, [&](const Vec3& corner) { return dot(corner, inward) < level; });
  }
  corners.insert(corners.end(), clipped_.begin(), clipped_.end());
}

/// Whichever is more nearly inside the other hull, against the plane that parts them.
void ManifoldBuilder::add_nearest_corner(const Convex& a, const Convex& b, const Vec3& axis) {
  const Vec3 on_a = a.support_arm(-axis);
  const Vec3 on_b = b.pose.position - a.pose.position + b.support_arm(axis);
  const bool is_on_a = squared(a.pose.position + on_a - b.pose.position) / b.part.hull->radius <=
                       squared(on_b) / a.part.hull->radius;
  candidates_.push_back({is_on_a ? on_a : on_b, axis, clearance_, is_on_a});
}

/// To the prism that the reference face sweeps along `axis`, widened by `growth`. A corner within
/// `slack` of it stays.
void ManifoldBuilder::clip(Polygon& incident, const Polygon& reference, const Vec3& axis,
                           double slack, double growth) {
  const Vec3* from = &reference.corners.back();
  for (const Vec3& to : reference.corners) {
    if (incident.corners.empty()) return;
    const Vec3 inward = cross(axis, to - *from);
    const double span = length(inward);
    const double level = dot(*std::exchange(from, &to), inward) - growth * span;
    const double least = -slack * span;
    const auto depth_of = [&](const Vec3& corner) { return dot(corner, inward) - level; };
    if (std::ranges::all_of(incident.corners,
                            [&](const Vec3& corner) { return depth_of(corner) >= least; }))
      continue;
    clipped_.clear();
    const Vec3* last = &incident.corners.back();
    for (const Vec3& corner : incident.corners) {
      const double before = depth_of(*last);
      const double depth = depth_of(corner);
      if (std::min(before, depth) < least && std::max(before, depth) > 0)
        clipped_.push_back(mix(*last, corner, before / (before - depth)));
      if (depth >= least) clipped_.push_back(corner);
      last = &corner;
    }
    incident.corners.swap(clipped_);
  }
}

/// Keeps the deepest point, then again and again the one that is furthest from those kept, for its
/// depth. Normals that differ by a radian count as `normal_weight` apart.
void ManifoldBuilder::keep_spread(const ManifoldQuery& query, double radius, double normal_weight) {
  if (candidates_.empty()) return;
  scores_.assign(candidates_.size(), kInfinity);
  std::size_t next =
      std::ranges::min_element(candidates_, {}, &ManifoldPoint::gap) - candidates_.begin();
  const double deepest = candidates_[next].gap;
  const double sunk = query.is_speculative ? std::max(-deepest, 0.0) : 0;
  const double scale =
      kDepthScale * query.precision + squared(query.margin) / radius + kSunkDepthScale * sunk;
  for (std::size_t kept = 0; kept < query.max_points && scores_[next] > 0; ++kept) {
    const ManifoldPoint& last = points_.emplace_back(candidates_[next]);
    for (std::size_t i = 0; i < candidates_.size(); ++i) {
      const double spacing = squared(candidates_[i].arm - last.arm) +
                             squared(normal_weight * (candidates_[i].normal - last.normal));
      scores_[i] =
          spacing <= squared(query.precision)
              ? 0
              : std::min(scores_[i], spacing / squared(scale + candidates_[i].gap - deepest));
    }
    next = std::ranges::max_element(scores_) - scores_.begin();
  }
}

}  // namespace carom
