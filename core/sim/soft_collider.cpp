#include "core/sim/soft_collider.hpp"

#include "core/base/math.hpp"
#include "core/geometry/closest_points.hpp"
#include "core/sim/elements/soft_elements.hpp"

namespace carom {
namespace {

/// Overlap that is left alone, as a share of the spacing: in a body at rest, and in one that was
/// saved from a run, perhaps as it landed.
constexpr double kSlackAtRest = 0.005;
constexpr double kSlackOnceDeformed = 0.4;

Vec3 point_on(const Placed& object) {
  return object.collider.is_ball()
             ? object.pose.position
             : object.pose.to_world(object.collider.solid->surface.vertices[0]);
}

/// Van Oosterom and Strackee's formula, for corners that are measured from the eye.
double solid_angle(const Vec3& a, const Vec3& b, const Vec3& c) {
  const Vec3 lengths(length(a), length(b), length(c));
  return 2 * math::atan2(dot(a, cross(b, c)), lengths.x * lengths.y * lengths.z +
                                                  dot(a, b) * lengths.z + dot(b, c) * lengths.x +
                                                  dot(c, a) * lengths.y);
}

bool are_apart(const Bounds& box, const Sphere& sphere, double reach) {
  return distance_to_box(sphere.centre, box) > sphere.radius + reach;
}

}  // namespace

SoftCollider::SoftCollider(const Scene& scene, std::size_t soft)
    : index_(soft),
      is_closed_(cloth_at(scene, soft) == nullptr),
      spacing_(soft_at(scene, soft).mesh->spacing),
      margin_(margin_of(scene, soft)),
      slack_((soft_at(scene, soft).deformation ? kSlackOnceDeformed : kSlackAtRest) * spacing_),
      bounds_(bounds_of(soft_at(scene, soft))),
      positions_(positions_of(soft_at(scene, soft))),
      is_pinned_(pinned_vertices(soft_at(scene, soft))),
      triangles_(whole_triangles(soft_at(scene, soft))) {}

const Solid* SoftCollider::surface(Pinned pinned) const {
  SharedSolid& made = surfaces_[static_cast<std::size_t>(pinned)];
  if (made) return made.get();
  Polyhedron facets{positions_};
  for (const TriangleCorners& corners : triangles_)
    if (pinned == Pinned::Included ||
        std::ranges::none_of(corners, [&](std::uint32_t vertex) { return is_pinned_[vertex]; }))
      facets.faces.add(corners);
  if (facets.faces.size() == 0) return nullptr;
  made = std::make_shared<const Solid>(
      SolidPlan{.surface = std::move(facets), .form = SolidForm::Facets, .mass = MassProperties()},
      0);
  return made.get();
}

// By its winding number.
bool SoftCollider::encloses(const Vec3& point) const {
  if (!is_closed_ || are_apart(bounds_, {point, 0}, 0)) return false;
  double angle = 0;
  for (const auto& [a, b, c] : triangles_)
    angle += solid_angle(positions_[a] - point, positions_[b] - point, positions_[c] - point);
  return std::abs(angle) > 2 * kPi;
}

std::optional<Vec3> SoftCollider::push_on(const Placed& other, double least_gap,
                                          Pinned pinned) const {
  const double reach = std::max(least_gap, 0.0);
  if (triangles_.empty() ||
      are_apart(bounds_, {other.pose.position, other.collider.radius}, reach) ||
      rough_gap(bounds_.enclosing_sphere(), other) > reach)
    return std::nullopt;
  const Solid* own = surface(pinned);
  if (own == nullptr) return std::nullopt;
  const ContactPoint nearest = nearest_contact({Collider::of(*own), {}}, other, reach);
  if (nearest.gap < least_gap) return (nearest.gap - margin_) * nearest.normal;
  // What is clear of the surface is all inside it or all outside.
  if (encloses(point_on(other)) &&
      nearest_contact({Collider::of(*surface(Pinned::Included)), {}}, other, spacing_).gap > 0)
    return Vec3(0, spacing_, 0);
  return std::nullopt;
}

std::optional<Vec3> SoftCollider::push_on(const SoftCollider& other, const Vec3& shift,
                                          double least_gap) const {
  if (largest(max(bounds_.low - other.bounds_.high - shift,
                  other.bounds_.low + shift - bounds_.high)) > std::max(least_gap, 0.0))
    return std::nullopt;
  const Placed theirs{Collider::of(*other.surface(Pinned::Included)), {shift}};
  if (std::optional<Vec3> push = push_on(theirs, least_gap, Pinned::Included)) return push;
  if (other.encloses(positions_[triangles_[0][0]] - shift)) return Vec3(0, spacing_, 0);
  return std::nullopt;
}

bool SoftCollider::is_built_into(const Placed& other) const {
  for (std::size_t i = 0; i < positions_.size(); ++i)
    if (is_pinned_[i] && rough_gap({positions_[i], margin_}, other) < 0 &&
        nearest_contact({Collider::ball(margin_), {positions_[i]}}, other, 0).gap < 0)
      return true;
  return false;
}

double SoftCollider::gap_to_half_space(const Pose& pose) const {
  double least = kInfinity;
  for (std::size_t i = 0; i < positions_.size(); ++i)
    if (!is_pinned_[i]) least = std::min(least, dot(positions_[i] - pose.position, pose.axes[2]));
  return least;
}

double SoftCollider::snug_slack() const {
  constexpr double kSnugSlack = 0.3;  // of the spacing
  return is_closed_ ? std::max(slack_, kSnugSlack * spacing_) : slack_;
}

}  // namespace carom
