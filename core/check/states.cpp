#include "core/check/states.hpp"

#include "core/check/tolerances.hpp"
#include "core/sim/forces/force_field.hpp"
#include "core/sim/joints/linkage.hpp"

namespace carom {

States states_of(const Scene& scene) {
  States states;
  states.reserve(object_count(scene));
  for (std::size_t i = 0; i < object_count(scene); ++i) states.push_back(state_of(scene, i));
  return states;
}

std::vector<bool> coupled_with(const Scene& scene, std::span<const std::size_t> objects) {
  std::vector<bool> is_coupled(object_count(scene));
  if (objects.empty()) return is_coupled;
  DisjointSets groups(is_coupled.size());
  ForceField(scene).join_coupled(groups);
  const auto join = [&](std::size_t a, std::size_t b) {
    groups.join(static_cast<std::uint32_t>(a), static_cast<std::uint32_t>(b));
  };
  const auto root_of = [&](std::size_t object) {
    return groups.root(static_cast<std::uint32_t>(object));
  };
  for (const Link& link : scene.links) std::apply(join, ends_of(link, scene));
  for (const Mechanism& mechanism : mechanisms_of(scene, Mover::Edit))
    for (const std::uint32_t object : mechanism.objects()) join(mechanism.objects()[0], object);
  for (const std::size_t object : objects) is_coupled[root_of(object)] = true;
  for (std::size_t i = 0; i < is_coupled.size(); ++i) is_coupled[i] = is_coupled[root_of(i)];
  return is_coupled;
}

Scene with_states(Scene scene, const States& states) {
  // These fix the joints in their objects before the objects are moved.
  std::vector<Linkage> linkages =
      scene.joints.empty() ? std::vector<Linkage>() : linkages_of(scene);
  for (std::size_t i = 0; i < states.size(); ++i) {
    if (!is_dynamic(scene, i)) continue;
    const KinematicState had = state_of(scene, i);
    Object& object = edit_object(scene, i);
    object.position = offset_between(scene, Vec3(0), states[i].position);
    object.velocity = states[i].velocity;
    if (states[i].orientation != had.orientation)
      turn_to(object, to_angles(states[i].orientation), 0);
    if (states[i].spin != had.spin) object.spin = states[i].spin / kDegree;
  }
  for (Linkage& linkage : linkages) {
    linkage.read_from(scene);
    linkage.assemble();
    linkage.activate_equalities();
    linkage.project_velocities();
    linkage.write_poses_to(scene);
    linkage.write_velocities_to(scene);
  }
  return scene;
}

bool is_turning_body(const Scene& scene, std::size_t object) {
  return body_at(scene, object) != nullptr && is_dynamic(scene, object) &&
         kDegree * length(spin_of(scene, object)) * bounding_sphere(scene, object).radius >
             tolerance_of(scene);
}

}  // namespace carom
