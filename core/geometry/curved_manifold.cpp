// Manifolds with a smooth solid or a mesh's facet. GJK gives the normal; what each shape presents
// along it is then clipped, as two hulls' faces are.

#include "core/geometry/features.hpp"
#include "core/geometry/tolerances.hpp"

namespace carom {
namespace {

/// A face is a reference for clipping if its cosine with the normal is above this.
constexpr double kFacingCosine = 0.7;

/// The two corners that lie furthest along a direction.
std::array<Vec3, 2> leading_edge(const Polygon& feature, const Vec3& direction) {
  const std::vector<Vec3>& corners = feature.corners;
  const std::size_t top =
      std::ranges::max_element(corners, {},
                               [&](const Vec3& corner) { return dot(corner, direction); }) -
      corners.begin();
  const auto slope_to = [&](const Vec3& corner) {
    return dot(unit_or(corner - corners[top], -direction), direction);
  };
  const Vec3& next = corners[(top + 1) % corners.size()];
  const Vec3& last = corners[(top + corners.size() - 1) % corners.size()];
  return {corners[top], slope_to(next) > slope_to(last) ? next : last};
}

/// How tightly a feature curves across its line, at a point about `origin`: no more than its radius
/// of curvature there, and 0 for a sharp edge.
double radius_across(const Convex& shape, const Polygon& feature, const Vec3& origin,
                     const Vec3& point) {
  if (!shape.is(Part::Kind::Revolved) || feature.normal != Vec3(0)) return 0;
  return length(across(origin + point - shape.pose.position, shape.pose.axes[1]));
}

}  // namespace

void ManifoldBuilder::find_rims_on_plane(const Convex& a, const Convex& b, double margin) {
  const Profile& profile = a.part.hull->profile;
  const Vec3& normal = b.pose.axes[2];
  const Vec3 down = -normal * a.pose.axes;
  const double height = dot(a.pose.position - b.pose.position, normal) - profile.rounding;
  clearance_ = height - dot(profile.support(down), down);
  for (const Vec2& corner : profile.corners) {
    const auto is_outside = [&](const Vec2& other) {
      return other.y == corner.y && other.x > corner.x;
    };
    const Vec3 lowest = revolved(corner, radial(down));
    if (height - dot(lowest, down) > margin || std::ranges::any_of(profile.corners, is_outside))
      continue;
    const bool may_lie_flat = corner.x > 0 && (corner.x * dot(radial(down), down) <= margin ||
                                               dot(radial(down), down) <= kFlatCircle);
    for (const Vec3& point : may_lie_flat ? circle_toward(corner, down) : std::vector{lowest}) {
      const ManifoldPoint found{a.pose.axes * point - profile.rounding * normal, normal,
                                height - dot(point, down)};
      if (found.gap <= margin) candidates_.push_back(found);
    }
  }
}

/// One side's feature against the other's, which is a face.
void ManifoldBuilder::clip_features(const Vec3& axis, int reference, const ManifoldQuery& query) {
  const bool is_on_a = reference == 1;
  const Polygon& face = faces_[reference];
  const Vec3 outward = is_on_a ? axis : -axis;
  Polygon incident = faces_[1 - reference];
  clip(incident, face, outward, query.precision);
  for (const Vec3& corner : incident.corners) {
    const ManifoldPoint found{
        corner, axis, dot(corner - face.corners[0], face.normal) / dot(face.normal, outward),
        is_on_a};
    if (found.gap <= query.margin && found.gap >= clearance_ - query.precision)
      candidates_.push_back(found);
  }
}

/// The nearest point, or the two ends of a line that the features share. Round sides that cross at
/// a small angle rock about their nearest point, so a speculative manifold has those ends too. Each
/// has the gap that the sides' curving leaves there.
void ManifoldBuilder::add_line_points(const Convex& a, const Convex& b, const ContactPoint& nearest,
                                      const ManifoldQuery& query, bool may_be_parallel) {
  const Vec3& normal = nearest.normal;
  const std::array edges{leading_edge(faces_[0], -normal), leading_edge(faces_[1], normal)};
  const std::array along{edges[0][1] - edges[0][0], edges[1][1] - edges[1][0]};
  for (std::size_t i = 0; may_be_parallel && i < 4; ++i) {
    const Vec3& end = edges[i / 2][i % 2];
    const std::size_t other = 1 - i / 2;
    const double share = dot(end - edges[other][0], across(along[other], normal)) /
                         squared(across(along[other], normal));
    const Vec3 apart = (other == 1 ? 1.0 : -1.0) * (end - edges[other][0] - share * along[other]);
    if (!(share >= -kFeatureAngle && share <= 1 + kFeatureAngle)) continue;
    ManifoldPoint found{other == 1 ? end : end + apart, normal, dot(apart, normal)};
    if (const Vec3 aside = across(apart, normal);
        length(aside) >= kLineContactOffset * std::min(a.size(), b.size())) {
      if (!query.is_speculative) continue;
      const double of_a = radius_across(a, faces_[0], a.pose.position, found.arm);
      const double radius = of_a + radius_across(b, faces_[1], a.pose.position, found.arm - apart);
      if (length(aside) >= radius) continue;
      found.arm -= of_a / radius * aside;
      found.gap += radius - std::sqrt(squared(radius) - squared(aside));
    }
    if (found.gap <= query.margin) candidates_.push_back(found);
  }
  if (std::ranges::none_of(candidates_, [&](const ManifoldPoint& each) {
        return each.gap <= nearest.gap + query.precision;
      }))
    candidates_.push_back({nearest.position - a.pose.position, normal, nearest.gap});
}

void ManifoldBuilder::find_feature_points(const Convex& a, const Convex& b,
                                          const ManifoldQuery& query, Vec3& axis) {
  const double tolerance = query.is_speculative ? kSpeculativeGjkShare * query.precision : 0;
  ContactPoint nearest = separation(a, b, axis, tolerance);
  axis = nearest.normal;
  clearance_ = nearest.gap;
  if (nearest.gap > query.margin) return;
  const std::array shapes{&a, &b};
  const auto outward = [&](int side) { return side == 0 ? -axis : axis; };
  const auto is_hidden = [&](int side) {
    return shapes[side]->is(Part::Kind::Facet) &&
           !is_exposed(*shapes[side], outward(side), kFacetLeeway);
  };
  const auto place_features = [&] {
    for (const int side : {0, 1})
      place_feature(*shapes[side], outward(side), a.pose.position, faces_[side]);
  };
  const auto alignment = [&](int side) { return dot(faces_[side].normal, outward(side)); };
  for (const int side :
       {1, 0}) {  // a hidden edge is never touched, so only the facet's face can be
    if (shapes[side]->is(Part::Kind::Facet) &&
        dot(normal_of(*shapes[side]), outward(side)) < -kFacetLeeway)
      return;
    if (!is_hidden(side)) continue;
    axis = (side == 0 ? -1.0 : 1.0) * normal_of(*shapes[side]);
    clearance_ = std::max(nearest.gap, -kShallowOverlap * std::min(a.size(), b.size()));
    place_features();
    if (alignment(1 - side) >= 0) clip_features(axis, side, query);
    return;
  }
  place_features();
  const int reference = alignment(1) >= alignment(0) ? 1 : 0;
  const Vec3 flat = (reference == 0 ? -1.0 : 1.0) * faces_[reference].normal;
  const bool is_on_face =
      flat != Vec3(0) &&
      gap_along(a, b, flat) >= nearest.gap - kGjkProgress * std::min(a.size(), b.size());
  if (is_on_face) {  // whose normal is exact, where GJK's only nears that of a curve
    axis = nearest.normal = flat;
    clearance_ = nearest.gap = gap_along(a, b, flat);
    place_features();
  }
  if (alignment(reference) > kFacingCosine) clip_features(axis, reference, query);
  add_line_points(a, b, nearest, query, !is_on_face);
}

}  // namespace carom
