#include <fmt/format.h>

#include "app/grading/marker.hpp"
#include "app/loading.hpp"
#include "app/output.hpp"
#include "app/painting.hpp"
#include "app/progress.hpp"
#include "app/verbs.hpp"
#include "core/base/words.hpp"
#include "core/check/grading/kit.hpp"
#include "core/check/grading/task_sheet.hpp"
#include "core/io/platform.hpp"
#include "core/io/scene_files.hpp"

namespace carom {
namespace {

void write_kit_files(const FilePath& folder, std::initializer_list<std::string_view> names) {
  make_folders(folder);
  for (const std::string_view name : names) write_file(folder / name, kit_file(name));
}

void write_sample(const Exercise& exercise, const FilePath& folder) {
  write_start(exercise, folder);
  std::string output;
  try {
    output = exercise.right_output(paint_headless);
  } catch (const RunError& error) {
    if (exercise.part().output != PartOutput::Picture) throw;
    return print_warning(
        fmt::format("{} has no sample picture: {}", printable(exercise.part().name), error.what()));
  }
  write_file(output_path(exercise, folder), output);
}

void write_handout(const Assignment& assignment, const std::vector<Exercise>& exercises,
                   const FilePath& folder) {
  write_kit_files(folder / "c", {"main.c", "carom_kit.h"});
  write_kit_files(folder / "cpp", {"main.cpp", "carom_kit.h"});
  write_kit_files(folder / "python", {"main.py", "carom_kit.py"});
  write_file(folder / "task.md", task_sheet(assignment, exercises));
  write_file(folder / "assignment.json", assignment_text(assignment, folder));
  for (std::size_t i = 0; i < exercises.size(); ++i)
    write_sample(exercises[i], folder / "samples" / file_stem_of(exercises[i].part(), i));
}

/// Carom goes in with its libraries and their loader, so that it runs on whatever Linux is there.
void write_autograder(const Assignment& assignment, const std::optional<ProgramFiles>& files,
                      const FilePath& folder) {
  write_kit_files(folder,
                  {"setup.sh", "run_autograder", "build.sh", "carom_kit.h", "carom_kit.py"});
  write_file(folder / "assignment.json", assignment_text(assignment, folder));
  for (const char* script : {"setup.sh", "run_autograder", "build.sh"})
    make_executable(folder / script);
  if (!files)
    return print_warning(
        "the autograder needs Carom for Linux; put its .deb in the autograder's folder");
  make_folders(folder / "carom");
  const auto bundle = [&](const FilePath& file, const FilePath& name) {
    write_file(folder / "carom" / name, read_file(file));
    make_executable(folder / "carom" / name);
  };
  bundle(files->program, "carom");
  bundle(files->loader, "loader");
  for (const FilePath& library : files->libraries) bundle(library, library.filename());
}

}  // namespace

int write_assignment(const Options& options) {
  const std::optional<ProgramFiles> program = program_files();  // before drawing loads any driver
  const Interruptions interruptions;
  if (options.outs.size() > 1)
    throw InputError(at_source("--out"), Problem::Conflict, "assign writes one folder",
                     "give --out once");
  const FilePath folder = options.outs[0];
  const Assignment assignment = load_assignment_with(options.scenes[0], options);
  const std::vector<Exercise> exercises =
      load_exercises(options.scenes[0], assignment, assignment.seed);
  for (const char* name : {"handout", "autograder"})
    if (path_exists(folder / name))
      throw InputError(at_source(source_name((folder / name).string())), Problem::Conflict,
                       "is there already, and may hold your edits",
                       "remove it, or name another folder");
  const AtomicFolder handout(folder / "handout");
  const AtomicFolder autograder(folder / "autograder");
  write_handout(assignment, exercises, handout.draft_path());
  write_autograder(assignment, program, autograder.draft_path());
  stop_if_interrupted();
  handout.commit();
  autograder.commit();
  print(fmt::format(
      "{}: for the class, with task.md, samples and starters\n{}: for Gradescope; zip what it "
      "holds\n",
      source_name((folder / "handout").string()), source_name((folder / "autograder").string())));
  return 0;
}

}  // namespace carom
