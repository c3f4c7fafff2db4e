#pragma once

#include "core/workbench/document.hpp"

namespace carom {

/// A top row of the tree of what a scene has, with the rows under it.
struct Branch {
  enum class Kind : std::uint8_t { Objects, Group, List, Setting };

  Kind kind = Kind::Setting;
  std::string title;
  std::string pointer;  ///< of the recipe, the list or the setting
  /// The numbers of its objects, or the indices of its list's items or of its plates.
  std::vector<std::uint32_t> children;

  bool has_objects() const { return kind <= Kind::Group; }
};

/// Loose objects, groups and structures; then the lists that are not empty; then the settings. A
/// search keeps the rows whose names hold its text in any letter case, and all under them.
std::vector<Branch> outline_of(const Document& document, std::string_view search);
/// Whether the tree has a row for a field of the scene.
bool is_in_outline(const Scene& scene, const std::string& pointer);

}  // namespace carom
