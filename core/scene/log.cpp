#include "core/scene/log.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/reflect/json/writer.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/scene/names.hpp"
#include "core/scene/queries.hpp"

namespace carom {
namespace {

constexpr std::array kLoggedStates{&Object::position, &Object::velocity, &Object::rotation,
                                   &Object::spin};

InputError missing_target(const std::string& target) {
  return {at_pointer("/log"), Problem::Unknown,
          fmt::format("it sets \"{}\", which is not in the scene", printable(target)),
          "take that entry out"};
}

std::size_t logged_object(const Scene& scene, const std::string& target) {
  const std::optional<std::size_t> object = object_called(scene, target);
  if (!object) throw missing_target(target);
  return *object;
}

std::size_t logged_joint(const Scene& scene, const std::string& target, Logged quantity) {
  const std::optional<std::size_t> joint = joint_named(scene, target);
  if (!joint) throw missing_target(target);
  if (!(quantity == Logged::HeldTorque &&
        std::holds_alternative<HingeJoint>(scene.joints[*joint])) &&
      !(quantity == Logged::HeldForce && std::holds_alternative<SliderJoint>(scene.joints[*joint])))
    throw InputError(at_source(printable(target)), Problem::Conflict,
                     "this joint cannot be given that",
                     "set the torque of a hinge, or the force of a slider");
  return *joint;
}

/// One that does nothing is taken away, since an exact solver may then take over again.
void set_push(ForceList& forces, const LogEntry& entry) {
  const std::size_t index = first_of<Push>(forces).value_or(forces.size());
  if (index == forces.size()) forces.edit().emplace_back(Push());
  Push& push = std::get<Push>(forces.edit()[index]);
  push.enabled = true;
  (entry.quantity == Logged::HeldForce ? push.force : push.torque) = entry.value;
  if (push.force == Vec3(0) && push.torque == Vec3(0))
    forces.edit().erase(forces.edit().begin() + static_cast<std::ptrdiff_t>(index));
}

}  // namespace

Vec3 logged_value(const Scene& scene, const std::string& target, Logged quantity) {
  if (!target.starts_with('#')) {
    const AxisJoint& joint =
        *joint_as<AxisJoint>(scene.joints[logged_joint(scene, target, quantity)]);
    return {parse_number(joint.load.text).value_or(std::nan("")), 0, 0};
  }
  const std::size_t index = logged_object(scene, target);
  const Object& object = object_at(scene, index);
  if (quantity == Logged::Velocity) return velocity_of(scene, index);
  if (quantity < Logged::HeldForce)
    return object.*kLoggedStates.at(static_cast<std::size_t>(quantity));
  const std::optional<std::size_t> held = first_of<Push>(object.forces);
  const Push push =
      held && is_enabled(object.forces[*held]) ? std::get<Push>(object.forces[*held]) : Push();
  return quantity == Logged::HeldForce ? push.force : push.torque;
}

void apply_entry(const LogEntry& entry, Scene& scene) {
  if (!entry.target.starts_with('#')) {
    const std::size_t joint = logged_joint(scene, entry.target, entry.quantity);
    joint_as<AxisJoint>(scene.joints.edit()[joint])->load.text = exact_text(entry.value.x);
    return;
  }
  Object& object = edit_object(scene, logged_object(scene, entry.target));
  if (entry.sets_state())
    object.*kLoggedStates.at(static_cast<std::size_t>(entry.quantity)) = entry.value;
  else
    set_push(object.forces, entry);
}

LoadChanges apply_loads(std::span<const LogEntry> entries, Scene& scene) {
  LoadChanges changes;
  for (const LogEntry& entry : entries) {
    assert(!entry.sets_state());
    const bool is_new = logged_value(scene, entry.target, entry.quantity) != entry.value;
    apply_entry(entry, scene);
    if (!is_new) continue;
    if (entry.target.starts_with('#'))
      changes.objects.push_back(logged_object(scene, entry.target));
    else
      changes.joints.emplace_back(logged_joint(scene, entry.target, entry.quantity), entry.value.x);
  }
  return changes;
}

void check_log(std::span<const LogEntry> log) {
  if (const auto late = std::ranges::is_sorted_until(log, {}, &LogEntry::time); late != log.end())
    throw InputError(
        at_pointer(child_pointer("/log", static_cast<std::size_t>(late - log.begin())) + "/time"),
        Problem::Value, "this is earlier than the entry before it", "put the log in order of time");
}

}  // namespace carom
