#pragma once

#include "core/scene/scene.hpp"

namespace carom {

// A file names the ends of joints and of exceptions. An object that has no name is "#" and its id.

/// Gives each end that names an object its id. Throws InputError if a name matches nothing.
void resolve_names(Scene& scene);
/// The reverse, for a file.
void spell_names(Scene& scene);

/// Whether an exception goes by this name of a plane or a group.
bool is_named_by_exception(const Scene& scene, const std::string& name);
/// Keeps the exceptions true when a plane or a group is renamed. Without a new name they go.
void follow_rename(Scene& scene, const std::string& from, const std::string& to);

}  // namespace carom
