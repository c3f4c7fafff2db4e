#include "core/sim/steps/soft_coupling.hpp"

namespace carom {

std::vector<Obstacle> SoftCoupling::find_obstacles(StepState& state, const Islands& islands) {
  const double seconds = soft_.next_seconds();
  const World& world = state.world;
  std::vector<BodyIndex> near;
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
      near.push_back(i);
  }
  state.work += static_cast<double>(world.bodies.size()) / 50;
  return finder_.find(state, islands, near, seconds);
}

bool SoftCoupling::disturbs(const StepState& state, const Islands& islands,
                            const Obstacle& obstacle) const {
  const BodyState& body = state.world.bodies[obstacle.index];
  if (!body.can_move) return false;
  const RunningIsland* island = islands.of(obstacle.index);
  if (body.is_pressed() && soft_.is_asleep()) return island == nullptr || !island->is_asleep;
  // A motor, or anything that has not come to rest with them, may creep on without end.
  const bool may_creep = soft_.is_asleep() || state.world.is_jointed(obstacle.index);
  const double still = (may_creep ? particles::kNegligibleSpeed : 1) * soft_.quiet_speed();
  if (body.is_pressed()) return !islands.may_rest(state, obstacle.index, still);
  return length(obstacle.first.linear) + obstacle.rim_speed > still;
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
  // A jolt can shorten only the step after this one, so it must be seen over two steps ahead.
  constexpr double kStepsAhead = 2.5;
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
      const RigidBody body = motion_now(state, static_cast<BodyIndex>(index)).body;
      return KinematicState{body.pose.position + seconds / 2 * body.velocity, body.velocity,
                            body.orientation, body.spin};
    };
    soft_.step(state,
               {state_of, state.time() + seconds / 2, false,
                [&](std::size_t joint) { return world.coordinate_of(joint, state_of); }},
               obstacles, jolts_.top_speed(state, kStepsAhead * seconds));
    jolts_.remember(obstacles);
    press(state, islands, obstacles, seconds);
  }
  world.tally.wall_impulses.add(soft_.force_on_walls(), seconds);
  return seconds;
}

void SoftCoupling::mark_contacts(Frame& frame) const {
  for (const auto& [body, arm, normal, force] : pressed_)
    if (const Object& object = object_at(frame.scene, body); normal != Vec3(0))
      frame.contacts.push_back({object.id, kNoObject, object.position + arm, normal, force,
                                dot(force, normal) * frame.scene.time_step});
}

}  // namespace carom
