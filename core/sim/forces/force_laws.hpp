#pragma once

#include "core/base/rotation.hpp"
#include "core/scene/forces.hpp"

// What each kind of force generator does to one object.

namespace carom {

/// The state of an object, as a force sees it.
struct KinematicState {
  Vec3 position;
  Vec3 velocity;
  Quat orientation{1, 0, 0, 0};
};

/// What a generator does to a kilogram.
struct SpecificForce {
  Vec3 acceleration;
  Vec3 torque;
  double potential = 0;
  double drag = 0;                  ///< 1/s
  bool is_driven = false;           ///< its work is input, since it has no potential
  double longest_step = kInfinity;  ///< that resolves it, in seconds
  std::optional<std::size_t>
      kind;  ///< its generator's place in Force; none for a body's own acceleration
};

struct Surroundings {
  Vec3 world_down;         ///< in the box's frame
  KinematicState carrier;  ///< the object whose list the generator is in
};

inline SpecificForce uniform_force(const Vec3& acceleration, const Vec3& position) {
  return {.acceleration = acceleration, .potential = -dot(acceleration, position)};
}

/// `sign` is 1 to pull and −1 to push.
SpecificForce central_force(const CentralField& field, double sign, const Vec3& offset,
                            const Vec3& velocity);

inline SpecificForce law(const Gravity& gravity, const KinematicState& object,
                         const Surroundings& around) {
  return uniform_force(gravity.strength * (gravity.frame == GravityFrame::Global ? around.world_down
                                                                                 : Vec3(0, -1, 0)),
                       object.position);
}

inline SpecificForce law(const Drag& drag, const KinematicState& /*object*/,
                         const Surroundings& /*around*/) {
  return {.drag = drag.strength};
}

inline SpecificForce law(const Well& well, const KinematicState& object,
                         const Surroundings& /*around*/) {
  return central_force(well, 1, object.position - well.position, object.velocity);
}

inline SpecificForce law(const Source& source, const KinematicState& object,
                         const Surroundings& /*around*/) {
  return central_force(source, -1, object.position - source.position, object.velocity);
}

inline SpecificForce law(const Planet& planet, const KinematicState& object,
                         const Surroundings& around) {
  return central_force(planet, 1, object.position - around.carrier.position,
                       object.velocity - around.carrier.velocity);
}

inline SpecificForce law(const Thrust& thrust, const KinematicState& object,
                         const Surroundings& /*around*/) {
  const Vec3 push = thrust.strength * unit_or(thrust.direction, Vec3(0));
  return {.acceleration = object.orientation * push,
          .torque = object.orientation * cross(thrust.offset, push),
          .is_driven = true};
}

SpecificForce law(const Tractor& tractor, const KinematicState& object, const Surroundings& around);

}  // namespace carom
