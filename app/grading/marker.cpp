#include "app/grading/marker.hpp"

#include <fmt/format.h>

#include <fstream>

#include "app/painting.hpp"
#include "app/progress.hpp"
#include "core/base/words.hpp"

namespace carom {
namespace {

constexpr double kBuildSeconds = 120;

PartMark not_run(const ProgramRun& run) {
  return {{Verdict::Unreadable, run.failure}, false, run.printed, run.seconds};
}

/// Unlike write_file it does not wait for the disk, which would be most of a class's time.
void write_scratch_file(const FilePath& path, std::string_view text) {
  std::ofstream file(path, std::ios::binary);
  if (!(file << text << std::flush))
    throw RunError(at_source(path.string()), Problem::System, "cannot be written");
}

/// A path with spaces needs no quotes if it is the whole command.
CommandWords words_of(const std::string& command, const std::string& option) {
  return is_plain_file(command) ? CommandWords{command}
                                : within(option, [&] { return split_command(command); });
}

}  // namespace

Marker::Marker(const std::vector<Exercise>& exercises, const Options& options)
    : exercises_(exercises),
      command_(words_of(options.command, "--run")),
      build_(options.build.empty() ? CommandWords() : words_of(options.build, "--build")),
      time_limit_(options.time_limit) {
  const bool is_strangers = options.confined || !options.submissions.empty();
  if (is_strangers || options.memory_limit)
    most_memory_bytes_ = options.memory_limit.value_or(kUsualMemoryLimit) * 1'000'000ULL;
  if (!is_strangers || options.unconfined) return;
  confiner_.emplace(options);
  command_ = confiner_->with_tools_lent(command_);
  build_ = confiner_->with_tools_lent(build_);
}

Marks Marker::mark(std::string name, const FilePath& folder, const FilePath& scratch,
                   std::size_t student) const {
  make_folders(scratch);
  if (!build_.empty()) {
    if (ProgramRun run = supervise(launch_of(build_, {folder}, student), {}, kBuildSeconds);
        !run.failure.empty()) {
      run.failure = "the build failed: " + first_complaint(run);
      return failed_marks(std::move(name), run);
    }
  }
  Marks marks{std::move(name)};
  for (std::size_t i = 0; i < exercises_.size(); ++i)
    marks.parts.push_back(mark_part(exercises_[i], folder,
                                    resolved_path(scratch) / file_stem_of(exercises_[i].part(), i),
                                    student));
  return marks;
}

Marks Marker::failed_marks(std::string name, const ProgramRun& run) const {
  Marks marks{std::move(name), std::vector(exercises_.size(), not_run({run.failure}))};
  marks.parts[0] = not_run(run);
  return marks;
}

Launch Marker::launch_of(const CommandWords& words, const std::vector<FilePath>& folders,
                         std::size_t student) const {
  if (!confiner_) return {words, folders[0], most_memory_bytes_};
  return {words, resolved_path(folders[0]), most_memory_bytes_,
          confiner_->confinement_in(folders, student)};
}

PartMark Marker::mark_part(const Exercise& exercise, const FilePath& folder,
                           const FilePath& outputs, std::size_t student) const {
  make_folders(outputs);
  const FilePath output = output_path(exercise, outputs);
  const FilePath start = outputs / exercise.start_file().name;
  write_scratch_file(start, exercise.start_file().text);
  CommandWords words = command_;
  words.insert(words.end(),
               {start.string(), (outputs / file_name_of(PartOutput::Motion)).string()});
  ProgramRun run = supervise(launch_of(words, {folder, outputs}, student), outputs,
                             time_limit_.value_or(exercise.part().time_limit));
  // A link could lead us to a file that the program may not read.
  const bool is_own = !confiner_ || resolved_path(output) == output;
  if (run.failure.empty() && !(is_own && is_plain_file(output)))
    run.failure = exercise.part().output == PartOutput::Motion
                      ? "the program did not write OUT.csv, the file that its last argument names"
                      : fmt::format("the program did not write {} in the folder of OUT.csv",
                                    output.filename().string());
  if (!run.failure.empty()) return not_run(run);
  try {
    Finding finding = exercise.judge(read_file(output), paint_headless, stop_if_interrupted);
    if (finding.verdict == Verdict::Pass) finding.strip.reset();
    return {std::move(finding), true, run.printed, run.seconds};
  } catch (const InputError& error) {
    return not_run(
        {fmt::format("{} {}", output.filename().string(), error.what()), run.printed, run.seconds});
  }
}

}  // namespace carom
