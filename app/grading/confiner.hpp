#pragma once

#include "app/grading/supervision.hpp"
#include "app/options.hpp"

namespace carom {

/// The files that no student's program may read, with links followed. Carom is among them, since it
/// gives the right answers.
std::vector<FilePath> secrets_of(const Options& options);

/// What is common to the confinement of all students' programs.
class Confiner {
 public:
  /// Tries each method that the system may have. Throws RunError if none keeps the assignment, the
  /// roster, the marks and the submissions from a program, and InputError for a bad --allow.
  explicit Confiner(const Options& options);

  /// The teacher's own files that a command names by their whole paths are replaced by copies that
  /// programs can read, with Carom's kit beside them. Throws InputError if one is a secret.
  CommandWords with_tools_lent(CommandWords words);
  /// For one run of a program that may write in some folders, and in a new home beside the first.
  Confinement confinement_in(const std::vector<FilePath>& folders, std::size_t student) const;

 private:
  bool is_readable(const FilePath& path) const;
  void warn_if_unreadable(const std::string& program) const;
  /// Why the present method will not do; empty if it will.
  std::string obstacle() const;

  ScratchFolder tools_;
  std::size_t lent_ = 0;
  Confinement common_;
};

}  // namespace carom
