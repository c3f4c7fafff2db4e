#pragma once

#include "core/base/diagnostic.hpp"
#include "core/io/files.hpp"
#include "core/reflect/field.hpp"
#include "core/scene/scene.hpp"

namespace carom {

/// What a program writes for a part.
enum class PartOutput : std::uint8_t { Motion, Plates, Curve, Links, Normals, Picture };

/// A scene that isolates one skill.
struct AssignmentPart {
  std::string name;
  std::string task;
  std::string hint;
  double points = 10;
  bool extra = false;
  PartOutput output = PartOutput::Motion;
  double time_limit = 8;
  std::string file;  ///< read into `scene` when the assignment is loaded
  std::optional<Scene> scene;
  UnknownFields unknown;
};

struct Assignment {
  static constexpr std::size_t kMaxParts = 100;

  int version = kFormatVersion;  ///< of the scenes that state none
  std::string title;
  std::string description;
  std::int64_t seed = 1;
  SharedList<AssignmentPart> parts;
  UnknownFields unknown;
};

View view_of(const Assignment& assignment);
Ref ref_of(Assignment& assignment);

/// "motion", or as `--table` names it.
std::string_view name_of(PartOutput output);
/// "OUT.csv", or the file that is wanted beside it.
std::string file_name_of(PartOutput output);
/// Of the parts that are not extra.
double full_marks(const Assignment& assignment);

std::vector<std::string_view> built_in_assignment_names();
/// Whether `source` is the file of an assignment in parts, and not of a scene.
bool names_assignment(const std::string& source);

/// Of one part. The scene is set as it stands: a slider's range is not one to draw from.
Assignment assignment_of(Scene scene);
/// A scene reads as an assignment of one part. Paths are relative to `folder`. Throws InputError.
Assignment read_assignment(const std::string& bytes, const FilePath& folder, Warnings& warnings);
/// The same for a file or a built-in assignment's name.
Assignment load_assignment(const std::string& source, Warnings& warnings);
/// Throws InputError if it has no part, two of one name, or one that cannot be judged.
void check_assignment(const Assignment& assignment);
/// For a file in `folder`.
std::string assignment_text(Assignment assignment, const FilePath& folder);

/// A part's scene with that seed, and with each parameter that has a range drawn from it. Only
/// the numbers stay, with the parameters that live formulas read. Measures, graphs and a lesson go.
Scene seeded_scene(const AssignmentPart& part, std::int64_t seed);

}  // namespace carom
