#pragma once

#include <span>

#include "core/sim/frame.hpp"

namespace carom {

// The forces at one moment, measured from a frame, to be shown.

/// The kinds of force that a free-body diagram tells apart.
enum class ForceKind : std::uint8_t {
  Weight,
  Normal,
  Friction,
  Tension,
  Drag,
  Field,
  Applied,
  Coriolis,
  Inertial
};

struct NamedForce {
  ForceKind kind = ForceKind::Applied;
  std::string name;
  Vec3 force;                      ///< N
  std::optional<ObjectRef> other;  ///< at the far end of a link, a joint or a contact
};

/// The platform's push on a ball, in N: zero unless it is pressed in.
Vec3 platform_force(const Scene& scene, std::size_t object);
/// For each object, the sum of its generators, links and the platform.
std::vector<Vec3> applied_forces(const Scene& scene);
/// What a joint exerts, unless that would take too long to find.
std::optional<JointLoad> joint_load(const Frame& frame, std::size_t joint);

/// The size of that on its last object, or the tension of a rope whose ends are on one thing.
double force_in(const Joint& joint, const JointLoad& load);

/// Applied forces with joints, resting contacts and the platform's friction: mass times
/// acceleration.
std::vector<Vec3> net_forces(const Frame& frame);
/// Each of those on one object.
std::vector<NamedForce> forces_on(const Frame& frame, std::size_t object);
/// The same for a few objects at once.
std::vector<std::vector<NamedForce>> forces_on(const Frame& frame,
                                               std::span<const std::size_t> objects);

}  // namespace carom
