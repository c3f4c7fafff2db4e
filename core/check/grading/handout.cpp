#include "core/check/grading/handout.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/check/grading/kit.hpp"
#include "core/io/scene_files.hpp"
#include "core/scene/file_form.hpp"

namespace carom {

void write_handout(const Handout& handout, const FilePath& folder, const ListPainter& paint,
                   Warnings& warnings) {
  write_kit_files(folder / "c", {"main.c", "carom_kit.h"});
  write_kit_files(folder / "cpp", {"main.cpp", "carom_kit.h"});
  write_kit_files(folder / "python", {"main.py", "step.py", "carom_kit.py"});
  write_file(folder / "task.md", task_sheet(handout));
  write_file(folder / "assignment.json", assignment_text(handout.assignment, folder));
  for (std::size_t i = 0; i < handout.exercises.size(); ++i) {
    const Exercise& exercise = handout.exercises[i];
    const FilePath own = folder / "samples" / file_stem_of(exercise.part(), i);
    write_start(exercise, own);
    std::string output;
    try {
      output = exercise.right_output(paint);
    } catch (const RunError& error) {
      if (exercise.part().output != PartOutput::Picture) throw;
      warnings.push_back({{},
                          Problem::System,
                          fmt::format("{} has no sample picture: {}",
                                      printable(exercise.part().name), error.what())});
      continue;
    }
    write_file(output_path(exercise, own), output);
  }
}

void write_start(const Exercise& exercise, const FilePath& folder) {
  make_folders(folder);
  write_file(folder / exercise.start_file().name, exercise.start_file().text);
  save_scene({in_file_form(exercise.start())}, folder / "scene.json");
}

FilePath output_path(const Exercise& exercise, const FilePath& folder) {
  return folder / file_name_of(exercise.part().output);
}

void write_kit_files(const FilePath& folder, std::initializer_list<std::string_view> names) {
  make_folders(folder);
  for (const std::string_view name : names) write_file(folder / name, kit_file(name));
}

}  // namespace carom
