#include "core/sim/object_motions.hpp"

#include "core/base/rotation.hpp"

namespace carom {

void ObjectMotions::reset(const Scene& scene) {
  balls = scene.balls;
  bodies = scene.bodies;
  moves.clear();
  turns.clear();
  spun_seconds = 0;
}

Vec3 rotation_after(const Ball& ball, double seconds) {
  return to_angles(from_rotation_vector(ball.spin * (kDegree * seconds)) *
                   from_angles(ball.rotation));
}

const std::vector<StateReader::State>& StateReader::read(const ObjectMotions& motions) {
  states_.clear();
  const auto add = [&](const Object& object) {
    states_.push_back({object.position, velocity_of(object), object.rotation, object.spin});
  };
  std::ranges::for_each(motions.balls, add);
  std::ranges::for_each(motions.bodies, add);
  for (const auto& [object, position, velocity] : motions.moves) {
    State& state = states_[object];
    std::tie(state.position, state.velocity) = std::tie(position, velocity);
    if (motions.spun_seconds > 0 && state.spin != Vec3(0))
      state.rotation = rotation_after(motions.balls[object], motions.spun_seconds);
  }
  angles_.resize(states_.size(), {Quat(0, 0, 0, 0), {}});
  for (const auto& [object, first, angular_momentum, inertia, seconds, unturned] : motions.turns) {
    const Quat orientation =
        seconds == 0 ? first : inertia.turned(first, angular_momentum, seconds);
    states_[object].spin = inertia.angular_velocity(angular_momentum, orientation) / kDegree;
    if (orientation == unturned) continue;
    if (angles_[object].first != orientation)
      angles_[object] = {orientation, to_angles(orientation)};
    states_[object].rotation = angles_[object].second;
  }
  return states_;
}

}  // namespace carom
