#pragma once

#include "core/check/grading/handout.hpp"
#include "core/workbench/draft.hpp"

namespace carom {

// These throw InputError, naming the part.

/// One part's scene with a seed, opened as a file would be.
Draft draft_of_part(const Assignment& assignment, std::size_t part, std::int64_t seed,
                    Warnings& warnings);
std::vector<Exercise> exercises_of(const Assignment& assignment, std::int64_t seed,
                                   Warnings& warnings);

/// The part for which a trajectory begins as it should, with the assignment's own seed. `usual` is
/// tried first, and is the answer if none fits.
std::size_t part_begun_by(const Assignment& assignment, const std::string& trajectory,
                          std::size_t usual);

/// The same for a table: of the parts that ask for its kind, one that it is right for, or else the
/// one with the nearest number of rows.
std::size_t part_tabled_by(const Assignment& assignment, const std::string& table,
                           std::size_t usual);

/// Tries each part of an assignment in turn, on the same seeds every time.
class AssignmentTrial {
 public:
  /// For its tolerances alone, only the parts that await a trial are tried.
  AssignmentTrial(Assignment assignment, PartTrial::Extent extent);

  /// Does a little more, and returns the share that is done.
  double advance();
  std::size_t part_in_hand() const { return advice_.size(); }
  /// These are whole once that is 1.
  const Assignment& assignment() const { return assignment_; }
  Handout handout(Warnings& warnings) const;

 private:
  void begin_part();

  Assignment assignment_;
  PartTrial::Extent extent_;
  std::vector<PartAdvice> advice_;  ///< of the parts that are done
  std::optional<PartTrial> part_;
};

}  // namespace carom
