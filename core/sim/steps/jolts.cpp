#include "core/sim/steps/jolts.hpp"

namespace carom {
namespace {

RigidBody rigid_now(const StepState& state, BodyIndex index) {
  const BodyState& body = state.world.bodies[index];
  return body.can_move ? body.rigid_at(state.now) : RigidBody();
}

double rim_speed_of(const Vec3& spin, const Collider& collider) {
  return collider.is_round() || spin == Vec3(0) ? 0 : length(spin) * collider.radius;
}

}  // namespace

double JoltWatch::coming_jolt(StepState& state, BodyIndex index, double seconds) {
  double top = 0;
  for (const Neighbour& next : state.pairs.of(index)) {
    const Pair& pair = state.pairs[next.pair];
    if (pair.is_lasting) continue;
    const BodyState& a = state.world.bodies[pair.a];
    const BodyState& b = state.world.bodies[pair.b];
    const RigidBody of_a = rigid_now(state, pair.a);
    const RigidBody of_b = rigid_now(state, pair.b);
    const double speed = distance(of_a.velocity, of_b.velocity) +
                         rim_speed_of(of_a.spin, a.collider) + rim_speed_of(of_b.spin, b.collider);
    const double share = (1 + state.world.material_of(pair.a, pair.b).restitution) *
                         state.world.bodies[index].inverse_mass / (a.inverse_mass + b.inverse_mass);
    if (share * speed <= top) continue;
    const Placed first = a.place_at(state.now);
    const Placed second = b.place_at(state.now, pair.shift);
    Vec3 axis = pair.normal;
    for (const ManifoldPoint& point : manifolds_.build(
             first, second, {.margin = speed * seconds, .precision = touching_band(state, pair)},
             axis)) {
      const Vec3 arm_b = first.pose.position + point.arm - second.pose.position;
      const double closing = dot(of_b.twist().at(arm_b) - of_a.twist().at(point.arm), point.normal);
      if (point.gap < closing * seconds) top = std::max(top, share * closing);
    }
  }
  return top;
}

double JoltWatch::top_speed(StepState& state, double seconds) {
  double top = 0;
  for (const auto& [body, expected] : expected_) {
    const RigidBody rigid = rigid_now(state, body);
    top = std::max(
        {top, coming_jolt(state, body, seconds),
         distance(rigid.velocity, expected.linear) +
             rim_speed_of(rigid.spin - expected.angular, state.world.bodies[body].collider)});
  }
  return top;
}

void JoltWatch::remember(std::span<const Obstacle> obstacles) {
  expected_.clear();
  for (const Obstacle& obstacle : obstacles)
    if (obstacle.inverse_mass > 0 && (obstacle.is_near || obstacle.contact_impulse != Vec3(0)))
      expected_.push_back({obstacle.index, obstacle.last});
}

}  // namespace carom
