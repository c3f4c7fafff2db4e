#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/joint_queries.hpp"

namespace carom {
namespace {

void check_axis(const Vec3& axis, const std::string& owner) {
  if (axis == Vec3(0))
    throw InputError(at_pointer(owner + "/axis"), Problem::Value,
                     "an axis of zero has no direction", "give one such as [0, 0, 1]");
}

void check_is_object(const std::optional<NamedRef>& each, const std::string& pointer) {
  if (each && each->id == kNoObject)
    throw InputError(at_pointer(pointer), Problem::Conflict, "that name is not of a ball or a body",
                     "name one, or give null for the world");
}

void check_ends(const JointBase& joint, bool may_be_the_same, const std::string& pointer) {
  const auto& [a, b] = joint.ends;
  check_is_object(a, pointer + "/ends/0");
  check_is_object(b, pointer + "/ends/1");
  if (!may_be_the_same && a.has_value() == b.has_value() && (!a || a->id == b->id))
    throw InputError(at_pointer(pointer + "/ends"), Problem::Conflict,
                     a ? "a joint cannot join an object to itself" : "both ends are the world",
                     R"(give two different ends, as in [null, "bob"])");
}

void check_rope(const RopeJoint& rope, const std::string& pointer) {
  check_ends(
      rope,
      std::ranges::any_of(rope.over, [](const Pulley& each) { return each.object.has_value(); }),
      pointer);
  for (std::size_t i = 0; i < rope.over.size(); ++i) {
    const std::string place = child_pointer(pointer + "/over", i);
    check_is_object(rope.over[i].object, place + "/object");
    check_axis(rope.over[i].axis, place);
    if (!rope.over[i].object && rope.over[i].radius > 0)
      throw InputError(at_pointer(place + "/radius"), Problem::Conflict,
                       "a pulley with a radius must be an object, which turns with the rope",
                       "name one as its \"object\", or make the radius 0");
  }
  for (const std::size_t end : {0, 1}) {
    if (!rope.wound[end]) continue;
    const std::string place = child_pointer(pointer + "/wound", end);
    check_axis(rope.wound[end]->axis, place);
    if (!rope.ends[end])
      throw InputError(at_pointer(place), Problem::Conflict,
                       "this end is the world, which has no drum",
                       "wind the other end, or name an object as this one");
  }
}

void check_gear(const GearJoint& gear, const Scene& scene, const std::string& pointer) {
  std::vector<std::string_view> known;
  for (const Joint& each : scene.joints)
    if (joint_as<AxisJoint>(each) != nullptr && !base_of(each).name.empty())
      known.push_back(base_of(each).name);
  for (const std::size_t i : {0, 1})
    if (std::ranges::count(known, gear.joints[i]) == 0)
      throw InputError(
          at_pointer(child_pointer(pointer + "/joints", i)), Problem::Unknown,
          fmt::format("no hinge or slider is named \"{}\"", printable(gear.joints[i])),
          known.empty() ? "give that name to one" : nearest_name_hint(gear.joints[i], known));
  if (gear.joints[0] == gear.joints[1])
    throw InputError(at_pointer(pointer + "/joints"), Problem::Conflict,
                     "a joint cannot be geared to itself", "name two different ones");
}

}  // namespace

void check_joint(const Joint& joint, const Scene& scene, const std::string& pointer) {
  if (const auto* gear = std::get_if<GearJoint>(&joint)) return check_gear(*gear, scene, pointer);
  if (const auto* rope = std::get_if<RopeJoint>(&joint)) return check_rope(*rope, pointer);
  check_ends(base_of(joint), false, pointer);
  if (std::holds_alternative<TrackJoint>(joint) && !base_of(joint).ends[1])
    throw InputError(at_pointer(pointer + "/ends/1"), Problem::Conflict,
                     "a track's second end rides on it, and so cannot be the world",
                     R"(put the world first, as in [null, "bead"])");
  std::visit(
      [&](const auto& kind) {
        if constexpr (requires { kind.axis; }) check_axis(kind.axis, pointer);
      },
      joint);
  if (const auto* own = joint_as<AxisJoint>(joint);
      own != nullptr && own->drive &&
      std::ranges::all_of(own->ends, [&](const std::optional<NamedRef>& end) {
        const std::optional<std::size_t> object = end ? object_with(scene, end->id) : std::nullopt;
        return !end || (object && object_at(scene, *object).locked);
      }))
    throw InputError(at_pointer(pointer + "/drive"), Problem::Conflict,
                     "a drive cannot move what is locked", "unlock the object");
  if (const auto* own = joint_as<AxisJoint>(joint);
      own != nullptr && own->limits && own->limits->low > own->limits->high)
    throw InputError(at_pointer(pointer + "/limits"), Problem::Value, "the limits run backward",
                     "put the smaller number first");
}

void check_placing(const Joint& joint, const Scene& scene, const std::string& pointer) {
  const auto* rope = std::get_if<RopeJoint>(&joint);
  if ((std::holds_alternative<RodJoint>(joint) && length_of(joint, scene) == 0) ||
      (rope != nullptr && *rope->length == 0))
    throw InputError(at_pointer(pointer), Problem::Conflict,
                     "its two points are in one place, so it has no direction",
                     "move them apart, or use a pivot");
  if (rope == nullptr) return;
  const std::vector<RopeStation> stations = stations_of(*rope, scene);
  for (std::size_t i = 1; i < stations.size(); ++i) {
    if (Strand(stations[i - 1], stations[i]).exists) continue;
    const std::size_t wheel = stations[i].radius > 0 ? i : i - 1;
    throw InputError(
        at_pointer(wheel == 0                     ? pointer + "/wound/0"
                   : wheel + 1 == stations.size() ? pointer + "/wound/1"
                                                  : child_pointer(pointer + "/over", wheel - 1)),
        Problem::Conflict,
        "seen along its axis, the rope's next point lies within this wheel, so no straight rope "
        "can touch its rim",
        "move them apart, make the radius smaller, or change the axis");
  }
}

}  // namespace carom
