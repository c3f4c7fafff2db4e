#pragma once

// Making an assignment's parts from scenes, without typing JSON.

#include "core/check/grading/assignment.hpp"
#include "core/workbench/draft.hpp"

namespace carom {

/// Of a draft's start, with a name that the assignment does not have yet. Its sliders do not vary.
AssignmentPart part_from(const Draft& draft, const Assignment& assignment);

/// Something in a part that could differ from one grading to the next.
struct Variable {
  std::string label;
  std::string pointer;  ///< of a plain number, or of a parameter that has no range
};

/// Those that do not yet, in the first few objects and joints.
std::vector<Variable> variables_of(const AssignmentPart& part);
/// By a tenth each way, to begin with.
void vary(AssignmentPart& part, const Variable& variable);

}  // namespace carom
