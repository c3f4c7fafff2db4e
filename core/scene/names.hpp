#pragma once

#include "core/base/diagnostic.hpp"
#include "core/scene/queries.hpp"

namespace carom {

// What objects and fields are called, in files and in the panels.

/// "Ball 3" or "Cone 7"; "a wall" for no id.
std::string object_name(const Scene& scene, ObjectRef id);

/// What `pointer` names, in the panels' words: "Cone 7 › Shape › Radius". Empty if nothing.
std::string place_name(const Scene& scene, std::string_view pointer);

/// A diagnostic about this scene, with those names in place of its pointers.
std::string labelled_message(const Scene& scene, Diagnostic diagnostic);
/// The id of the object that `pointer` names or lies in.
std::optional<ObjectRef> id_at(const Scene& scene, std::string_view pointer);

/// The pointer of the object with this id.
std::optional<std::string> pointer_to(const Scene& scene, ObjectRef id);

/// "/balls/3" or "/bodies/0"
std::string object_pointer(const Scene& scene, std::size_t object);

}  // namespace carom
