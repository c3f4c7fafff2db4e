#pragma once

#include "core/scene/contact.hpp"
#include "core/scene/forces.hpp"
#include "core/scene/shapes.hpp"

namespace carom {

/// Of an object that an action made.
struct Provenance {
  std::string prototype;
  double time = 0;
  UnknownFields unknown;
};

/// What balls and bodies have in common. Units are the file's: angles in degrees.
struct Object {
  ObjectRef id = kNoObject;
  Vec3 position;
  Vec3 velocity;
  Vec3 rotation;
  Vec3 spin;
  double mass = 1;
  Color color{0.95, 0.62, 0.25};
  double opacity = 1;
  double light = 0;
  ForceList forces;
  std::string name;
  bool locked = false;
  double charge = 0;
  SharedOptional<Vec3> inertia;
  OwnMaterial material;
  SharedOptional<Provenance> made;
  std::int64_t turns = 0;  ///< about z, besides `rotation`; counted only if it has a name
  UnknownFields unknown;
};

enum class StepMethod : std::uint8_t { Euler, SemiImplicit, Verlet, Midpoint, RungeKutta };

/// A textbook's way of moving a ball, in place of the solver's.
struct FixedSteps {
  StepMethod method = StepMethod::Euler;
  double step = 0.05;
  UnknownFields unknown;
};

struct Ball : Object {
  double radius = 0.05;
  SharedOptional<FixedSteps> integrator;
};

struct Body : Object {
  Shape shape;
  bool enabled = true;
  Vec3 direction{1, 0, 0};
  Vec3 acceleration;
  bool accelerating = true;
  bool tumbles = true;
  int spheres = 0;
  std::shared_ptr<const Solid> solid;  ///< derived from `shape` and `spheres` by attach_solids
};

struct Plane {
  Vec3 point;
  Vec3 normal{0, 1, 0};
  std::optional<Vec2> size;
  Color color{0.62, 0.7, 0.82};
  double opacity = 1;
  std::string name;
  OwnMaterial material;
  UnknownFields unknown;
};

/// A locked object stands still, whatever velocity it holds.
inline Vec3 velocity_of(const Object& object) {
  return object.locked ? Vec3(0) : object.velocity;
}

/// Gives an object the rotation that it has come to, in turning by about so many degrees about z.
inline void turn_to(Object& object, const Vec3& rotation, double about_z) {
  if (!object.name.empty())
    object.turns += std::llround((object.rotation.z + about_z - rotation.z) / 360);
  object.rotation = rotation;
}

/// The moment of inertia of a solid sphere.
inline double inertia_of(const Ball& ball) {
  return 0.4 * ball.mass * squared(ball.radius);
}

}  // namespace carom
