#pragma once

#include "core/geometry/pose.hpp"
#include "core/reflect/field.hpp"
#include "core/scene/queries.hpp"

namespace carom {

// What is asked of a joint in a scene whose recipes have been expanded.

/// The kinds of joint, in the order of the variant.
const std::vector<Choice>& joint_kinds();
inline const Choice& kind_of(const Joint& joint) {
  return joint_kinds()[joint.index()];
}

/// The numbers of its two objects; nothing for the world.
using JointEnds = std::array<std::optional<std::size_t>, 2>;

JointEnds ends_of(const Joint& joint, const Scene& scene);
/// Whether both its ends are there, and one can move.
bool is_active(const Joint& joint, const Scene& scene);
/// Whether an object is held by a joint that does not give, as a spring does.
bool is_held_by_joint(const Scene& scene, ObjectRef id);

/// Where it holds each end.
std::array<Vec3, 2> anchors_of(const Joint& joint, const Scene& scene);
/// From its first anchor, over any pulleys, to its second.
std::vector<Vec3> path_of(const Joint& joint, const Scene& scene);
double length_of(const Joint& joint, const Scene& scene);
std::optional<Vec3> axis_of(const Joint& joint);

/// Gives the lengths and points that a file may leave out their values as placed.
void complete(Joint& joint, const Scene& scene);
/// A joint of one scene, fixed in the same places of its objects as they lie in another.
Joint carried(Joint joint, const Scene& from, const Scene& to);

/// The same for the rods, ropes and springs on one object, which has just been moved from a pose.
void carry_anchors(Scene& scene, std::size_t object, const Pose& from);

void shift_joint(Joint& joint, const Vec3& shift);

/// Checks the rules that tie a joint's fields together. Throws InputError.
void check_joint(const Joint& joint, const std::string& pointer);

}  // namespace carom
