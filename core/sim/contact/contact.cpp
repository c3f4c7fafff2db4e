#include "core/sim/contact/contact.hpp"

#include "core/geometry/tolerances.hpp"
#include "core/sim/contact/constants.hpp"
#include "core/sim/contact/time_of_impact.hpp"

namespace carom {
namespace {

/// With the relative motion, which tells two hulls whether they slide over a seam.
ManifoldQuery query_for(double margin, double precision, const Vec3& offset, const Twist& a,
                        const Twist& b) {
  return {.margin = margin,
          .precision = precision,
          .max_points = kRimPoints,
          .velocity = a.linear - b.at(-offset),
          .spin = a.angular - b.angular};
}

}  // namespace

double touching_band(const StepState& state, const Pair& pair) {
  const BodyState& a = state.world.bodies[pair.a];
  const BodyState& b = state.world.bodies[pair.b];
  const bool is_sphere = a.collider.is_round() || a.collider.is(SolidForm::Spheres);
  return (is_sphere && !pair.is_lasting && !b.shape_turns() && !a.shape_turns() ? kSphereBand
                                                                                : kTouchingBand) *
             state.size_of(pair) +
         2 * kPositionRoundoff * largest(abs(a.motion.path.position));
}

bool touches_at_one_point(const World& world, const Pair& pair) {
  const Collider& a = world.bodies[pair.a].collider;
  const Collider& b = world.bodies[pair.b].collider;
  return (a.is_round() && b.is_convex()) || (b.is_round() && a.is_convex());
}

double rolling_radius(const World& world, const Pair& pair, const CachedPoint& point) {
  const auto radius_of = [&](const BodyState& body, const Vec3& arm) {
    return body.can_roll() ? std::abs(dot(arm, point.normal)) : kInfinity;
  };
  const double radius = std::min(radius_of(world.bodies[pair.a], point.arm_a),
                                 radius_of(world.bodies[pair.b], point.arm_b));
  return radius < kInfinity ? radius : 0;
}

// It is a ball's radius, or the width of what it touches if that is less.
double twisting_radius(const StepState& state, const Pair& pair) {
  const Collider& a = state.world.bodies[pair.a].collider;
  const Collider& b = state.world.bodies[pair.b].collider;
  return a.is_round() || b.is_round() ? std::min(a.size(), b.size()) : 0;
}

bool ContactFinder::is_touching(StepState& state, Pair& pair) {
  const BodyState& a = state.world.bodies[pair.a];
  const BodyState& b = state.world.bodies[pair.b];
  const Path of_a = a.path_at(state.now);
  const Path of_b = b.path_at(state.now);
  const Vec3 offset = of_b.position + pair.shift - of_a.position;
  const double band = touching_band(state, pair);
  const double rough =
      b.collider.is_half_space() ? -dot(offset, b.axes[2]) : length(offset) - b.collider.radius;
  if (rough - a.collider.radius > band) return false;
  state.work += 1;
  return !manifolds_
              .build(a.place_at(state.now), b.place_at(state.now, pair.shift),
                     query_for(band, band, offset, {of_a.velocity}, {of_b.velocity}), pair.normal)
              .empty();
}

double ContactFinder::find(StepState& state, PairIndex index, std::span<const RigidBody> bodies,
                           const std::array<std::uint32_t, 2>& slots, double margin,
                           std::vector<PointContact>& contacts) {
  Pair& pair = state.pairs[index];
  const RigidBody& of_a = bodies[slots[0]];
  const RigidBody& of_b = bodies[slots[1]];
  const Vec3 offset = of_b.pose.position + pair.shift - of_a.pose.position;
  const Placed a{state.world.bodies[pair.a].collider, {{}, of_a.pose.axes}};
  const Placed b{state.world.bodies[pair.b].collider, {offset, of_b.pose.axes}};
  const double band = touching_band(state, pair);
  const double size = state.size_of(pair);
  const std::span<const ManifoldPoint> points = manifolds_.build(
      a, b, query_for(band + margin, kFeatureMargin * size, offset, of_a.twist(), of_b.twist()),
      pair.normal);
  state.work += 1 + static_cast<double>(points.size()) / 2;
  if (points.empty()) return kInfinity;

  const std::span<const CachedPoint> cached = std::as_const(state.contacts).of(pair);
  std::optional<Vec3> aim;
  if (!cached.empty())
    aim = std::ranges::max_element(cached, {}, [](const CachedPoint& point) {
            return dot(point.force, point.normal);
          })->arm_a;
  const std::size_t first = contacts.size();
  for (const FeatureContact& found : features_.find(a, b, points, kTouchingBand * size, aim)) {
    PointContact& added = contacts.emplace_back(
        PointContact{found, index, slots[0], slots[1], pair.shift, size, band, found.arm - offset});
    added.rates = added.motion(added.pose_in(bodies), {of_a.twist(), of_b.twist()});
  }
  match_points(cached, std::span(contacts).subspan(first),
               kNearShare * std::min(a.collider.radius, b.collider.radius),
               [](const PointContact& contact) { return contact.arm; });
  return std::ranges::min(points, {}, &ManifoldPoint::gap).gap;
}

}  // namespace carom
