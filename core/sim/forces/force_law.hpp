#pragma once

#include <optional>

#include "core/base/diagnostic.hpp"
#include "core/base/rotation.hpp"
#include "core/geometry/collider.hpp"
#include "core/scene/forces.hpp"

namespace carom {

/// The state of an object, as a force sees it.
struct KinematicState {
  Vec3 position;
  Vec3 velocity;
  Quat orientation{1, 0, 0, 0};
  Vec3 spin;  ///< rad/s; only where a force follows turning
};

/// What a generator does to a kilogram.
struct SpecificForce {
  Vec3 acceleration;
  Vec3 torque;
  double potential = 0;
  double drag = 0;            ///< 1/s
  bool is_driven = false;     ///< its work is input, since it has no potential
  bool is_resisting = false;  ///< its work is dissipated
  const Diagnostic* fault =
      nullptr;  ///< why there is no force to give; it lasts as long as the field
  double longest_step = kInfinity;         ///< in seconds, for a method of second order
  double longest_smooth_step = kInfinity;  ///< in which it cannot come and go unseen
  std::optional<std::size_t>
      kind;  ///< its generator's place in Force; none for a body's own acceleration
};

/// An object, as a liquid or the air meets it.
struct ImmersedShape {
  Collider collider;
  Inertia inertia;  ///< for a mass of 1
  double volume = 0;
  double gravity = 0;  ///< the scene's and its own, along the scene's down
};

struct Surroundings {
  Vec3 world_down;         ///< in the box's frame
  KinematicState carrier;  ///< the object whose list the generator is in
  double elapsed = 0;      ///< seconds since the scene's own time
  double gravity = 0;      ///< the size of the scene's uniform gravity
  double mass = 0;         ///< of the object
  double charge = 0;
  Vec3 up{0, 1, 0};                      ///< against that gravity
  const ImmersedShape* shape = nullptr;  ///< if there is a liquid or a wind
  double first_time = 0;                 ///< the scene's own
};

inline SpecificForce uniform_force(const Vec3& acceleration, const Vec3& position) {
  return {.acceleration = acceleration, .potential = -dot(acceleration, position)};
}

/// What one kind of generator does. Each has a static `at(generator, object, surroundings)`, which
/// gives the force, the potential and the step limit. Solvers, the ledger, reports and arrows all
/// ask it.
template <class Kind>
struct ForceLaw;

/// What a law is taken to be unless it says otherwise.
struct LawTraits {
  static constexpr bool kIsUniform = false;  ///< the same everywhere, so a solver asks only once
};

/// A step covers at most this many radians of an orbit or a vibration.
inline constexpr double kOrbitStep = 0.03;
/// Force laws near a point keep a step to this share of the distance to it.
inline constexpr double kPassStep = 0.04;

}  // namespace carom
