#pragma once

#include "core/scene/errors.hpp"
#include "core/scene/field.hpp"
#include "core/scene/scene.hpp"

namespace carom {

/// Reads a file's bytes, checking each value's type and range. Throws InputError.
SceneFile read_scene(std::string bytes, Warnings& warnings);

/// Overrides the value at `pointer` with one written as JSON, or as a bare word. An object changes
/// only the members that it names, and `-` as the last step adds to a list.
void set_from_text(Ref root, std::string_view pointer, std::string_view text, Warnings& warnings);

}  // namespace carom
