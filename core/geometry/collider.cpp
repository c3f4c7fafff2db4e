#include "core/geometry/collider.hpp"

namespace carom {
namespace {

/// An object, or one node of its tree.
struct Branch {
  const Placed& object;
  std::uint16_t node = 0;

  const SphereNode* tree_node() const {
    return object.collider.is_convex() ? nullptr : &object.collider.solid->tree[node];
  }
  bool can_split() const { return tree_node() != nullptr && !tree_node()->is_leaf(); }
  Branch child(int which) const {
    return {object, static_cast<std::uint16_t>(tree_node()->first_child + which)};
  }

  Sphere bound() const {
    if (tree_node() == nullptr) return {object.pose.position, object.collider.radius};
    return {object.pose.to_world(tree_node()->sphere.centre), tree_node()->sphere.radius};
  }
  Part part() const {
    return tree_node() != nullptr ? Part{Part::Kind::Sphere, tree_node()->sphere}
                                  : whole_part(object.collider);
  }
};

double rough_gap(const Branch& a, const Branch& b) {
  if (b.tree_node() == nullptr) return rough_gap(a.bound(), b.object);
  if (a.tree_node() == nullptr) return rough_gap(b.bound(), a.object);
  return distance(a.bound().centre, b.bound().centre) - a.bound().radius - b.bound().radius;
}

template <class Visit>
void descend(const Branch& a, const Branch& b, double reach, const Visit& visit) {
  if (rough_gap(a, b) > reach) return;
  if (!a.can_split() && !b.can_split()) return visit(a.part(), b.part());
  const bool splits_a = a.can_split() && (!b.can_split() || a.bound().radius > b.bound().radius);
  for (int which = 0; which < 2; ++which)
    descend(splits_a ? a.child(which) : a, splits_a ? b : b.child(which), reach, visit);
}

/// A guess belongs to one pair of primitives, so it serves only where there is one.
template <class Visit>
void for_each_separation(const Placed& a, const Placed& b, double reach, const Vec3& guess,
                         const Visit& visit) {
  const Vec3 start = a.collider.is_convex() && b.collider.is_convex() ? guess : Vec3(0);
  descend(Branch{a}, Branch{b}, reach, [&](const Part& of_a, const Part& of_b) {
    const Convex first{of_a, a.pose};
    const Convex second{of_b, b.pose};
    const bool is_surely_apart = start != Vec3(0) && !second.is(Part::Kind::HalfSpace) &&
                                 gap_along(first, second, start) > reach;
    if (!is_surely_apart) visit(first, second, separation(first, second, start));
  });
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
  const double box_distance =
      distance(local, clamp(local, collider.solid->bounds.low, collider.solid->bounds.high));
  return box_distance > 0 ? std::max(round_gap, box_distance - sphere.radius) : round_gap;
}

void for_each_near_pair(const Placed& a, const Placed& b, double reach,
                        const std::function<void(const Part&, const Part&)>& visit) {
  descend(Branch{a}, Branch{b}, reach, visit);
}

ContactPoint nearest_contact(const Placed& a, const Placed& b, double reach, const Vec3& guess) {
  if (a.collider.is_ball() && b.collider.is_ball()) return between_spheres(a, b);
  ContactPoint best;
  for_each_separation(a, b, reach, guess,
                      [&](const Convex&, const Convex&, const ContactPoint& point) {
                        if (point.gap < best.gap) best = point;
                      });
  return best;
}

double reach_along(const Placed& object, const Vec3& direction) {
  const Vec3 side = perpendicular(direction);
  const Placed ceiling{Collider::half_space(),
                       {object.pose.position, {side, cross(-direction, side), -direction}}};
  return -nearest_contact(object, ceiling, kInfinity).gap;
}

}  // namespace carom
