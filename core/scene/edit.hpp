#pragma once

#include <any>
#include <string>

#include "core/scene/fragment.hpp"
#include "core/scene/queries.hpp"

namespace carom {

/// One change to a scene, as data. `value` holds exactly the C++ type of what it replaces or adds.
struct Edit {
  enum class Action : std::uint8_t { Set, Append, Remove, Merge, Erase, Bind };

  Action action = Action::Set;
  std::string pointer;  ///< of the value to set, the list to append to, or the item to remove
  std::any value;

  static Edit set(std::string pointer, std::any value) {
    return {Action::Set, std::move(pointer), std::move(value)};
  }
  static Edit append(std::string list, std::any item) {
    return {Action::Append, std::move(list), std::move(item)};
  }
  static Edit remove(std::string item) { return {Action::Remove, std::move(item), {}}; }
  static Edit merge(Scene fragment) { return {Action::Merge, "/balls", std::move(fragment)}; }
  /// Makes a number a formula of the parameters, or with an empty one a plain number again.
  static Edit bind(std::string pointer, std::string formula) {
    return {Action::Bind, std::move(pointer), std::move(formula)};
  }
  static Edit erase(ObjectRefs ids) { return {Action::Erase, "/balls", std::move(ids)}; }
};

/// Throws InputError if the place does not exist or the value is out of range, and may then have
/// changed the scene: apply edits to a copy.
void apply_edit(const Edit& edit, Scene& scene);

/// The name that an edit would replace or remove, if any.
std::string name_changed_by(const Edit& edit, const Scene& scene);

/// Checks the rules that tie one field to another, once ids are assigned. Throws InputError.
void validate(const Scene& scene);

/// The part of that which sees that no name is given twice.
void check_names(const Scene& scene);

/// Copies the fields whose effect is `look` between two moments of one scene. Objects are matched
/// by id.
void copy_looks(const Scene& from, Scene& to);

}  // namespace carom
