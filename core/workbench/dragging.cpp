// What moving things by hand does to a scene.

#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/scene/names.hpp"
#include "core/scene/solids.hpp"
#include "core/sim/joints/assembly.hpp"
#include "core/workbench/editing.hpp"
#include "core/workbench/soft_editing.hpp"
#include "core/workbench/workbench.hpp"

namespace carom {
namespace {

void keep_links_at_rest(const Scene& scene, const Scene& after, std::vector<Edit>& edits) {
  for (std::size_t i = 0; i < scene.links.size(); ++i) {
    const Link& link = scene.links[i];
    const double reach = length_of(link, after);
    if (std::abs(length_of(link, scene) - *link.relaxed) <= 1e-9 * *link.relaxed &&
        std::abs(reach - *link.relaxed) > 1e-9 * reach)
      edits.push_back(Edit::set(child_pointer("/links", i) + "/relaxed", std::optional(reach)));
  }
}

bool is_placed_alike(const Object& a, const Object& b) {
  return a.position == b.position && a.rotation == b.rotation;
}

View joint_view(const Scene& scene, std::size_t joint) {
  return find_value(view_of(scene), "/joints")->item(joint);
}

/// The scene with the objects of a fragment as they are there, or as near as their joints allow.
Scene placed_like(const Scene& scene, const Scene& moved) {
  std::vector<bool> is_jointed(object_count(scene));
  for (const Joint& joint : scene.joints)
    for (const std::size_t object : objects_of(joint, scene))
      if (is_active(joint, scene)) is_jointed[object] = true;
  Scene after = scene;
  bool poses = false;
  for (std::size_t i = 0; i < object_count(moved); ++i) {
    const Object& wanted = object_at(moved, i);
    const std::optional<std::size_t> index = object_with(scene, wanted.id);
    if (!index) continue;
    Object& object = edit_object(after, *index);
    object.velocity = wanted.velocity;
    if (is_jointed[*index])
      poses = poses || !is_placed_alike(object, wanted);
    else
      std::tie(object.position, object.rotation) = std::pair(wanted.position, wanted.rotation);
  }
  return poses ? posed(after, moved) : after;
}

bool is_push(const Workbench& bench) {
  return bench.scene().time > 0 && bench.edit_style() != EditStyle::Stopped;
}

/// Shifts what is being moved, all together, until none of it pokes through a wall or a plane.
void stop_at_surfaces(const Scene& scene, Scene& moved) {
  constexpr int kPasses = 3;  // one for each wall of a corner
  const MaterialTable materials(scene);
  const std::vector<StaticCollider> surfaces = static_colliders_of(scene);
  Vec3 shift;
  const auto move_clear = [&](const Placed& wanted, std::size_t index) {
    for (const StaticCollider& surface : surfaces) {
      Placed object = wanted;
      object.pose.position += shift;
      if (!surface.stops(object.collider) || !materials.against(index, surface.surface).collides)
        continue;
      const ContactPoint contact = nearest_contact(object, surface.place, 0);
      shift -=
          std::min(contact.gap, 0.0) * (scene.planar ? in_plane(contact.normal) : contact.normal);
    }
  };
  for (int pass = 0; pass < kPasses; ++pass)
    for (std::size_t i = 0; i < object_count(moved); ++i) {
      const Object& wanted = object_at(moved, i);
      const std::optional<std::size_t> index = object_with(scene, wanted.id);
      if (index && !wanted.locked && !is_placed_alike(wanted, object_at(scene, *index)))
        move_clear(placed(moved, i), *index);
    }
  for (std::size_t i = 0; i < object_count(moved); ++i) edit_object(moved, i).position += shift;
}

/// Objects that joints hold together. Ropes and springs give, and so hold nothing.
struct JointedSet {
  std::vector<std::size_t> objects;
  bool is_anchored = false;
};

JointedSet jointed_to(const Scene& scene, std::size_t object) {
  JointedSet set{{object}};
  for (std::size_t i = 0; i < set.objects.size(); ++i)
    for (const Joint& joint : scene.joints) {
      const JointEnds ends = ends_of(joint, scene);
      if (std::ranges::count(ends, set.objects[i]) == 0 || !is_active(joint, scene) ||
          std::holds_alternative<SpringJoint>(joint) || std::holds_alternative<RopeJoint>(joint))
        continue;
      const std::optional<std::size_t> other = ends[ends[0] == set.objects[i] ? 1 : 0];
      if (!other || !is_dynamic(scene, *other))
        set.is_anchored = true;
      else if (std::ranges::count(set.objects, *other) == 0)
        set.objects.push_back(*other);
    }
  return set;
}

/// A mechanism that is fixed to nothing, such as a cart, is shifted whole.
Scene with_free_mechanisms(const Scene& scene, const Scene& moved) {
  Scene after = scene;
  std::vector<bool> is_moved(object_count(scene));
  for (std::size_t i = 0; i < object_count(moved); ++i) {
    const Object& wanted = object_at(moved, i);
    const std::optional<std::size_t> index = object_with(scene, wanted.id);
    if (!index) continue;
    const Object& old = object_at(scene, *index);
    if (!is_moved[*index] && wanted.rotation == old.rotation)
      if (const JointedSet set = jointed_to(scene, *index); !set.is_anchored)
        for (const std::size_t other : set.objects) {
          edit_object(after, other).position =
              object_at(scene, other).position + (wanted.position - old.position);
          is_moved[other] = true;
        }
    Object& own = edit_object(after, *index);
    std::tie(own.position, own.rotation, own.velocity) =
        std::tie(wanted.position, wanted.rotation, wanted.velocity);
    is_moved[*index] = true;
  }
  ObjectRefs ids;
  for (std::size_t i = 0; i < is_moved.size(); ++i)
    if (is_moved[i]) ids.push_back(object_at(scene, i).id);
  return fragment_of(after, ids);
}

/// What a hand has placed is at rest, whatever motion the run had left it with.
void halt_what_was_placed(const Scene& before, Scene& after) {
  std::vector<bool> is_halted(object_count(before));
  for (std::size_t i = 0; i < object_count(before); ++i) {
    if (is_halted[i] || is_placed_alike(object_at(before, i), object_at(after, i))) continue;
    for (const std::size_t other : jointed_to(before, i).objects) {
      edit_object(after, other).velocity = edit_object(after, other).spin = Vec3(0);
      is_halted[other] = true;
    }
  }
}

}  // namespace

Change placement_change(const Workbench& bench, std::string label, std::vector<Edit> edits) {
  return is_push(bench) ? Change{std::move(label), {}, std::move(edits)}
                        : building(std::move(label), std::move(edits));
}

Change motion_change(const Workbench& bench, Scene moved, std::string label) {
  const Scene& scene = bench.scene();
  const bool builds = bench.edit_style() == EditStyle::Stopped;
  if (builds) {
    moved = with_free_mechanisms(scene, moved);
    stop_at_surfaces(scene, moved);
  }
  Scene after = placed_like(scene, moved);
  if (builds && scene.time > 0) halt_what_was_placed(scene, after);
  std::vector<Edit> edits;
  for (std::size_t i = 0; i < object_count(scene); ++i)
    for (const auto& [name, member] : {std::pair("/position", &Object::position),
                                       {"/rotation", &Object::rotation},
                                       {"/velocity", &Object::velocity},
                                       {"/spin", &Object::spin}})
      if (object_at(scene, i).*member != object_at(after, i).*member)
        edits.push_back(Edit::set(object_pointer(scene, i) + name, object_at(after, i).*member));
  for (std::size_t i = 0; !edits.empty() && i < scene.joints.size(); ++i)
    if (!same_value(joint_view(scene, i), joint_view(after, i)))
      edits.push_back(Edit::set(child_pointer("/joints", i), after.joints[i]));
  if (!is_push(bench)) keep_links_at_rest(scene, after, edits);
  return placement_change(bench, std::move(label), std::move(edits));
}

std::vector<Edit> part_motion_edits(const Scene& scene, const Pointers& parts,
                                    const RigidMotion& motion) {
  std::vector<Edit> edits;
  for (const std::size_t i : soft_bodies_in(parts, scene)) {
    SoftBody soft = soft_at(scene, i);
    const std::string pointer = soft_pointer(scene, i);
    shift_soft(soft, motion.of(soft.position) - soft.position);
    edits.push_back(Edit::set(pointer + "/position", soft.position));
    edits.push_back(Edit::set(pointer + "/pins", soft.pins));
    if (motion.turn.w != 1)
      edits.push_back(
          Edit::set(pointer + "/rotation",
                    round(to_angles(motion.turn * from_angles(soft.rotation)) * 1e9) / 1e9));
  }
  for (const std::size_t i : items_in(parts, "/planes", scene.planes.size())) {
    const Plane& plane = scene.planes[i];
    edits.push_back(Edit::set(child_pointer("/planes", i) + "/point", motion.of(plane.point)));
    edits.push_back(Edit::set(child_pointer("/planes", i) + "/normal",
                              round(motion.turn * plane.normal * 1e12) / 1e12));
  }
  for (const std::size_t i : items_in(parts, "/surfaces", scene.surfaces.size()))
    edits.push_back(Edit::set(child_pointer("/surfaces", i) + "/position",
                              motion.of(scene.surfaces[i].position)));
  for (const std::size_t i : items_in(parts, "/forces", scene.forces.size()))
    if (const std::optional<Vec3> centre = centre_of(scene.forces[i]))
      edits.push_back(Edit::set(child_pointer("/forces", i) + "/position", motion.of(*centre)));
  return edits;
}

}  // namespace carom
