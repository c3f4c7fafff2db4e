#pragma once

#include <functional>

#include "core/base/diagnostic.hpp"
#include "core/scene/queries.hpp"

namespace carom {

// What objects and fields are called, in files and in the panels.

/// Visits each name that has been given, with the pointer of what has it.
void for_each_name(
    const Scene& scene,
    const std::function<void(const std::string& name, const std::string& pointer)>& visit);

/// Its own name, or else "Ball 3" or "Cone 7"; "a wall" for no id.
std::string object_name(const Scene& scene, ObjectRef id);

/// "bob to the world"
std::string ends_text(const Scene& scene, const Joint& joint);

/// What `pointer` names, in the panels' words: "Cone 7 › Shape › Radius". Empty if nothing.
std::string place_name(const Scene& scene, std::string_view pointer);

/// A diagnostic about this scene or its start, with those names in place of its pointers.
std::string labelled_message(const Scene& scene, Diagnostic diagnostic, const Scene& start = {});
/// The id of the object that `pointer` names or lies in.
std::optional<ObjectRef> id_at(const Scene& scene, std::string_view pointer);

/// The number of the object that has a name, or of the one that "#" and an id stand for.
std::optional<std::size_t> object_called(const Scene& scene, std::string_view name);

/// The pointer of the object with this id.
std::optional<std::string> pointer_to(const Scene& scene, ObjectRef id);

/// "/balls/3" or "/bodies/0"
std::string object_pointer(const Scene& scene, std::size_t object);

}  // namespace carom
