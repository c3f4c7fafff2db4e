#include "core/workbench/editing.hpp"

#include <fmt/format.h>

#include <numeric>

#include "core/base/math.hpp"
#include "core/io/assets.hpp"
#include "core/io/scene_files.hpp"
#include "core/reflect/json/reader.hpp"
#include "core/reflect/json/writer.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/file_form.hpp"
#include "core/scene/make/free_space.hpp"
#include "core/scene/make/make.hpp"
#include "core/scene/names.hpp"
#include "core/view/framing.hpp"
#include "core/workbench/workbench.hpp"

namespace carom {
namespace {

bool has_selected_objects(const Workbench& bench) {
  return std::ranges::any_of(bench.document().selection.ids(), [&](ObjectRef id) {
    return object_with(bench.scene(), id).has_value();
  });
}

Scene selected_fragment(const Document& document) {
  return fragment_of(document.scene(), document.selection.ids());
}

/// Bounding spheres are near enough between objects, but a body may lie flat on a surface.
Scene without_surfaces(Scene scene) {
  scene.planes = {};
  scene.platform.reset();
  if (scene.box.walls == Walls::Solid) scene.box.walls = Walls::None;
  return scene;
}

/// Tries ever wider circles in the plane of the view, and then off it.
Vec3 shift_to_free_place(const Workbench& bench, const Scene& fragment) {
  const FreeSpace now(without_surfaces(bench.scene()), 0);
  const FreeSpace at_start(without_surfaces(bench.document().draft().opening), 0);
  const std::vector<StaticCollider> statics = static_colliders_of(bench.scene());
  const Basis basis = basis_of(bench.document().camera);
  const Mat3 view = transpose(matrix_from_angles(bench.scene().box.rotation)) *
                    Mat3(basis.right, basis.up, basis.forward);
  const auto fits = [&](const Vec3& shift) {
    for (std::size_t i = 0; i < object_count(fragment); ++i) {
      const Sphere bound{object_at(fragment, i).position + shift,
                         placed(fragment, i).collider.radius};
      if (!now.is_free(bound) || !at_start.is_free(bound)) return false;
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
    const Vec3 shift = tries < 400 ? view * Vec3(math::cos(angle), math::sin(angle), 0) *
                                         (std::floor((tries + 7) / 8.0) * stride)
                                   : random.within(bench.scene().box.size / 2.0 *
                                                   Vec3(tries % 2, tries % 3 == 0 ? 1 : 0, 1));
    if (fits(shift)) return shift;
  }
  throw InputError({}, Problem::NoRoom, "There is no free place for that",
                   "remove something, or make the box larger.");
}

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

std::string copied_text(const Document& document) {
  Scene fragment = selected_fragment(document);
  renumber(fragment, with_id(0));
  fragment = in_file_form(std::move(fragment));
  std::string text;
  for (const char* list : {"balls", "bodies", "links", "skins"})
    if (const View items = find_value(view_of(fragment), list).value(); items.size() > 0)
      text += fmt::format("{}\"{}\": {}", text.empty() ? "" : ",\n ", list, json_line(items));
  return "{" + text + "}\n";
}

void paste_text(Workbench& bench, const std::string& text) {
  Warnings warnings;
  const Scene pasted = within("The clipboard", [&] {
    Scene scene = from_file_form(static_cast<Scene&&>(read_scene(text, warnings)));
    load_assets(scene, warnings);
    validate(scene);
    return expand_recipes(scene);
  });
  for (const Diagnostic& warning : warnings)
    bench.notify(Notice::Level::Warning, warning.within("The clipboard"));
  if (object_count(pasted) == 0)
    throw InputError(at_source("The clipboard"), Problem::Value, "holds no objects",
                     R"(copy some, or text such as {"balls": [{}]})");
  add_fragment(bench, pasted, "Paste");
}

void add_fragment(Workbench& bench, Scene fragment, const std::string& label) {
  attach_solids(fragment);
  const Vec3 shift = shift_to_free_place(bench, fragment);
  for (std::size_t i = 0; i < object_count(fragment); ++i)
    edit_object(fragment, i).position += shift;
  ObjectRefs ids(object_count(fragment));
  if (!bench.edit({label, {Edit::merge(std::move(fragment))}})) return;
  for (std::size_t i = 0; i < ids.size(); ++i)
    ids[i] = with_id(bench.scene().next_id - ids.size() + i);
  bench.document().selection = Selection(std::move(ids));
}

void delete_selection(Workbench& bench) {
  if (has_selected_objects(bench))
    bench.edit({"Delete", {Edit::erase(bench.document().selection.ids())}});
}

void toggle_link(Workbench& bench, ObjectRef a, ObjectRef b) {
  const Link link{{a, b}};
  const SharedList<Link>& links = bench.scene().links;
  const Link* old = std::ranges::find_if(
      links, [&](const Link& each) { return std::ranges::is_permutation(each.ends, link.ends); });
  bench.edit(old == links.end()
                 ? Change{"Link", {Edit::append("/links", link)}}
                 : Change{"Unlink", {Edit::remove(child_pointer("/links", old - links.begin()))}});
}

Change motion_change(const Scene& scene, const Scene& moved, std::string label) {
  std::vector<Edit> edits;
  Scene after = scene;
  for (std::size_t i = 0; i < object_count(moved); ++i) {
    const Object& wanted = object_at(moved, i);
    const std::optional<std::size_t> object = object_with(scene, wanted.id);
    if (!object) continue;
    for (const auto& [name, member] : {std::pair("/position", &Object::position),
                                       {"/rotation", &Object::rotation},
                                       {"/velocity", &Object::velocity}})
      if (object_at(scene, *object).*member != wanted.*member)
        edits.push_back(Edit::set(object_pointer(scene, *object) + name, wanted.*member));
    if (!scene.links.empty()) edit_object(after, *object).position = wanted.position;
  }
  if (scene.time > 0) return {std::move(label), {}, edits};
  keep_links_at_rest(scene, after, edits);
  return {std::move(label), edits};
}

std::vector<Command> editing_commands() {
  return {
      {"cut",
       "Cut",
       "Copy the selection, and remove it.",
       {with_ctrl('x')},
       posting(Request::Cut),
       false,
       has_selected_objects},
      {"copy",
       "Copy",
       "Put the selection on the clipboard as JSON.",
       {with_ctrl('c')},
       posting(Request::Copy),
       false,
       has_selected_objects},
      {"paste",
       "Paste",
       "Add the objects of the JSON on the clipboard.",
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
       has_selected_objects},
      {"delete",
       "Delete",
       "Remove the selected objects.",
       {with_ctrl(keys::kDelete)},
       delete_selection,
       false,
       has_selected_objects},
      {"select-all", "Select all", "Select every ball and body.", {with_ctrl('a')}, select_all},
      tool_command("tool-move", "Move tool",
                   "While stopped, drag an arrow to move the selection along it.", 'g', Tool::Move),
      tool_command("tool-rotate", "Rotate tool", "Drag a ring to turn the selection.", 'r',
                   Tool::Rotate),
      tool_command("tool-velocity", "Velocity tool",
                   "Drag the tip of the selection's velocity arrow.", 't', Tool::Velocity),
      tool_command("tool-link", "Link tool", "Click two balls to join them, or to part them.", 'l',
                   Tool::Link),
      {"snap",
       "Snap",
       "Keep drags to round distances, speeds and angles.",
       {with_ctrl('g', true)},
       [](Workbench& bench) { bench.tab().snaps = !bench.tab().snaps; },
       false,
       {},
       [](const Workbench& bench) { return bench.tab().snaps; }},
  };
}

void select_plate(Workbench& bench, int plate) {
  if (const Lab& lab = *bench.tab().lab; lab.on_select_plate) lab.on_select_plate(bench, plate);
  bench.edit({.edits = {Edit::set("/mobile/selected", plate)}, .is_selection = true});
}

}  // namespace carom
