#include <fmt/format.h>

#include <set>

#include "core/base/math.hpp"
#include "core/geometry/closest_points.hpp"
#include "core/io/assets.hpp"
#include "core/io/scene_files.hpp"
#include "core/reflect/json/writer.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/file_form.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/scene/make/free_space.hpp"
#include "core/scene/make/make.hpp"
#include "core/scene/names.hpp"
#include "core/scene/parameters.hpp"
#include "core/workbench/editing.hpp"
#include "core/workbench/site.hpp"
#include "core/workbench/soft_editing.hpp"
#include "core/workbench/workbench.hpp"

namespace carom {
namespace {

/// Bounding spheres are near enough between objects, but a body may lie flat on a surface.
Scene without_surfaces(Scene scene) {
  scene.planes = {};
  scene.surfaces = {};
  scene.platform.reset();
  if (scene.box.walls == Walls::Solid) scene.box.walls = Walls::None;
  return scene;
}

/// A copy of "bob" is "bob_2", and one of that is "bob_3".
void rename_apart(Scene& fragment, const Draft& draft) {
  std::set<std::string> taken;
  for (const Scene* scene : {&draft.now->scene, &draft.start})
    for_each_name(*scene, [&](const std::string& name, const std::string& /*pointer*/) {
      taken.insert(name);
    });
  std::set<std::string> own;
  for_each_name(fragment,
                [&](const std::string& name, const std::string& /*pointer*/) { own.insert(name); });
  for_each_name(Scene(fragment), [&](const std::string& name, const std::string& pointer) {
    std::string fresh = name;
    const std::size_t end = name.find_last_not_of("0123456789");
    const std::string stem =
        end != std::string::npos && name[end] == '_' ? name.substr(0, end) : name;
    for (int copy = 2; (fresh != name && own.contains(fresh)) || !taken.insert(fresh).second;
         ++copy)
      fresh = fmt::format("{}_{}", stem, copy);
    if (fresh != name) apply_edit(Edit::set(pointer + "/name", fresh), fragment);
  });
}

/// A finite plane that would lie on another goes beside it.
Plane clear_of_twins(Plane plane, const Scene& scene) {
  const auto is_twin = [&](const Plane& other) {
    return other.point == plane.point && other.normal == plane.normal;
  };
  for (std::size_t tries = 0;
       tries < scene.planes.size() && plane.size && std::ranges::any_of(scene.planes, is_twin);
       ++tries)
    plane.point += plane.size->x * pose_of(plane).axes[0];
  return plane;
}

/// Returns the pointers that they will have in a scene.
Pointers shift_soft_bodies(Scene& fragment, const Vec3& shift, const Scene& scene) {
  Pointers parts;
  for (std::size_t i = 0; i < soft_count(fragment); ++i) {
    shift_soft(edit_soft(fragment, i), shift);
    parts.push_back(
        i < fragment.cloths.size()
            ? child_pointer("/cloths", scene.cloths.size() + i)
            : child_pointer("/solids", scene.solids.size() + i - fragment.cloths.size()));
  }
  return parts;
}

bool can_copy(const Workbench& bench) {
  const Pointers& parts = bench.document().selection.parts();
  return has_objects(bench.document()) || !soft_bodies_in(parts, bench.scene()).empty() ||
         !items_in(parts, "/planes", bench.scene().planes.size()).empty() ||
         !items_in(parts, "/surfaces", bench.scene().surfaces.size()).empty() ||
         !items_in(parts, "/forces", bench.scene().forces.size()).empty();
}

std::vector<Bounds> bounds_of_soft_bodies(const Scene& scene) {
  std::vector<Bounds> all(soft_count(scene));
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = bounds_of(soft_at(scene, i));
  return all;
}

bool touches_any(const Sphere& sphere, std::span<const Bounds> boxes) {
  return std::ranges::any_of(boxes, [&](const Bounds& box) {
    return distance_to_box(sphere.centre, box) <= sphere.radius;
  });
}

}  // namespace

// Tries ever wider circles in the plane of the view, and then off it.
Vec3 shift_to_free_place(const Workbench& bench, const Scene& fragment) {
  const FreeSpace now(without_surfaces(bench.scene()), 0);
  const FreeSpace at_start(without_surfaces(bench.document().draft().opening), 0);
  const std::vector<StaticCollider> statics = static_colliders_of(bench.scene());
  const Basis basis = basis_of(bench.document().camera);
  const Mat3 view = bench.scene().planar
                        ? Mat3(1)
                        : transpose(matrix_from_angles(bench.scene().box.rotation)) *
                              Mat3(basis.right, basis.up, basis.forward);
  const std::vector<Bounds> soft_bounds = bounds_of_soft_bodies(bench.scene());
  const auto fits = [&](const Vec3& shift) {
    for (std::size_t i = 0; i < object_count(fragment); ++i) {
      const Sphere bound{object_at(fragment, i).position + shift,
                         placed(fragment, i).collider.radius};
      if (!now.is_free(bound) || !at_start.is_free(bound) || touches_any(bound, soft_bounds))
        return false;
      Placed object = placed(fragment, i);
      object.pose.position += shift;
      for (const StaticCollider& surface : statics)
        if (nearest_contact(object, surface.place, 0).gap < -1e-9) return false;
    }
    return true;
  };
  const double stride =
      std::max(placed(fragment, 0).collider.radius, extent_of(bench.scene()).radius / 60) * 1.3;
  Random random(0, 0);
  for (int tries = 0; tries < 3000; ++tries) {
    const double angle = tries % 8 * kPi / 4;
    const Vec3 shift = tries < 400 || bench.scene().planar
                           ? view * Vec3(math::cos(angle), math::sin(angle), 0) *
                                 (std::floor((tries + 7) / 8.0) * stride)
                           : random.within(bench.scene().box.size / 2.0 *
                                           Vec3(tries % 2, tries % 3 == 0 ? 1 : 0, 1));
    if (fits(shift)) return shift;
  }
  throw InputError({}, Problem::NoRoom, "There is no free place for that",
                   "remove something, or make the box larger.");
}

Scene selected_fragment(const Document& document) {
  const Scene& scene = document.scene();
  Scene fragment = fragment_of(scene, document.selection.ids());
  fragment.has_formulas = scene.has_formulas;
  for (const std::size_t i : soft_bodies_in(document.selection.parts(), scene)) {
    cloth_at(scene, i) != nullptr
        ? fragment.cloths.edit().push_back(scene.cloths[i])
        : fragment.solids.edit().push_back(scene.solids[i - scene.cloths.size()]);
    std::erase_if(edit_soft(fragment, soft_count(fragment) - 1).pins.edit(),
                  [&](const Pin& pin) { return pin.to && !object_with(fragment, pin.to->id); });
  }
  for (const std::size_t i : items_in(document.selection.parts(), "/planes", scene.planes.size()))
    fragment.planes.edit().push_back(scene.planes[i]);
  for (const std::size_t i :
       items_in(document.selection.parts(), "/surfaces", scene.surfaces.size()))
    fragment.surfaces.edit().push_back(scene.surfaces[i]);
  for (const std::size_t i : items_in(document.selection.parts(), "/forces", scene.forces.size()))
    fragment.forces.edit().push_back(scene.forces[i]);
  drop_formulas(fragment);
  return fragment;
}

std::string copied_text(const Document& document) {
  Scene fragment = selected_fragment(document);
  renumber(fragment, with_id(0));
  fragment = in_file_form(std::move(fragment));
  std::string text;
  for (const char* list : {"balls", "bodies", "cloths", "solids", "links", "skins", "joints",
                           "planes", "surfaces", "forces"})
    if (const View items = find_value(view_of(fragment), list).value(); items.size() > 0)
      text += fmt::format("{}\"{}\": {}", text.empty() ? "" : ",\n ", list, json_line(items));
  return "{" + text + "}\n";
}

void paste_text(Workbench& bench, const std::string& text) {
  Warnings warnings;
  const Scene pasted = within("The clipboard", [&] {
    Scene scene = from_file_form(static_cast<Scene&&>(read_scene(text, warnings)));
    drop_formulas(scene);
    load_assets(scene, warnings);
    validate(scene);
    return expand_recipes(scene);
  });
  for (const Diagnostic& warning : warnings)
    bench.notify(Notice::Level::Warning, warning.within("The clipboard"));
  if (object_count(pasted) + soft_count(pasted) == 0 && pasted.planes.empty() &&
      pasted.surfaces.empty() && pasted.forces.empty())
    throw InputError(at_source("The clipboard"), Problem::Value, "holds no objects",
                     R"(copy some, or text such as {"balls": [{}]})");
  add_fragment(bench, pasted, "Paste");
}

void add_fragment(Workbench& bench, Scene fragment, const std::string& label) {
  attach_solids(fragment);

  rename_apart(fragment, bench.document().draft());
  ObjectRefs ids(object_count(fragment));
  const Vec3 shift = !ids.empty()               ? shift_to_free_place(bench, fragment)
                     : soft_count(fragment) > 0 ? shift_to_free_place_for_soft(bench, fragment)
                                                : Vec3(0);
  for (std::size_t i = 0; i < ids.size(); ++i) edit_object(fragment, i).position += shift;
  if (!fragment.joints.empty())
    for (Joint& joint : fragment.joints.edit()) shift_joint(joint, shift);
  Change change = building(label, {});
  Pointers parts = shift_soft_bodies(fragment, shift, bench.scene());
  for (std::size_t i = 0; i < fragment.planes.size(); ++i) {
    Plane plane = fragment.planes[i];
    plane.point += shift;
    change.edits.push_back(Edit::append("/planes", clear_of_twins(plane, bench.scene())));
    parts.push_back(child_pointer("/planes", bench.scene().planes.size() + i));
  }
  for (std::size_t i = 0; i < fragment.surfaces.size(); ++i) {
    Surface surface = fragment.surfaces[i];
    surface.position += shift;
    while (std::ranges::count(bench.scene().surfaces, surface.position, &Surface::position) > 0)
      surface.position.x += site_of(bench).size + std::abs(surface.position.x) / 8;
    change.edits.push_back(Edit::append("/surfaces", surface));
    parts.push_back(child_pointer("/surfaces", bench.scene().surfaces.size() + i));
  }
  std::size_t forces = bench.scene().forces.size();
  for (const Force& force : fragment.forces) {
    if (is_one_to_a_scene(force) && first_like(force, bench.scene().forces)) {
      bench.inform("The scene keeps its own gravity or drag, since a second would add to it.");
      continue;
    }
    change.edits.push_back(Edit::append("/forces", force));
    parts.push_back(child_pointer("/forces", forces++));
  }
  if (ids.size() + soft_count(fragment) > 0)
    change.edits.push_back(Edit::merge(std::move(fragment)));
  if (change.edits.empty() || !bench.edit(std::move(change))) return;
  for (std::size_t i = 0; i < ids.size(); ++i)
    ids[i] = with_id(bench.scene().next_id - ids.size() + i);
  bench.document().selection = Selection(std::move(ids), std::move(parts));
}

std::vector<Command> clipboard_commands() {
  return {
      {"cut",
       "Cut",
       "Copy the selection, and remove it.",
       {with_ctrl('x')},
       posting(Request::Cut),
       false,
       can_copy},
      {"copy",
       "Copy",
       "Put the selection on the clipboard, as text.",
       {with_ctrl('c')},
       posting(Request::Copy),
       false,
       can_copy},
      {"paste",
       "Paste",
       "Add the objects, surfaces and forces on the clipboard.",
       {with_ctrl('v')},
       posting(Request::Paste)},
      {"duplicate",
       "Duplicate",
       "Add a copy of the selection beside it.",
       {with_ctrl('d')},
       [](Workbench& bench) {
         add_fragment(bench, selected_fragment(bench.document()), "Duplicate");
       },
       false,
       can_copy},
  };
}

}  // namespace carom
