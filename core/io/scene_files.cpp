#include "core/io/scene_files.hpp"

#include <fmt/format.h>

#include "core/base/embedded.hpp"
#include "core/base/words.hpp"
#include "core/io/assets.hpp"
#include "core/io/platform.hpp"
#include "core/reflect/json/reader.hpp"
#include "core/reflect/json/text.hpp"
#include "core/reflect/json/writer.hpp"
#include "core/scene/described.hpp"

namespace carom {

/// Everything in the folders of scenes/, by name.
std::span<const EmbeddedFile> scene_files();

namespace {

std::optional<std::string_view> built_in_text(std::string_view name) {
  return find_file(scene_files(), lower_case(name) + ".json");
}

/// Returns where in a folder an asset is, having copied it there under a free name if need be.
FilePath copied_into(const FilePath& folder, const FilePath& asset) {
  if (!asset.lexically_relative(folder).string().starts_with("..")) return asset;
  FilePath copy = folder / asset.filename();
  if (!is_plain_file(asset)) return copy;
  const std::string bytes = read_file(asset);
  for (int n = 2; path_exists(copy) && read_file(copy) != bytes; ++n)
    copy = folder / fmt::format("{}-{}", n, asset.filename().string());
  if (!path_exists(copy)) write_file(copy, bytes);
  return copy;
}

}  // namespace

std::vector<std::string_view> built_in_scene_names() {
  return stems_of(scene_files());
}

SceneFile built_in_scene(std::string_view name) {
  Warnings none;
  return read_scene(std::string(built_in_text(name).value()), none);
}

bool holds_json(const FilePath& path) {
  try {
    return is_plain_file(path) && trimmed(to_strict_json(read_file(path))).starts_with('{');
  } catch (const InputError&) {
    return is_plain_file(path) && trimmed(read_file(path)).starts_with('{');  // and is damaged
  }
}

bool is_built_in(const std::string& source) {
  return built_in_text(source) && !holds_json(source);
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

void save_for_user(SceneFile file, const FilePath& path) {
  if (is_in_browser()) {
    make_folders(path.parent_path());
    change_paths(file,
                 [&](const std::string& asset) { return copied_into(path.parent_path(), asset); });
  }
  save_scene(file, path);
}

std::string source_name(const std::string& source) {
  if (source == "-") return "standard input";
  return printable(is_in_browser() ? FilePath(source).filename().string() : source, 300);
}

}  // namespace carom
