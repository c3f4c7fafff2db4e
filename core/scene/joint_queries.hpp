#pragma once

#include "core/geometry/pose.hpp"
#include "core/geometry/strand.hpp"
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
/// Every object that it pushes on: its ends, its pulleys, and the ends of the joints that it gears.
std::vector<std::size_t> objects_of(const Joint& joint, const Scene& scene);
std::optional<std::size_t> joint_named(const Scene& scene, std::string_view name);
/// Whether all its objects are there, and one can move.
bool is_active(const Joint& joint, const Scene& scene);
/// Whether an object is held by a joint that does not give, as a spring does.
bool is_held_by_joint(const Scene& scene, ObjectRef id);

/// Where it holds each end.
std::array<Vec3, 2> anchors_of(const Joint& joint, const Scene& scene);
/// From its first anchor, over any pulleys, to its second. Of a track, points along its curve.
std::vector<Vec3> path_of(const Joint& joint, const Scene& scene);
double length_of(const Joint& joint, const Scene& scene);
std::optional<Vec3> axis_of(const Joint& joint);

/// A hinge's angle, a slider's travel, a track's s or another joint's length, and then its rate, in
/// the file's units.
Vec2 coordinate_of(const Joint& joint, const Scene& scene);

/// What a rope touches, from its first end to its second. Where the walls wrap, each is the image
/// nearest the last.
struct RopeStation : Sheave {
  std::optional<std::size_t> object;
};
std::vector<RopeStation> stations_of(const RopeJoint& rope, const Scene& scene);
/// Its strands and its turns round pulleys, but not what is wound on drums.
double taut_length(std::span<const RopeStation> stations);

/// Throws InputError, at the track's `pointer`, if it has no smooth curve.
std::shared_ptr<const MadeCurve> curve_of(const TrackJoint& track, const Scene& scene,
                                          const std::string& pointer = "/joints");
inline Pose frame_of(const TrackJoint& track) {
  return {track.origin, matrix_from_angles(track.rotation)};
}

/// Gives the lengths and points that a file may leave out their values as placed.
void complete(Joint& joint, const Scene& scene, const std::string& pointer);
/// A joint of one scene, fixed in the same places of its objects as they lie in another.
Joint carried(Joint joint, const Scene& from, const Scene& to);

/// The same for the rods, ropes and springs on one object, which has just been moved from a pose.
void carry_anchors(Scene& scene, std::size_t object, const Pose& from);

void shift_joint(Joint& joint, const Vec3& shift);

// joint_checks.cpp. They throw InputError.

/// Checks the rules that tie a joint's fields together.
void check_joint(const Joint& joint, const Scene& scene, const std::string& pointer);
/// Checks that it can be where its objects are, once it is complete.
void check_placing(const Joint& joint, const Scene& scene, const std::string& pointer);

}  // namespace carom
