#include "core/sim/object_states.hpp"

#include "core/base/rotation.hpp"
#include "core/scene/queries.hpp"

namespace carom {

void ObjectStates::assign(const Scene& scene) {
  turnings_.clear();
  states_.resize(object_count(scene));
  auto next = states_.begin();
  const auto add = [&](const Object& object) {
    *next++ = {object.position, velocity_of(object), object.rotation, object.spin};
  };
  std::ranges::for_each(scene.balls, add);
  std::ranges::for_each(scene.bodies, add);
}

std::span<const ObjectStates::State> ObjectStates::finish() {
  for (const auto& [object, first, angular_momentum, inertia, seconds, unturned] : turnings_) {
    const Quat orientation = seconds == 0 ? first : inertia.turned(first, angular_momentum, seconds);
    states_[object].spin = inertia.angular_velocity(angular_momentum, orientation) / kDegree;
    if (orientation != unturned) states_[object].rotation = to_angles(orientation);
  }
  turnings_.clear();
  return states_;
}

}  // namespace carom
