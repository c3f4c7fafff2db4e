// Soft bodies and rigid things take turns. In a soft step, whatever is near is an obstacle that
// moves as its path says, and is free to give way. The impulse that it gets is then a force on it
// through that same step, which its own method takes like any other. So momentum is kept at every
// moment, and what touches nothing soft is never disturbed.

#include "core/sim/steps/step_solver.hpp"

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

}  // namespace

Obstacle StepSolver::obstacle_of(BodyIndex index, double seconds) const {
  const BodyState& body = state_.world.bodies[index];
  if (!body.can_move) return {index, body.place()};
  const RunningIsland* island = islands_.of(index);
  const auto [rigid, rates] = motion_now(
      state_, index, island != nullptr && island->is_heap() && !island->is_asleep, seconds);
  Obstacle obstacle{
      .index = index,
      .place = {body.collider,
                {rigid.pose.position + seconds / 2 * rigid.velocity,
                 to_matrix(from_rotation_vector(seconds / 2 * rigid.spin) * rigid.orientation)}},
      .first = rigid.twist(),
      .inverse_mass = rigid.inverse_mass,
      .inverse_inertia = rigid.inverse_inertia,
      .rim_speed = body.collider.is_round() ? 0 : length(rigid.spin) * body.collider.radius};
  if (state_.world.is_planar)
    obstacle.inverse_inertia = Mat3(Vec3(0), Vec3(0), about_z(rigid.inverse_inertia[2]));
  obstacle.last = {
      rigid.velocity + seconds * (rates.linear - obstacle.inverse_mass * body.pressed.linear),
      rigid.spin + seconds * (rates.angular - obstacle.inverse_inertia * body.pressed.angular)};
  return obstacle;
}

std::vector<Obstacle> StepSolver::find_obstacles(double seconds) {
  const World& world = state_.world;
  std::vector<Obstacle> obstacles;
  for (BodyIndex i = 0; i < world.bodies.size(); ++i) {
    const BodyState& body = world.bodies[i];
    const Path path = body.can_move ? body.path_at(std::min(state_.now, body.until))
                                    : Path{body.motion.path.position};
    const auto gap_to = [&](const Sphere& bound) {
      return body.can_move
                 ? distance(path.position, bound.centre) - body.collider.radius - bound.radius
                 : rough_gap(bound, body.place());
    };
    if (body.is_present &&
        soft_->needs(world, i, length(path.velocity) + seconds * length(path.acceleration), gap_to))
      obstacles.push_back(obstacle_of(i, seconds));
  }
  state_.work += static_cast<double>(world.bodies.size()) / 50;
  return obstacles;
}

bool StepSolver::disturbs_soft(const Obstacle& obstacle) const {
  const BodyState& body = state_.world.bodies[obstacle.index];
  if (!body.can_move) return false;
  const RunningIsland* island = islands_.of(obstacle.index);
  if (body.is_pressed() && soft_->is_asleep()) return island == nullptr || !island->is_asleep;
  if (body.is_pressed()) return !islands_.may_rest(state_, obstacle.index, soft_->quiet_speed());
  return length(obstacle.first.linear) + obstacle.rim_speed > soft_->quiet_speed();
}

void StepSolver::press_obstacles(std::span<const Obstacle> obstacles, double seconds) {
  World& world = state_.world;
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
  islands_.reload(state_, changed, seconds);
}

void StepSolver::step_soft() {
  SoftSteps& soft = *soft_;
  World& world = state_.world;
  soft.finish_step(world);
  std::vector<Obstacle> obstacles = find_obstacles(soft.next_seconds());
  const auto is_undisturbed = [&] {
    return std::ranges::none_of(obstacles,
                                [&](const Obstacle& each) { return disturbs_soft(each); });
  };
  if (soft.is_quiet() && is_undisturbed()) {
    soft.sleep();
    for (const Pressed& each : pressed_) islands_.rest(state_, each.body);
  } else if (soft.is_asleep() && !is_undisturbed()) {
    soft.wake(state_.time());
    obstacles = find_obstacles(soft.next_seconds());
  }
  const double seconds = soft.next_seconds();
  if (!soft.is_asleep()) {
    const ForceField::StateOf state_of = [&](std::size_t index) {
      if (!world.bodies[index].can_move) return world.probe(index);
      const RigidBody body =
          motion_now(state_, static_cast<BodyIndex>(index), false, seconds).first;
      return KinematicState{body.pose.position + seconds / 2 * body.velocity, body.velocity,
                            body.orientation, body.spin};
    };
    soft.step(state_,
              {state_of, state_.time() + seconds / 2, false,
               [&](std::size_t joint) { return world.coordinate_of(joint, state_of); }},
              obstacles);
    press_obstacles(obstacles, seconds);
  }
  soft_due_ = state_.now + seconds;
  schedule_soft();
}

void StepSolver::schedule_soft() {
  if (soft_ && soft_due_ <= state_.step)
    queue_.add({.time = std::max(soft_due_, state_.now), .kind = StepEvent::Kind::Soft});
}

void StepSolver::mark_soft_contacts(Frame& frame) const {
  for (const auto& [body, arm, normal, force] : pressed_)
    if (const Object& object = object_at(frame.scene, body); normal != Vec3(0))
      frame.contacts.push_back({object.id, kNoObject, object.position + arm, normal, force,
                                dot(force, normal) * state_.world.time_step});
}

}  // namespace carom
