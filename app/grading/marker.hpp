#pragma once

#include "app/grading/confiner.hpp"
#include "app/options.hpp"
#include "core/check/grading/handout.hpp"
#include "core/check/grading/marks.hpp"

namespace carom {

/// Builds a program, runs it on each exercise, and judges what it writes. Once the exercises
/// are prepared, any number of threads may use one.
class Marker {
 public:
  /// Throws InputError if a command cannot be read, and RunError if programs are to be confined and
  /// cannot be.
  Marker(const std::vector<Exercise>& exercises, const Options& options);

  /// The commands run in `folder`, or in ours if that is empty. Each part's files go in a folder of
  /// their own under `scratch`. For a confined program, `folder` lies there too. Students who are
  /// marked at once have different numbers.
  Marks mark(std::string name, const FilePath& folder, const FilePath& scratch,
             std::size_t student = 0) const;
  /// Nothing is earned, for one reason.
  Marks failed_marks(std::string name, const ProgramRun& run) const;

 private:
  /// It runs in the first of the folders in which it may write.
  Launch launch_of(const CommandWords& words, const std::vector<FilePath>& folders,
                   std::size_t student) const;
  PartMark mark_part(const Exercise& exercise, const FilePath& folder, const FilePath& outputs,
                     std::size_t student) const;

  const std::vector<Exercise>& exercises_;
  CommandWords command_;
  CommandWords build_;
  std::optional<double> time_limit_;
  std::optional<std::uintmax_t> most_memory_bytes_;
  std::optional<Confiner> confiner_;
};

}  // namespace carom
