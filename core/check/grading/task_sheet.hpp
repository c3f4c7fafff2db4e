#pragma once

#include "core/check/grading/exercise.hpp"

namespace carom {

/// The task as Markdown, with every rule that its parts are judged by.
std::string task_sheet(const Assignment& assignment, const std::vector<Exercise>& exercises);

}  // namespace carom
