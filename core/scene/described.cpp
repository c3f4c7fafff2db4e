#include "core/scene/described.hpp"

#include "core/reflect/json/reader.hpp"
#include "core/reflect/json/schema.hpp"
#include "core/reflect/json/text.hpp"
#include "core/scene/migration.hpp"
#include "core/scene/parameters.hpp"

namespace carom {

SceneFile read_scene(std::string bytes, Warnings& warnings) {
  const std::string json = to_strict_json(std::move(bytes));
  SceneFile file;
  file.has_formulas = read_json(json, ref_of(file), warnings);
  const int version = file.version;
  file.has_twin_ids = version > 1;
  Migration migration(json);
  migration.apply(file, "", version);
  evaluate_formulas(file);
  if (!file.start) return file;
  file.start->has_formulas = file.has_formulas;
  within("in /start", [&] {
    migration.apply(*file.start, "/start", version);
    evaluate_formulas(*file.start);
  });
  return file;
}

std::string scene_schema(const Vocabulary& labs) {
  return json_schema(*view_of(SceneFile()).type, "Carom scene", labs);
}

std::string field_reference(const Vocabulary& labs) {
  return "# Scene fields\n\nWritten by `carom schema --markdown`. [Scene files](scene-format.md) "
         "explains the format and\n"
         "what each effect means. Numbers with no range given lie within ±1e12.\n" +
         markdown_tables(*view_of(Scene()).type, "The scene", labs);
}

}  // namespace carom
