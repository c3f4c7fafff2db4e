#pragma once

#include "core/scene/forces.hpp"

namespace carom {

/// What balls and bodies have in common. Units are the file's: angles in degrees.
struct Object {
  ObjectId id = kNoId;
  Vec3 position;
  Vec3 velocity;
  Vec3 rotation;
  Vec3 spin;
  double mass = 1;
  Color color{0.95, 0.62, 0.25};
  UnknownFields unknown;
};

struct Ball : Object {
  double radius = 0.05;
  bool locked = false;
};

/// A locked ball stands still, whatever velocity it holds.
inline Vec3 velocity_of(const Ball& ball) {
  return ball.locked ? Vec3(0) : ball.velocity;
}

/// The moment of inertia of a solid sphere.
inline double inertia_of(const Ball& ball) {
  return 0.4 * ball.mass * squared(ball.radius);
}

}  // namespace carom
