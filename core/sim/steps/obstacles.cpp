// A light object between a soft body and a floor, a load or a joint does not give way as a free one
// would. If it were taken to, the force on it would lag by many steps, and shake.

#include "core/sim/steps/obstacles.hpp"

#include <glm/matrix.hpp>

#include "core/sim/dynamics/constraint_row.hpp"

namespace carom {
namespace {

/// A contact may let go within the step, and a force that counted on it would then fling the body.
/// So a body keeps these shares of its freedom to move and to turn.
constexpr double kFreeMoving = 0.01;
constexpr double kFreeTurning = 0.2;

/// For a body that is jointed. What holds it shows in how its accelerations differ from
/// a free body's.
void allow_for_support(Obstacle& obstacle, const BodyState& body, const RigidBody& rigid,
                       const Twist& rates, double seconds) {
  constexpr double kHeldShare = 0.01;  // of a free body's acceleration, that a held one may have
  const Vec3 pressing = obstacle.inverse_mass * body.pressed.linear;
  Vec3 reaction = rates.linear - body.load.acceleration;
  if (length(rigid.velocity) > kHeldShare * length(pressing) * seconds)
    reaction = across(reaction, normalize(rigid.velocity));
  const Vec3 normal = unit_or(reaction, Vec3(0));
  if (!(dot(pressing, reaction) < 0) || length(reaction) < -dot(pressing, normal) / 2) return;
  const bool is_still =
      length(rates.linear + rigid.velocity / seconds) < kHeldShare * length(pressing);
  const bool is_level =
      !body.collider.is_round() &&
      body.collider.radius * length(across(rates.angular + rigid.spin / seconds, normal)) <
          kHeldShare * length(pressing);
  const Mat3 along = outerProduct(normal, normal);
  obstacle.mobility -= obstacle.inverse_mass * along;
  if (is_level) obstacle.inverse_inertia = along * obstacle.inverse_inertia * along;
  if (is_level && is_still) obstacle.mobility = obstacle.inverse_inertia = Mat3(0);
}

/// Takes from an obstacle the way of moving that a contact stops, against something that gives way
/// by `other_inverse_mass`. Returns how its velocity then changes, for each unit that the contact
/// would close by.
Twist hold_at(Obstacle& obstacle, const Vec3& arm, const Vec3& direction,
              double other_inverse_mass) {
  constexpr double kAlreadyHeld = 1e-9;  // of its free inverse mass
  const Twist response = obstacle.response_to(direction, cross(arm, direction));
  const double inverse = dot(response.at(arm), direction) + other_inverse_mass;
  if (!(inverse > kAlreadyHeld * obstacle.inverse_mass)) return {};
  Twist share{response.linear / inverse, response.angular / inverse};
  obstacle.mobility -= outerProduct(share.linear, response.linear);
  obstacle.coupling -= outerProduct(share.linear, response.angular);
  obstacle.inverse_inertia -= outerProduct(share.angular, response.angular);
  return share;
}

/// A loaded point holds it along the normal, and across that too while it sticks. `other` is the
/// body there, with its velocity at the end of the step, and `count` points share that.
void allow_for_point(Obstacle& obstacle, const CachedPoint& point, double friction,
                     const RigidBody& other, double count) {
  constexpr double kSticking = 0.9;  // of the limit of friction
  const auto [first, second] = tangents_of<double>(point.normal);
  const std::array directions{point.normal, first, second};
  const bool sticks = length(across(point.force, point.normal)) <
                      kSticking * friction * dot(point.force, point.normal);
  for (const Vec3& direction : std::span(directions).first(sticks ? 3 : 1)) {
    const Vec3 turning = cross(point.arm_b, direction);
    const double closing =
        dot(other.twist().at(point.arm_b) - obstacle.last.at(point.arm_a), direction);
    const Twist change =
        hold_at(obstacle, point.arm_a, direction,
                count * (other.inverse_mass + dot(turning, other.inverse_inertia * turning)));
    obstacle.last = {obstacle.last.linear + closing * change.linear,
                     obstacle.last.angular + closing * change.angular};
  }
}

/// Its `last` velocity is made to keep its loaded contacts too. Returns whether it has any.
bool allow_for_contacts(Obstacle& obstacle, const StepState& state, double seconds) {
  const Obstacle free = obstacle;
  bool is_held = false;
  for (const Neighbour& next : state.pairs.of(obstacle.index)) {
    const Pair& pair = state.pairs[next.pair];
    const std::span<const CachedPoint> points = state.contacts.of(pair);
    if (!pair.is_lasting || points.empty()) continue;
    auto [other, rates] =
        state.world.bodies[next.body].can_move ? motion_now(state, next.body) : MotionNow();
    other.velocity += seconds * rates.linear;
    other.spin += seconds * rates.angular;
    for (CachedPoint point : points) {
      if (!(dot(point.force, point.normal) > 0)) continue;
      if (pair.a != obstacle.index) std::swap(point.arm_a, point.arm_b);
      allow_for_point(obstacle, point, state.world.material_of(pair.a, pair.b).friction, other,
                      static_cast<double>(points.size()));
      is_held = true;
    }
  }
  if (!is_held) return false;
  obstacle.mobility += kFreeMoving * free.mobility;
  obstacle.inverse_inertia += kFreeTurning * free.inverse_inertia;
  return true;
}

}  // namespace

MotionNow motion_now(const StepState& state, BodyIndex index) {
  BodyState body = state.world.bodies[index];
  const std::optional<Vec3> spin_rate =
      body.curve.turns ? std::optional(body.curve.output->vector_rate_at(
                             body.curve.first + BodyNumbers::kSpin, state.now - body.since))
                       : std::nullopt;
  body.advance(std::min(state.now, body.until));
  RigidBody rigid = body.rigid();
  rigid.set_orientation(rigid.orientation);
  return {rigid,
          {body.motion.path.acceleration, spin_rate.value_or(rigid.spin_rate(body.motion.torque))}};
}

// A path that is much shorter than the step, or is a heap's, says nothing of the acceleration
// through it. The body is then taken to be free but for its contacts.
Obstacle obstacle_of(const StepState& state, const Islands& islands, BodyIndex index,
                     double seconds) {
  const BodyState& body = state.world.bodies[index];
  if (!body.can_move) return {index, body.place()};
  const RunningIsland* island = islands.of(index);
  const bool is_known = (island == nullptr || !island->is_heap() || island->is_asleep) &&
                        body.until - body.since >= seconds / 2;
  const auto [rigid, of_path] = motion_now(state, index);
  const Twist rates = is_known ? of_path
                               : Twist{body.is_dynamic() ? body.load.acceleration : Vec3(0),
                                       rigid.spin_rate(body.load.torque)};
  Obstacle obstacle{
      .index = index,
      .place = {body.collider,
                {rigid.pose.position + seconds / 2 * rigid.velocity,
                 to_matrix(from_rotation_vector(seconds / 2 * rigid.spin) * rigid.orientation)}},
      .first = rigid.twist(),
      .last = {rigid.velocity + seconds * body.steady, rigid.spin + seconds * rigid.spin_rate({})},
      .inverse_mass = rigid.inverse_mass,
      .mobility = Mat3(rigid.inverse_mass),
      .inverse_inertia = rigid.inverse_inertia,
      .rim_speed = body.collider.is_round() ? 0 : length(rigid.spin) * body.collider.radius};
  if (state.world.is_planar) {
    obstacle.mobility[2] = Vec3(0);
    obstacle.inverse_inertia = Mat3(Vec3(0), Vec3(0), about_z(rigid.inverse_inertia[2]));
  }
  const bool is_jointed = state.world.is_jointed(index);
  if (is_jointed) allow_for_support(obstacle, body, rigid, rates, seconds);
  const bool is_held =
      !is_jointed && body.is_dynamic() && allow_for_contacts(obstacle, state, seconds);
  if (is_held && !is_known) return obstacle;
  const Twist pressed = obstacle.response_to(body.pressed.linear, body.pressed.angular);
  obstacle.last = {rigid.velocity + seconds * (rates.linear - pressed.linear),
                   rigid.spin + seconds * (rates.angular - pressed.angular)};
  return obstacle;
}

}  // namespace carom
