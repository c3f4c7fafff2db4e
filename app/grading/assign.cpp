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

/// The program from the Linux archive runs on Gradescope. Without it, this one at least lets the
/// autograder be tried here.
void add_linux_program(const FilePath& folder) {
  FilePath program = companion_file("linux/carom");
  FilePath licences = companion_file("linux/licences.txt");
  if (program.empty()) {
    print_warning(
        "this autograder will not run on Gradescope until you put Carom's Linux archive in its "
        "folder; `./package.sh linux` builds that archive");
    program = own_linux_program();
    licences = companion_file("licences.txt");
  }
  if (program.empty()) return;
  write_file(folder / "carom", read_file(program));
  make_executable(folder / "carom");
  if (!licences.empty()) write_file(folder / "licences.txt", read_file(licences));
}

void write_autograder(const Assignment& assignment, const FilePath& folder) {
  write_kit_files(folder, {"setup.sh", "run_autograder", "build.sh", "carom_kit.h", "carom_kit.py",
                           "main.py", "step.py"});
  write_file(folder / "assignment.json", assignment_text(assignment, folder));
  for (const char* script : {"setup.sh", "run_autograder", "build.sh"})
    make_executable(folder / script);
  add_linux_program(folder);
}

}  // namespace

int write_assignment(const Options& options) {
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
  write_autograder(tried.assignment, autograder.draft_path());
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
