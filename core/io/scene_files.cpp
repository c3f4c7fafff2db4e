#include "core/io/scene_files.hpp"

#include <fmt/format.h>

#include "core/base/embedded.hpp"
#include "core/base/words.hpp"
#include "core/io/assets.hpp"
#include "core/reflect/json/reader.hpp"
#include "core/reflect/json/writer.hpp"
#include "core/scene/described.hpp"

namespace carom {

/// Everything in the folders of scenes/, by name.
std::span<const EmbeddedFile> scene_files();

namespace {

std::optional<std::string_view> built_in_text(std::string_view name) {
  return find_file(scene_files(), lower_case(name) + ".json");
}

}  // namespace

std::vector<std::string_view> built_in_scene_names() {
  return stems_of(scene_files());
}

SceneFile built_in_scene(std::string_view name) {
  Warnings none;
  return read_scene(std::string(built_in_text(name).value()), none);
}

bool is_built_in(const std::string& source) {
  return built_in_text(source) && !is_plain_file(source);
}

SceneFile load_scene(const std::string& source, Warnings& warnings) {
  if (is_built_in(source)) return built_in_scene(source);
  if (source != "-" && source.find_first_of("./") == std::string::npos && !path_exists(source))
    throw InputError({}, Problem::Unknown, "no such file or built-in scene",
                     "the built-in ones are " + list_alternatives(built_in_scene_names()));
  SceneFile file = read_scene(read_file(source), warnings);
  make_paths_whole(file, FilePath(source).parent_path());
  return file;
}

void write_scene_to(SceneFile file, AtomicFile& out) {
  make_paths_relative(file, out.name().parent_path());
  write_scene(view_of(file), [&](std::string_view piece) { out.write(piece); });
}

void save_scene(const SceneFile& file, const FilePath& path) {
  AtomicFile out(path);
  write_scene_to(file, out);
  out.commit();
}

std::string source_name(const std::string& source) {
  return source == "-" ? "standard input" : printable(source, 300);
}

}  // namespace carom
