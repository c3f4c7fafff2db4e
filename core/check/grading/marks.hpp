#pragma once

#include <span>

#include "core/check/finding.hpp"
#include "core/check/grading/assignment.hpp"

namespace carom {

struct PartMark {
  Finding finding;
  bool was_judged = true;  ///< otherwise it crashed, hung or wrote nothing
  std::string printed;     ///< the ends of what the program printed
  double seconds = 0;

  bool is_earned() const { return finding.verdict == Verdict::Pass; }
  double points(const AssignmentPart& part) const { return is_earned() ? part.points : 0; }
};

/// One program's results, in the order of the assignment's parts.
struct Marks {
  std::string name;
  std::vector<PartMark> parts;
  bool was_opened =
      true;  ///< otherwise its files could not be reached, which is no fault of the program
};

/// Some programs, marked on one seed.
struct Results {
  const Assignment& assignment;
  std::int64_t seed = 0;
  std::span<const Marks> programs;

  double score(const Marks& marks) const;
  bool has_full_marks(const Marks& marks) const;
  /// "70 of 100 points"
  std::string score_text(const Marks& marks) const;
};

/// With the hint, where it may help.
std::vector<Finding::Detail> details_with_hint(const AssignmentPart& part, const Finding& finding);
/// With no more digits than a mark needs.
std::string points_text(double points);

/// The first required part that was lost, and why; empty at full marks.
std::string first_failure(const Results& results, const Marks& marks);

/// For a terminal.
std::string results_text(const Results& results, const Marks& marks);
/// Gradescope's results.json.
std::string gradescope_json(const Results& results, const Marks& marks);
std::string junit_xml(const Results& results);
/// A row for each program, and a column for each part.
std::string results_csv(const Results& results);
/// One page that needs no other file.
std::string results_html(const Results& results);

}  // namespace carom
