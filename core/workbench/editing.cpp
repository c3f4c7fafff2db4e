#include "core/workbench/editing.hpp"

#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/names.hpp"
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
