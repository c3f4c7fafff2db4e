#pragma once

#include <vector>

#include "core/base/diagnostic.hpp"
#include "core/io/files.hpp"
#include "core/scene/queries.hpp"

namespace carom {

std::vector<std::string_view> built_in_scene_names();
SceneFile built_in_scene(std::string_view name);

/// Whether there is a file that begins as a JSON object does, which a program of the same name as a
/// built-in scene does not.
bool holds_json(const FilePath& path);

/// Whether `source` means a built-in scene: it has one's name, and no JSON file has.
bool is_built_in(const std::string& source);

/// Reads a file, standard input for "-", or a built-in scene. Throws InputError.
SceneFile load_scene(const std::string& source, Warnings& warnings);

/// Throws RunError, leaving any old file as it was.
void save_scene(const SceneFile& file, const FilePath& path);
/// The same. A browser hands the scene over as a download, so its meshes and pictures go with it.
void save_for_user(SceneFile file, const FilePath& path);
void write_scene_to(SceneFile file, AtomicFile& out);

/// What to call `source` in a message.
std::string source_name(const std::string& source);

}  // namespace carom
