#pragma once

#include "app/grading/supervision.hpp"
#include "app/options.hpp"

namespace carom {

/// What is common to the confinement of all students' programs.
class Confiner {
 public:
  /// Tries each method that the system may have. Throws RunError if none keeps the assignment, the
  /// roster, the marks and the submissions from a program, and InputError for a bad --allow.
  explicit Confiner(const Options& options);

  /// The teacher's own files that a command names by their whole paths are replaced by copies that
  /// programs can read, with Carom's kit beside them. Throws InputError if one is a secret.
  CommandWords with_tools_lent(CommandWords words);
  /// For a program that may write in `folder` and in a new home, both within `scratch`.
  Confinement confinement_in(const FilePath& scratch, const FilePath& folder,
                             std::size_t student) const;

 private:
  bool is_readable(const FilePath& path) const;
  /// Why the present method will not do; empty if it will.
  std::string obstacle() const;

  ScratchFolder tools_;
  std::size_t lent_ = 0;
  Confinement common_;
};

}  // namespace carom
