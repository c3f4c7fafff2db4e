#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/export/recording.hpp"
#include "core/export/trajectory.hpp"
#include "core/scene/names.hpp"

namespace carom {
namespace {

/// An OBJ name is one word, and a backslash would join its line to the next.
std::string obj_name(const std::string& name) {
  std::string word;
  for (const char32_t code : code_points(name))
    append_utf8(word, is_alphanumeric(code) ? code : '_');
  return word;
}

void write_obj(const Frame& frame, AtomicFile& out) {
  const Scene& scene = frame.scene;
  if (soft_count(scene) == 0)
    throw InputError({}, Problem::Conflict,
                     "an OBJ file holds cloths and soft solids, and this scene has none",
                     "export glTF for balls and bodies");
  std::size_t first = 1;
  for (std::size_t i = 0; i < soft_count(scene); ++i) {
    out.write(fmt::format("o {}\n", obj_name(place_name(scene, soft_pointer(scene, i)))));
    const std::vector<Vec3> positions = positions_of(soft_at(scene, i));
    for (const Vec3& position : positions) out.write(fmt::format("v {}\n", joined(position, " ")));
    for (const auto& [a, b, c] : whole_triangles(soft_at(scene, i)))
      out.write(fmt::format("f {} {} {}\n", first + a, first + b, first + c));
    first += positions.size();
  }
}

}  // namespace

OpenRecording record_obj(const FilePath& path, const Shot& /*shot*/) {
  return record_last(path, write_obj);
}

}  // namespace carom
