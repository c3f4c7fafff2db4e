#include "core/workbench/editing.hpp"

#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/scene/names.hpp"
#include "core/scene/solids.hpp"
#include "core/sim/joints/assembly.hpp"
#include "core/workbench/workbench.hpp"

namespace carom {
namespace {

void select_all(Workbench& bench) {
  ObjectRefs ids;
  for (std::size_t i = 0; i < object_count(bench.scene()); ++i)
    ids.push_back(object_at(bench.scene(), i).id);
  bench.document().selection = Selection(std::move(ids));
}

void keep_links_at_rest(const Scene& scene, const Scene& after, std::vector<Edit>& edits) {
  for (std::size_t i = 0; i < scene.links.size(); ++i) {
    const Link& link = scene.links[i];
    const double reach = length_of(link, after);
    if (std::abs(length_of(link, scene) - *link.relaxed) <= 1e-9 * *link.relaxed &&
        std::abs(reach - *link.relaxed) > 1e-9 * reach)
      edits.push_back(Edit::set(child_pointer("/links", i) + "/relaxed", std::optional(reach)));
  }
}

View joint_view(const Scene& scene, std::size_t joint) {
  return find_value(view_of(scene), "/joints")->item(joint);
}

/// The scene with the objects of a fragment as they are there, or as near as their joints allow.
Scene placed_like(const Scene& scene, const Scene& moved) {
  std::vector<bool> is_jointed(object_count(scene));
  for (const Joint& joint : scene.joints)
    for (const std::optional<std::size_t>& end : ends_of(joint, scene))
      if (end && is_active(joint, scene)) is_jointed[*end] = true;
  Scene after = scene;
  bool poses = false;
  for (std::size_t i = 0; i < object_count(moved); ++i) {
    const Object& wanted = object_at(moved, i);
    const std::optional<std::size_t> index = object_with(scene, wanted.id);
    if (!index) continue;
    Object& object = edit_object(after, *index);
    object.velocity = wanted.velocity;
    if (is_jointed[*index])
      poses = poses || object.position != wanted.position || object.rotation != wanted.rotation;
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
  for (int pass = 0; pass < kPasses; ++pass)
    for (std::size_t i = 0; i < object_count(moved); ++i) {
      const Object& wanted = object_at(moved, i);
      const std::optional<std::size_t> index = object_with(scene, wanted.id);
      if (!index || wanted.locked ||
          (wanted.position == object_at(scene, *index).position &&
           wanted.rotation == object_at(scene, *index).rotation))
        continue;
      for (const StaticCollider& surface : surfaces) {
        Placed object = placed(moved, i);
        object.pose.position += shift;
        if (!surface.stops(object.collider) || !materials.against(*index, surface.surface).collides)
          continue;
        const ContactPoint contact = nearest_contact(object, surface.place, 0);
        if (contact.gap < 0)
          shift -= contact.gap * (scene.planar ? in_plane(contact.normal) : contact.normal);
      }
    }
  for (std::size_t i = 0; i < object_count(moved); ++i) edit_object(moved, i).position += shift;
}

Command tool_command(std::string id, std::string label, std::string help, char32_t key, Tool tool) {
  return {std::move(id),
          std::move(label),
          std::move(help),
          {with_ctrl(key)},
          [tool](Workbench& bench) {
            bench.tab().tool = tool;
            if (tool != Tool::Move) bench.tab().running = false;
            if (tool == Tool::Link) bench.document().selection = {};
          },
          false,
          {},
          [tool](const Workbench& bench) { return bench.tab().tool == tool; }};
}

}  // namespace

void toggle_link(Workbench& bench, ObjectRef a, ObjectRef b) {
  const Link link{.ends = {a, b}, .snap = kNeverSnaps};
  const SharedList<Link>& links = bench.scene().links;
  const Link* old = std::ranges::find_if(
      links, [&](const Link& each) { return std::ranges::is_permutation(each.ends, link.ends); });
  bench.edit(
      old == links.end()
          ? building("Link", {Edit::append("/links", link)})
          : building("Unlink", {Edit::remove(child_pointer("/links", old - links.begin()))}));
}

Change placement_change(const Workbench& bench, std::string label, std::vector<Edit> edits) {
  return is_push(bench) ? Change{std::move(label), {}, std::move(edits)}
                        : building(std::move(label), std::move(edits));
}

Change motion_change(const Workbench& bench, Scene moved, std::string label) {
  const Scene& scene = bench.scene();
  if (bench.edit_style() == EditStyle::Stopped) stop_at_surfaces(scene, moved);
  const Scene after = placed_like(scene, moved);
  std::vector<Edit> edits;
  for (std::size_t i = 0; i < object_count(scene); ++i)
    for (const auto& [name, member] : {std::pair("/position", &Object::position),
                                       {"/rotation", &Object::rotation},
                                       {"/velocity", &Object::velocity}})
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
  for (const std::size_t i : items_in(parts, "/planes", scene.planes.size())) {
    const Plane& plane = scene.planes[i];
    edits.push_back(Edit::set(child_pointer("/planes", i) + "/point", motion.of(plane.point)));
    edits.push_back(Edit::set(child_pointer("/planes", i) + "/normal",
                              round(motion.turn * plane.normal * 1e12) / 1e12));
  }
  for (const std::size_t i : items_in(parts, "/forces", scene.forces.size()))
    if (const std::optional<Vec3> centre = centre_of(scene.forces[i]))
      edits.push_back(Edit::set(child_pointer("/forces", i) + "/position", motion.of(*centre)));
  return edits;
}

std::vector<std::size_t> items_in(const Pointers& parts, std::string_view list, std::size_t size) {
  std::vector<std::size_t> items;
  for (const std::string& part : parts)
    if (const std::size_t slash = part.rfind('/');
        slash != std::string::npos && part.substr(0, slash) == list)
      if (const std::size_t index = parse_index(part.substr(slash + 1)).value_or(size);
          index < size)
        items.push_back(index);
  std::ranges::sort(items);
  return items;
}

bool has_objects(const Document& document) {
  return std::ranges::any_of(document.selection.ids(), [&](ObjectRef id) {
    return object_with(document.scene(), id).has_value();
  });
}

std::vector<Command> editing_commands() {
  return {
      {"select-all", "Select all", "Select every ball and body.", {with_ctrl('a')}, select_all},
      tool_command("tool-move", "Move tool",
                   "While stopped, drag an arrow to move the selection along it.", 'g', Tool::Move),
      tool_command("tool-rotate", "Rotate tool", "Drag a ring to turn the selection.", 'r',
                   Tool::Rotate),
      tool_command("tool-velocity", "Velocity tool",
                   "Drag the tip of the selection's velocity arrow.", 't', Tool::Velocity),
      tool_command("tool-link", "Link tool", "Click two balls to join them, or to part them.", 'l',
                   Tool::Link),
      {"planar",
       "Planar",
       "Keep every object in its plane, and look at that straight on.",
       {},
       [](Workbench& bench) {
         bench.edit({"Change planar", {Edit::set("/planar", !bench.scene().planar)}});
       },
       false,
       {},
       [](const Workbench& bench) { return bench.scene().planar; }},
      {"snap",
       "Snap",
       "Keep drags to the grid, and to round speeds and angles.",
       {with_ctrl('g', true)},
       [](Workbench& bench) { bench.tab().snaps = !bench.tab().snaps; },
       false,
       {},
       [](const Workbench& bench) { return bench.tab().snaps; }},
  };
}

void select_plate(Workbench& bench, int plate) {
  if (const Lab& lab = *bench.tab().lab; lab.on_select_plate) lab.on_select_plate(bench, plate);
  bench.edit({.edits = {Edit::set("/mobile/selected", plate)}, .purpose = Purpose::Selecting});
}

}  // namespace carom
