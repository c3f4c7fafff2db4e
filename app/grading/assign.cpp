#include <fmt/format.h>

#include "app/loading.hpp"
#include "app/output.hpp"
#include "app/painting.hpp"
#include "app/progress.hpp"
#include "app/verbs.hpp"
#include "core/base/words.hpp"
#include "core/io/platform.hpp"
#include "core/io/scene_files.hpp"

namespace carom {
namespace {

/// Carom goes in with its libraries and their loader, so that it runs on whatever Linux is there.
void write_autograder(const Assignment& assignment, const std::optional<ProgramFiles>& files,
                      const FilePath& folder) {
  write_kit_files(folder, {"setup.sh", "run_autograder", "build.sh", "carom_kit.h", "carom_kit.py",
                           "main.py", "step.py"});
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
  for (const char* name : {"handout", "autograder"})
    if (path_exists(folder / name))
      throw InputError(at_source(source_name((folder / name).string())), Problem::Conflict,
                       "is there already, and may hold your edits",
                       "remove it, or name another folder");
  const Handout tried = try_assignment(options.scenes[0], assignment);
  const AtomicFolder handout(folder / "handout");
  const AtomicFolder autograder(folder / "autograder");
  Warnings warnings;
  write_handout(tried, handout.draft_path(), paint_headless, warnings);
  for (const Diagnostic& warning : warnings) print_warning(warning.cause);
  write_autograder(tried.assignment, program, autograder.draft_path());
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
