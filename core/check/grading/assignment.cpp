#include "core/check/grading/assignment.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/base/embedded.hpp"
#include "core/base/random.hpp"
#include "core/base/words.hpp"
#include "core/io/assets.hpp"
#include "core/io/scene_files.hpp"
#include "core/reflect/json/reader.hpp"
#include "core/reflect/json/text.hpp"
#include "core/reflect/json/writer.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/migration.hpp"
#include "core/scene/named_formulas.hpp"
#include "core/scene/parameters.hpp"

namespace carom {

/// Everything in kit/in_parts, by name.
std::span<const EmbeddedFile> assignment_files();

namespace {

/// Far from the streams that a scene's recipes draw from.
constexpr std::int64_t kParameterStream = -1;

/// A scene may have a stray member of that name. Damage further on is left for the reader to tell
/// of.
bool has_parts(const std::string& bytes) {
  using Json = nlohmann::json;
  bool is_found = false;
  bool is_scene = false;
  const auto note = [&](int depth, Json::parse_event_t event, const Json& value) {
    if (depth == 1 && event == Json::parse_event_t::key) {
      is_found = is_found || value == "parts";
      is_scene = is_scene || value == "balls" || value == "bodies" || value == "make";
    }
    return depth == 0;
  };
  const std::string json = to_strict_json(bytes);
  if (json.find("\"parts\"") != std::string::npos) std::ignore = Json::parse(json, note, false);
  return is_found && !is_scene;
}

void fill_scene(AssignmentPart& part, const FilePath& folder, Warnings& warnings) {
  if (part.scene.has_value() != part.file.empty())
    throw InputError({}, Problem::Conflict, "a part needs one scene",
                     "give it either \"scene\" or \"file\"");
  SceneFile file;
  if (part.scene) {
    file = {*part.scene};
    make_paths_whole(file, folder);
  } else {
    const std::string path = (folder / std::exchange(part.file, {})).string();
    file = within(source_name(path), [&] { return load_scene(path, warnings); });
  }
  part.scene = start_of(file);
  part.scene->has_formulas = true;
  evaluate_formulas(*part.scene);
}

void check_part(const AssignmentPart& part, const std::string& pointer) {
  if (!part.scene) throw InputError(at_pointer(pointer), Problem::Conflict, "a part needs a scene");
  if ((part.output == PartOutput::Motion || part.output == PartOutput::Links) &&
      !part.scene->assignment.duration)
    throw InputError(at_pointer(pointer + "/scene/assignment/duration"), Problem::Conflict,
                     "a program must be told how long to run", "give a duration in seconds");
  if ((part.output == PartOutput::Plates || part.output == PartOutput::Curve) &&
      !part.scene->mobile)
    throw InputError(at_pointer(pointer + "/output"), Problem::Conflict,
                     "this table needs a scene with a mobile");
}

}  // namespace

Assignment assignment_of(Scene scene) {
  constexpr double kWholeMarks = 100;
  constexpr double kWholeSeconds = 30;
  for (Parameter& parameter : scene.parameters.edit())
    std::tie(parameter.range, parameter.draw) = std::pair(std::nullopt, false);
  return {kFormatVersion,
          scene.title,
          scene.description,
          scene.seed,
          {{.name = "Motion", .points = kWholeMarks, .time_limit = kWholeSeconds, .scene = scene}}};
}

std::string file_name_of(PartOutput output) {
  if (output == PartOutput::Motion) return "OUT.csv";
  return std::string(name_of(output)) + (output == PartOutput::Picture ? ".png" : ".csv");
}

double full_marks(const Assignment& assignment) {
  double sum = 0;
  for (const AssignmentPart& part : assignment.parts) sum += part.extra ? 0 : part.points;
  return sum;
}

std::vector<std::string_view> built_in_assignment_names() {
  return stems_of(assignment_files());
}

bool names_assignment(const std::string& source) {
  try {
    return is_plain_file(source) && has_parts(read_file(source));
  } catch (const InputError&) {
    return false;  // reading it as a scene will say why
  }
}

Assignment read_assignment(const std::string& bytes, const FilePath& folder, Warnings& warnings) {
  if (!has_parts(bytes)) {
    SceneFile file = read_scene(bytes, warnings);
    make_paths_whole(file, folder);
    return assignment_of(start_of(file));
  }
  Assignment assignment;
  const std::string json = to_strict_json(bytes);
  read_json(json, ref_of(assignment), warnings);
  const int version = std::exchange(assignment.version, kFormatVersion);
  Migration migration(json);
  for (std::size_t i = 0; i < assignment.parts.size(); ++i)
    within("in " + child_pointer("/parts", i), [&] {
      AssignmentPart& part = assignment.parts.edit()[i];
      if (part.scene) {
        part.scene->has_formulas = true;
        migration.apply(*part.scene, child_pointer("/parts", i) + "/scene", version);
      }
      fill_scene(part, folder, warnings);
    });
  return assignment;
}

Assignment load_assignment(const std::string& source, Warnings& warnings) {
  if (const auto text = find_file(assignment_files(), lower_case(source) + ".json");
      text && !holds_json(source))
    return read_assignment(std::string(*text), {}, warnings);
  if (source != "-" && !path_exists(source))
    throw InputError({}, Problem::Unknown, "no such file or built-in assignment",
                     "the built-in ones are " + list_alternatives(built_in_assignment_names()));
  return read_assignment(read_file(source), FilePath(source).parent_path(), warnings);
}

void check_assignment(const Assignment& assignment) {
  const SharedList<AssignmentPart>& parts = assignment.parts;
  if (parts.empty())
    throw InputError(at_pointer("/parts"), Problem::Value, "an assignment needs a part");
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const std::string pointer = child_pointer("/parts", i);
    if (trimmed(parts[i].name).empty() ||
        std::ranges::count(std::span(parts.begin(), i), parts[i].name, &AssignmentPart::name) > 0)
      throw InputError(at_pointer(pointer + "/name"), Problem::Conflict,
                       "each part needs a name of its own");
    check_part(parts[i], pointer);
  }
}

std::string assignment_text(Assignment assignment, const FilePath& folder) {
  for (AssignmentPart& part : assignment.parts.edit()) {
    SceneFile file{*part.scene};
    make_paths_relative(file, folder);
    part.scene = file;
  }
  return scene_text(view_of(assignment));
}

Scene seeded_scene(const AssignmentPart& part, std::int64_t seed) {
  Scene scene = *part.scene;
  scene.seed = seed;
  Random random(seed, kParameterStream);
  Constants values;
  for (const Parameter& parameter : scene.parameters)
    if (parameter.range) values.push_back({parameter.name, random.uniform(*parameter.range)});
  scene = with_parameters(scene, values);
  drop_formulas(scene);
  scene.measures = {};
  scene.graphs = {};
  scene.lesson.reset();
  for (const Parameter& parameter : std::exchange(scene.parameters, {}))
    if (affects_run(scene, parameter.name))
      scene.parameters.edit().push_back(
          {parameter.name, parameter.value, {}, parameter.unit, parameter.label});
  return scene;
}

}  // namespace carom
