#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/workbench/editing.hpp"
#include "core/workbench/soft_editing.hpp"
#include "core/workbench/workbench.hpp"

namespace carom {
namespace {

/// From the end of each list, so that no index changes before its turn.
std::vector<Edit> part_removals(const Document& document, const Pointers& parts) {
  std::vector<Edit> edits;
  for (const char* list : kPartLists)
    for (const std::size_t i :
         items_in(parts, list, find_value(view_of(document.scene()), list)->size()))
      edits.push_back(Edit::remove(child_pointer(list, i)));
  std::ranges::reverse(edits);
  if (std::ranges::count(parts, "/platform") > 0 && document.scene().platform)
    edits.push_back(Edit::set("/platform", std::optional<Platform>()));
  return edits;
}

/// Something that is seen in the scene, unlike a force or a measure.
bool is_of_structure(const Edit& removal) {
  const std::string_view list = split_pointer(removal.pointer).at(0);
  return list == "joints" || list == "links" || list == "planes" || list == "surfaces" ||
         list == "cloths" || list == "solids";
}

bool can_delete(const Workbench& bench) {
  const Document& document = bench.document();
  return has_objects(document) || !document.selection.group().empty() ||
         std::ranges::any_of(document.selection.parts(), [&](const std::string& part) {
           return !part_removals(document, {part}).empty();
         });
}

bool can_rename(const Workbench& bench) {
  const Document& document = bench.document();
  return has_objects(document) ||
         !soft_bodies_in(document.selection.parts(), bench.scene()).empty() ||
         !items_in(document.selection.parts(), "/planes", bench.scene().planes.size()).empty() ||
         !items_in(document.selection.parts(), "/surfaces", bench.scene().surfaces.size())
              .empty() ||
         !items_in(document.selection.parts(), "/joints", bench.scene().joints.size()).empty();
}

}  // namespace

void delete_selection(Workbench& bench) {
  Document& document = bench.document();
  Change change{"Delete", part_removals(document, document.selection.parts())};
  if (document.selection.group().empty() &&
      (has_objects(document) || std::ranges::any_of(change.edits, is_of_structure)))
    change.purpose = Purpose::Building;
  if (const std::string& group = document.selection.group();
      !group.empty() && document.editable(group))
    change.edits.push_back(Edit::remove(group));
  else if (has_objects(document))
    change.edits.push_back(Edit::erase(document.selection.ids()));
  if (!change.edits.empty() && bench.edit(std::move(change)))
    document.selection = Selection(document.selection.ids());  // which an undo brings back
}

std::vector<Command> deleting_commands() {
  return {
      {"delete",
       "Delete",
       "Remove what is selected.",
       {with_ctrl(keys::kDelete)},
       delete_selection,
       false,
       can_delete},
      {"rename",
       "Rename",
       "Give the selection a name of its own.",
       {with_ctrl(keys::function(2))},
       posting(Request::Rename),
       false,
       can_rename},
  };
}

}  // namespace carom
