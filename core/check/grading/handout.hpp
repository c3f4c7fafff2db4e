#pragma once

#include "core/check/grading/fairness.hpp"

namespace carom {

/// An assignment that has been tried, with the exercises of its own seed.
struct Handout {
  Assignment assignment;  ///< with every tolerance that the trial set
  std::vector<Exercise> exercises;
  std::vector<PartAdvice> advice;
};

/// task.md: the parts, the advice, and the rules that they are judged by.
std::string task_sheet(const Handout& handout);

/// With the samples and starters. It warns of a sample picture that cannot be painted. Throws
/// RunError.
void write_handout(const Handout& handout, const FilePath& folder, const ListPainter& paint,
                   Warnings& warnings);

/// The start's file, and the same scene for the window and `compare`.
void write_start(const Exercise& exercise, const FilePath& folder);
/// In that folder.
FilePath output_path(const Exercise& exercise, const FilePath& folder);
void write_kit_files(const FilePath& folder, std::initializer_list<std::string_view> names);

}  // namespace carom
