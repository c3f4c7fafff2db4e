#pragma once

#include "app/grading/supervision.hpp"
#include "app/options.hpp"
#include "core/check/grading/exercise.hpp"
#include "core/check/grading/marks.hpp"

namespace carom {

/// Builds a program, runs it on each exercise, and judges what it writes. Once the exercises
/// are prepared, any number of threads may use one.
class Marker {
 public:
  /// Throws InputError if a command cannot be read.
  Marker(const std::vector<Exercise>& exercises, const Options& options);

  /// The commands run in `folder`, or in ours if that is empty. Each part's files go in a folder of
  /// their own under `scratch`.
  Marks mark(std::string name, const FilePath& folder, const FilePath& scratch) const;
  /// Nothing is earned, for one reason.
  Marks failed_marks(std::string name, const ProgramRun& run) const;

 private:
  PartMark mark_part(const Exercise& exercise, const FilePath& folder,
                     const FilePath& scratch) const;

  const std::vector<Exercise>& exercises_;
  CommandWords command_;
  CommandWords build_;
  std::optional<double> time_limit_;
};

/// START.txt, and the same scene for the window and `compare`.
void write_start(const Exercise& exercise, const FilePath& folder);
/// In that folder.
FilePath output_path(const Exercise& exercise, const FilePath& folder);

}  // namespace carom
