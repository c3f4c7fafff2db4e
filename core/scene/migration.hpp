#pragma once

#include <set>

#include "core/scene/scene.hpp"

namespace carom {

/// Brings the scenes that were read from one file to the newest format. Formats 1 and 2 had other
/// defaults, so wherever such a scene left a field out, the old default is filled in.
class Migration {
 public:
  /// `json` is the file as strict JSON, and must outlive this.
  explicit Migration(std::string_view json) : json_(json) {}

  /// `pointer` is where the scene lies in the file. One that states no version has `outer_version`,
  /// that of whatever holds it. Throws InputError.
  void apply(Scene& scene, const std::string& pointer, int outer_version);

 private:
  /// Whether the file gives a value at a pointer, which must end in a field whose default changed.
  bool states(const std::string& pointer);
  void fill_in_objects(Scene& scene, const std::string& pointer);
  void fill_in_forces(Scene& scene, const std::string& pointer);

  std::string_view json_;
  std::optional<std::set<std::string>> stated_;  ///< found when first needed
};

}  // namespace carom
