#pragma once

// A scene as a described value.

#include "core/base/diagnostic.hpp"
#include "core/reflect/field.hpp"
#include "core/reflect/json/schema.hpp"
#include "core/scene/scene.hpp"

namespace carom {

View view_of(const Scene& scene);
View view_of(const SceneFile& file);
View view_of(const Shape& shape);
Ref ref_of(Scene& scene);
Ref ref_of(SceneFile& file);

/// Reads a file's bytes, checking each value's type and range. Throws InputError.
SceneFile read_scene(std::string bytes, Warnings& warnings);

/// The scene format as a JSON Schema, draft 7.
std::string scene_schema(const Vocabulary& labs);
/// Every field as Markdown tables.
std::string field_reference(const Vocabulary& labs);

}  // namespace carom
