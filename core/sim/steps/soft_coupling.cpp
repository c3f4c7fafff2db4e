#include "core/sim/steps/soft_coupling.hpp"

#include <glm/matrix.hpp>

namespace carom {
namespace {

/// Its motion now. A path that is much shorter than the step, or is a heap's, says nothing of its
/// acceleration, so it is then taken to be free.
std::pair<RigidBody, Twist> motion_now(const StepState& state, BodyIndex index, bool is_in_heap,
                                       double seconds) {
  BodyState body = state.world.bodies[index];
  const bool is_known = !is_in_heap && body.until - body.since >= seconds / 2;
  const std::optional<Vec3> spin_rate =
      body.curve.turns ? std::optional(body.curve.output->vector_rate_at(
                             body.curve.first + BodyNumbers::kSpin, state.now - body.since))
                       : std::nullopt;
  body.advance(std::min(state.now, body.until));
  RigidBody rigid = body.rigid();
  rigid.set_orientation(rigid.orientation);
  if (!is_known)
    return {
        rigid,
        {body.is_dynamic() ? body.load.acceleration : Vec3(0), rigid.spin_rate(body.load.torque)}};
  return {rigid,
          {body.motion.path.acceleration, spin_rate.value_or(rigid.spin_rate(body.motion.torque))}};
}

/// A light object between a soft body and a floor or a joint does not give way as a free one would.
/// If it were taken to, the force on it would lag by many steps, and shake. What holds it shows in
/// how its accelerations differ from a free body's.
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

Obstacle obstacle_of(const StepState& state, const Islands& islands, BodyIndex index,
                     double seconds) {
  const BodyState& body = state.world.bodies[index];
  if (!body.can_move) return {index, body.place()};
  const RunningIsland* island = islands.of(index);
  const auto [rigid, rates] = motion_now(
      state, index, island != nullptr && island->is_heap() && !island->is_asleep, seconds);
  Obstacle obstacle{
      .index = index,
      .place = {body.collider,
                {rigid.pose.position + seconds / 2 * rigid.velocity,
                 to_matrix(from_rotation_vector(seconds / 2 * rigid.spin) * rigid.orientation)}},
      .first = rigid.twist(),
      .inverse_mass = rigid.inverse_mass,
      .mobility = Mat3(rigid.inverse_mass),
      .inverse_inertia = rigid.inverse_inertia,
      .rim_speed = body.collider.is_round() ? 0 : length(rigid.spin) * body.collider.radius};
  if (state.world.is_planar) {
    obstacle.mobility[2] = Vec3(0);
    obstacle.inverse_inertia = Mat3(Vec3(0), Vec3(0), about_z(rigid.inverse_inertia[2]));
  }
  allow_for_support(obstacle, body, rigid, rates, seconds);
  obstacle.last = {
      rigid.velocity + seconds * (rates.linear - obstacle.mobility * body.pressed.linear),
      rigid.spin + seconds * (rates.angular - obstacle.inverse_inertia * body.pressed.angular)};
  return obstacle;
}

}  // namespace

std::vector<Obstacle> SoftCoupling::find_obstacles(StepState& state, const Islands& islands) const {
  const double seconds = soft_.next_seconds();
  const World& world = state.world;
  std::vector<Obstacle> obstacles;
  for (BodyIndex i = 0; i < world.bodies.size(); ++i) {
    const BodyState& body = world.bodies[i];
    const Path path = body.can_move ? body.path_at(std::min(state.now, body.until))
                                    : Path{body.motion.path.position};
    const auto gap_to = [&](const Sphere& bound) {
      return body.can_move
                 ? distance(path.position, bound.centre) - body.collider.radius - bound.radius
                 : rough_gap(bound, body.place());
    };
    if (body.is_present &&
        soft_.needs(world, i, length(path.velocity) + seconds * length(path.acceleration), gap_to))
      obstacles.push_back(obstacle_of(state, islands, i, seconds));
  }
  state.work += static_cast<double>(world.bodies.size()) / 50;
  return obstacles;
}

bool SoftCoupling::disturbs(const StepState& state, const Islands& islands,
                            const Obstacle& obstacle) const {
  const BodyState& body = state.world.bodies[obstacle.index];
  if (!body.can_move) return false;
  const RunningIsland* island = islands.of(obstacle.index);
  if (body.is_pressed() && soft_.is_asleep()) return island == nullptr || !island->is_asleep;
  if (body.is_pressed()) return !islands.may_rest(state, obstacle.index, soft_.quiet_speed());
  return length(obstacle.first.linear) + obstacle.rim_speed > soft_.quiet_speed();
}

void SoftCoupling::press(StepState& state, Islands& islands, std::span<const Obstacle> obstacles,
                         double seconds) {
  World& world = state.world;
  std::vector<BodyIndex> changed;
  for (const Pressed& earlier : pressed_) {
    world.bodies[earlier.body].pressed = {};
    changed.push_back(earlier.body);
  }
  pressed_.clear();
  for (const Obstacle& obstacle : obstacles) {
    if (obstacle.inverse_mass == 0 ||
        (obstacle.impulse.linear == Vec3(0) && obstacle.impulse.angular == Vec3(0)))
      continue;
    const auto [force, torque] = obstacle.impulse;
    BodyState& body = world.bodies[obstacle.index];
    body.pressed = {(world.is_planar ? in_plane(force) : force) / seconds,
                    !body.inertia.can_turn()
                        ? Vec3(0)
                        : (world.is_planar ? about_z(torque) : torque) / seconds};
    pressed_.push_back({obstacle.index, obstacle.contact_arm,
                        unit_or(obstacle.normal_impulse, Vec3(0)),
                        obstacle.contact_impulse / seconds});
    changed.push_back(obstacle.index);
  }
  islands.reload(state, changed, seconds);
}

double SoftCoupling::step(StepState& state, Islands& islands) {
  World& world = state.world;
  soft_.finish_step(world);
  std::vector<Obstacle> obstacles = find_obstacles(state, islands);
  const auto is_undisturbed = [&] {
    return std::ranges::none_of(
        obstacles, [&](const Obstacle& each) { return disturbs(state, islands, each); });
  };
  if (soft_.is_quiet() && is_undisturbed()) {
    soft_.sleep();
    for (const Pressed& each : pressed_) islands.rest(state, each.body);
  } else if (soft_.is_asleep() && !is_undisturbed()) {
    soft_.wake(state.time());
    obstacles = find_obstacles(state, islands);
  }
  const double seconds = soft_.next_seconds();
  if (!soft_.is_asleep()) {
    const ForceField::StateOf state_of = [&](std::size_t index) {
      if (!world.bodies[index].can_move) return world.probe(index);
      const RigidBody body = motion_now(state, static_cast<BodyIndex>(index), false, seconds).first;
      return KinematicState{body.pose.position + seconds / 2 * body.velocity, body.velocity,
                            body.orientation, body.spin};
    };
    soft_.step(state,
               {state_of, state.time() + seconds / 2, false,
                [&](std::size_t joint) { return world.coordinate_of(joint, state_of); }},
               obstacles);
    press(state, islands, obstacles, seconds);
  }
  return seconds;
}

void SoftCoupling::mark_contacts(Frame& frame) const {
  for (const auto& [body, arm, normal, force] : pressed_)
    if (const Object& object = object_at(frame.scene, body); normal != Vec3(0))
      frame.contacts.push_back({object.id, kNoObject, object.position + arm, normal, force,
                                dot(force, normal) * frame.scene.time_step});
}

}  // namespace carom
