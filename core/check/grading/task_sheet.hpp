#pragma once

#include <deque>

#include "core/check/grading/exercise.hpp"

namespace carom {

/// The task as Markdown, with every rule that its parts are judged by.
std::string task_sheet(const Assignment& assignment, const std::deque<Exercise>& exercises);

/// A file of the kit, by its name: a header, a starter or a script.
std::string_view kit_file(std::string_view name);

}  // namespace carom
