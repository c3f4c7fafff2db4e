#include "core/scene/edit.hpp"

#include "core/base/diagnostic.hpp"
#include "core/reflect/bindings.hpp"
#include "core/reflect/formula.hpp"
#include "core/reflect/pointer.hpp"
#include "core/reflect/ranges.hpp"
#include "core/scene/described.hpp"
#include "core/scene/ids.hpp"
#include "core/scene/named_formulas.hpp"
#include "core/scene/named_refs.hpp"
#include "core/scene/names.hpp"
#include "core/scene/references.hpp"

namespace carom {
namespace {

void assign_checked(Ref target, const std::any& value, const std::string& pointer) {
  target.assign(value);
  check_ranges(target.view(), pointer);
}

void append(Scene& scene, const Edit& edit) {
  const Ref list = resolve(ref_of(scene), edit.pointer);
  const std::size_t size = list.view().size();
  if (size >= list.field->max_items)
    throw InputError(too_many_problem(*list.field).at(at_pointer(edit.pointer)));
  assign_checked(list.insert(size), edit.value, child_pointer(edit.pointer, size));
  index_ids(scene);
}

void remove(Scene& scene, const std::string& pointer) {
  if (!find_value(view_of(scene), pointer))
    throw InputError(at_pointer(pointer), Problem::Unknown, "there is no such item to remove");
  const std::size_t slash = pointer.rfind('/');
  if (const std::optional<ObjectRef> id = id_at(scene, pointer);
      id && split_pointer(pointer).size() == 2)
    return erase_objects({*id}, scene);
  resolve(ref_of(scene), pointer.substr(0, slash))
      .erase(parse_index(pointer.substr(slash + 1)).value());
  if (pointer.starts_with("/joints/")) drop_loose_gears(scene);
}

void copy_looks(View from, Ref to) {
  for (const Field& field : from.type->fields) {
    if (field.effect == Effect::Look)
      to.member(field).assign(from.member(field));
    else if (field.effect == Effect::Physics)
      copy_looks(from.member(field), to.member(field));
  }
  if (from.kind() == Kind::Tuple || from.size() != to.view().size()) return;
  for (std::size_t i = 0; i < from.size(); ++i)
    if (from.item(i).type == to.view().item(i).type) copy_looks(from.item(i), to.item(i));
}

template <class Kind>
void copy_twins_looks(const Scene& from, Scene& to, SharedList<Kind> Scene::*list,
                      std::string_view pointer) {
  const View theirs = find_value(view_of(from), pointer).value();
  const Ref ours = resolve(ref_of(to), pointer);
  for (std::size_t i = 0; i < (to.*list).size(); ++i)
    if (const std::optional<std::size_t> twin = index_in<Kind>(from, (to.*list)[i].id))
      copy_looks(theirs.item(*twin), ours.item(i));
}

/// Parameters, measures and counters have names of their own, apart from those of objects.
bool names_an_experiment(const std::string& pointer) {
  return pointer.starts_with("/parameters/") || pointer.starts_with("/measures/") ||
         pointer.starts_with("/counters/");
}

void follow_in_sweeps(const Edit& rename, Scene& scene) {
  const std::string old = resolve(ref_of(scene), rename.pointer).text();
  const auto& name = std::any_cast<const std::string&>(rename.value);
  const bool is_measure = rename.pointer.starts_with("/measures/");
  const auto follow = [&](std::string& used, const char* /*pointer*/) {
    used = used == old ? name : used;
  };
  for (Graph& graph : scene.graphs.edit()) {
    if (!is_measure) for_each_swept(graph, follow);
    if (auto* sweep = std::get_if<SweepGraph>(&graph); sweep != nullptr && is_measure)
      follow(sweep->measure, "");
  }
  if (is_identifier(name)) (is_measure ? rename_measure : rename_parameter)(scene, old, name);
}

/// Checking the whole scene afterwards could not tell which of the two had been renamed.
void refuse_taken_name(const Edit& rename, const std::string& old, const Scene& scene) {
  const auto& name = std::any_cast<const std::string&>(rename.value);
  for_each_name(scene, [&](const std::string& other, const std::string& pointer) {
    if (other == name && name != old)
      throw InputError(at_pointer(rename.pointer), Problem::Conflict,
                       "something else has that name already", "choose another", {pointer});
  });
}

void carry_out(const Edit& edit, Scene& scene) {
  switch (edit.action) {
    case Edit::Action::Bind:
      scene.has_formulas = true;
      return bind(ref_of(scene), {edit.pointer, std::any_cast<std::string>(edit.value)});
    case Edit::Action::Set:
      return assign_checked(resolve(ref_of(scene), edit.pointer), edit.value, edit.pointer);
    case Edit::Action::Append:
      return append(scene, edit);
    case Edit::Action::Remove:
      return remove(scene, edit.pointer);
    case Edit::Action::Merge:
      return merge_fragment(std::any_cast<const Scene&>(edit.value), scene);
    case Edit::Action::Erase:
      return erase_objects(std::any_cast<const ObjectRefs&>(edit.value), scene);
  }
}

}  // namespace

void apply_edit(const Edit& edit, Scene& scene) {
  const std::string old = name_changed_by(edit, scene);
  if (edit.action == Edit::Action::Set && edit.pointer.ends_with("/name") &&
      !names_an_experiment(edit.pointer))
    refuse_taken_name(edit, old, scene);
  const std::string name = !old.empty() && edit.action == Edit::Action::Set
                               ? std::any_cast<std::string>(edit.value)
                               : "";
  if (!old.empty()) follow_rename(scene, old, name);
  if (!old.empty() && edit.action == Edit::Action::Set) rename_in_formulas(scene, old, name);
  if (edit.pointer.ends_with("/name") && edit.action == Edit::Action::Set &&
      names_an_experiment(edit.pointer))
    follow_in_sweeps(edit, scene);
  carry_out(edit, scene);
  if (edit.action == Edit::Action::Remove || edit.action == Edit::Action::Erase)
    drop_orphan_formulas(scene);
}

std::string name_changed_by(const Edit& edit, const Scene& scene) {
  const bool removes = edit.action == Edit::Action::Remove;
  if ((!removes && !edit.pointer.ends_with("/name")) || names_an_experiment(edit.pointer))
    return "";
  const std::optional<View> name =
      find_value(view_of(scene), removes ? edit.pointer + "/name" : edit.pointer);
  return name ? name->text() : "";
}

void copy_looks(const Scene& from, Scene& to) {
  Scene surroundings = from;
  surroundings.balls = {};
  surroundings.bodies = {};
  copy_looks(view_of(surroundings), ref_of(to));
  copy_twins_looks(from, to, &Scene::balls, "/balls");
  copy_twins_looks(from, to, &Scene::bodies, "/bodies");
  if (to.mobile) to.mobile->selected = within_depth(to.mobile->selected, to.mobile->depth);
}

}  // namespace carom
