#include "core/workbench/gearing.hpp"

#include <fmt/format.h>

#include <set>

#include "core/reflect/pointer.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/scene/names.hpp"
#include "core/scene/solids.hpp"
#include "core/workbench/workbench.hpp"

namespace carom {
namespace {

/// Of the hinges on an object, that which passes nearest its centre.
std::optional<std::size_t> hinge_of(const Scene& scene, std::size_t object) {
  std::pair<double, std::optional<std::size_t>> best{kInfinity, std::nullopt};
  for (std::size_t i = 0; i < scene.joints.size(); ++i) {
    const Joint& joint = scene.joints[i];
    const JointEnds ends = ends_of(joint, scene);
    if (!std::holds_alternative<HingeJoint>(joint) || ends[ends[1] ? 1 : 0] != object) continue;
    best = std::min(best,
                    {length(across(anchors_of(joint, scene)[0] - object_at(scene, object).position,
                                   *axis_of(joint))),
                     i});
  }
  return best.second;
}

}  // namespace

void gear_together(Workbench& bench, const std::array<ObjectRef, 2>& wheels, const Vec3& facing) {
  const Scene& scene = bench.scene();
  std::set<std::string> taken;
  for_each_name(
      scene, [&](const std::string& name, const std::string& /*pointer*/) { taken.insert(name); });
  Change change = building("Add gear", {});
  GearJoint gear;
  std::array<Vec3, 2> rims;  // each wheel's axis, times its radius
  for (const std::size_t i : {0, 1}) {
    const std::size_t object = index_of(scene, wheels[i]);
    const std::optional<std::size_t> known = hinge_of(scene, object);
    HingeJoint hinge;
    hinge.ends[1] = NamedRef{"", wheels[i]};
    hinge.axis = axle_of(scene, object).value_or(facing);
    if (known) hinge = std::get<HingeJoint>(scene.joints[*known]);
    const bool is_named = !hinge.name.empty();
    for (int number = 1; hinge.name.empty(); ++number)
      if (const std::string name = fmt::format("axle{}", number); taken.insert(name).second)
        hinge.name = name;
    if (!known)
      change.edits.push_back(Edit::append("/joints", Joint(hinge)));
    else if (!is_named)
      change.edits.push_back(Edit::set(child_pointer("/joints", *known) + "/name", hinge.name));
    gear.joints[i] = hinge.name;
    rims[i] = (hinge.ends[1] ? 1 : -1) * wheel_radius(scene, object) * *axis_of(hinge);
  }
  gear.ratio = -std::copysign(length(rims[0]) / length(rims[1]), dot(rims[0], rims[1]));
  change.edits.push_back(Edit::append("/joints", Joint(gear)));
  if (bench.edit(std::move(change)))
    bench.document().selection =
        Selection::of_parts({child_pointer("/joints", bench.scene().joints.size() - 1)});
}

}  // namespace carom
