#include "core/geometry/collider.hpp"

#include "core/geometry/closest_points.hpp"
#include "core/geometry/feature_finder.hpp"
#include "core/geometry/tolerances.hpp"

namespace carom {
namespace {

using PairVisit = std::function<void(const Convex&, const Convex&)>;

/// An object that is no compound, or one node of its tree.
struct Branch {
  const Placed& object;
  bool has_tree = false;
  std::uint32_t node = 0;

  const SphereNode& tree_node() const { return object.collider.solid->tree[node]; }
  bool can_split() const { return has_tree && !tree_node().is_leaf(); }
  Branch child(std::uint32_t which) const {
    return {object, true, tree_node().first_child + which};
  }

  Sphere bound() const {
    if (!has_tree) return {object.pose.position, object.collider.radius};
    return {object.pose.to_world(tree_node().sphere.centre), tree_node().sphere.radius};
  }

  Convex primitive() const {
    if (!has_tree) return object.whole();
    if (object.collider.is(SolidForm::Spheres))
      return {{Part::Kind::Sphere, 0, tree_node().sphere}, object.pose};
    return {{Part::Kind::Facet, tree_node().leaf, {}, object.collider.solid}, object.pose};
  }
};

double rough_gap(const Branch& a, const Branch& b) {
  if (!b.has_tree) return rough_gap(a.bound(), b.object);
  if (!a.has_tree) return rough_gap(b.bound(), a.object);
  return distance(a.bound().centre, b.bound().centre) - a.bound().radius - b.bound().radius;
}

void descend(const Branch& a, const Branch& b, double reach, const PairVisit& visit) {
  if (rough_gap(a, b) > reach) return;
  if (!a.can_split() && !b.can_split()) return visit(a.primitive(), b.primitive());
  const bool splits_a = a.can_split() && (!b.can_split() || a.bound().radius > b.bound().radius);
  for (std::uint32_t which = 0; which < 2; ++which)
    descend(splits_a ? a.child(which) : a, splits_a ? b : b.child(which), reach, visit);
}

/// Splits whichever of the two has a form into its parts, again and again.
template <class Visit>
void split(SolidForm form, const Placed& a, const Placed& b, double reach, const Visit& visit) {
  const bool splits_a = a.collider.is(form);
  if (!splits_a && !b.collider.is(form)) return visit(a, b);
  const Placed& whole = splits_a ? a : b;
  for (const auto& [solid, pose] : whole.collider.solid->parts) {
    if (rough_gap({whole.pose.to_world(pose.position), solid->radius}, splits_a ? b : a) > reach)
      continue;
    const Placed part{Collider::of(*solid), whole.pose.to_world(pose)};
    split(form, splits_a ? part : a, splits_a ? b : part, reach, visit);
  }
}

/// A guess belongs to one pair of primitives, so it serves only where there is one.
template <class Visit>
void for_each_separation(const Placed& a, const Placed& b, double reach, const Vec3& guess,
                         const Visit& visit) {
  const Vec3 start = a.collider.is_convex() && b.collider.is_convex() ? guess : Vec3(0);
  for_each_near_pair(a, b, reach, [&](const Convex& first, const Convex& second) {
    const bool is_surely_apart = start != Vec3(0) && !second.is(Part::Kind::HalfSpace) &&
                                 gap_along(first, second, start) > reach;
    if (!is_surely_apart) visit(first, second, separation(first, second, start));
  });
}

/// Of its largest hollow part.
double hollow_radius(const Solid& solid) {
  double largest_radius = solid.form == SolidForm::Hollow ? solid.radius : 0;
  for (std::size_t i = 0; solid.form == SolidForm::Compound && i < solid.parts.size(); ++i)
    largest_radius = std::max(largest_radius, hollow_radius(*solid.parts[i].solid));
  return largest_radius;
}

/// The true contact that one found from a hollow solid's sectors stands for.
ContactPoint made_round(const Placed& a, const Placed& b, const ContactPoint& point) {
  const ManifoldPoint rough{point.position - a.pose.position, point.normal, point.gap};
  FeatureFinder finder;
  const std::span<const FeatureContact> found = finder.find(a, b, {&rough, 1}, 0);
  if (found.empty())
    return {point.position, point.normal, point.gap + sector_excess(a.collider, b.collider)};
  const FeatureContact& nearest = *std::ranges::min_element(found, {}, &FeatureContact::gap);
  return {a.pose.position + nearest.arm, nearest.normal, nearest.gap};
}

ContactPoint between_spheres(const Placed& a, const Placed& b) {
  const Vec3 apart = a.pose.position - b.pose.position;
  const double span = length(apart);
  const Vec3 normal = span > 0 ? apart * (1 / span) : Vec3(1, 0, 0);
  return {a.pose.position - a.collider.radius * normal, normal,
          span - a.collider.radius - b.collider.radius};
}

}  // namespace

double rough_gap(const Sphere& sphere, const Placed& object) {
  const Collider& collider = object.collider;
  if (collider.is_half_space())
    return dot(sphere.centre - object.pose.position, object.pose.axes[2]) - sphere.radius;
  const double round_gap =
      distance(sphere.centre, object.pose.position) - collider.radius - sphere.radius;
  if (collider.is_ball()) return round_gap;
  const Vec3 local = object.pose.to_local(sphere.centre);
  const double box_distance = distance_to_box(local, collider.solid->bounds);
  return box_distance > 0 ? std::max(round_gap, box_distance - sphere.radius) : round_gap;
}

std::optional<double> radius_on_sheet(const Placed& a, const Placed& b) {
  const Sheet* sheet = b.collider.solid != nullptr ? b.collider.solid->sheet.get() : nullptr;
  if (sheet == nullptr) return std::nullopt;
  if (a.collider.is_round()) return a.collider.radius;
  const Solid& wheel = *a.collider.solid;
  if (!sheet->takes_wheels() || wheel.profile.corners.empty() ||
      length(in_plane(a.pose.axes[1])) > kFeatureAngle)
    return std::nullopt;
  return wheel.profile.support({1, 0, 0}).x + wheel.profile.rounding;
}

double sector_excess(const Collider& a, const Collider& b) {
  if (a.solid == nullptr || b.solid == nullptr || a.is_round() || b.is_round()) return 0;
  return kSectorExcess * (hollow_radius(*a.solid) + hollow_radius(*b.solid));
}

void for_each_near_part(const Placed& a, const Placed& b, double reach,
                        const std::function<void(const Placed&, const Placed&)>& visit) {
  split(SolidForm::Compound, a, b, reach, visit);
}

// A half-space meets only a solid's convex hull.
void for_each_near_pair(const Placed& a, const Placed& b, double reach, const PairVisit& visit) {
  const auto visit_trees = [&](const Placed& first, const Placed& second) {
    const auto has_tree = [&](const Collider& own) {
      return own.is(SolidForm::Spheres) ||
             (own.is(SolidForm::Facets) && !second.collider.is_half_space());
    };
    descend({first, has_tree(first.collider)}, {second, has_tree(second.collider)}, reach, visit);
  };
  split(SolidForm::Compound, a, b, reach, [&](const Placed& first, const Placed& second) {
    if (needs_pieces(first.collider, second.collider))
      split(SolidForm::Hollow, first, second, reach, visit_trees);
    else
      visit_trees(first, second);
  });
}

ContactPoint nearest_contact(const Placed& a, const Placed& b, double reach, const Vec3& guess) {
  if (a.collider.is_ball() && b.collider.is_ball()) return between_spheres(a, b);
  ContactPoint best;
  if (const std::optional<double> radius = radius_on_sheet(a, b)) {
    for (const SheetFoot& foot :
         b.collider.solid->sheet->feet_of(a.pose.position - b.pose.position, *radius + reach))
      if (foot.distance - *radius < best.gap)
        best = {a.pose.position - *radius * foot.normal, foot.normal, foot.distance - *radius};
    return best;
  }
  for_each_separation(a, b, reach, guess,
                      [&](const Convex&, const Convex&, const ContactPoint& point) {
                        if (point.gap < best.gap) best = point;
                      });
  return best.gap < kInfinity && sector_excess(a.collider, b.collider) > 0 ? made_round(a, b, best)
                                                                           : best;
}

double reach_along(const Placed& object, const Vec3& direction) {
  const Vec3 side = perpendicular(direction);
  const Placed ceiling{Collider::half_space(),
                       {object.pose.position, {side, cross(-direction, side), -direction}}};
  return -nearest_contact(object, ceiling, kInfinity).gap;
}

}  // namespace carom
