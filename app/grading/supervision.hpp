#pragma once

#include <string>
#include <vector>

#include "app/platform/background_program.hpp"

namespace carom {

using CommandWords = std::vector<std::string>;

/// At spaces, but for those within quotes. Nothing else is special. Throws InputError.
CommandWords split_command(const std::string& command);

/// Of all that a program prints and writes into its folder for outputs.
inline constexpr std::uintmax_t kMostOutputBytes = 200'000'000;

struct ProgramRun {
  std::string failure;  ///< "the program crashed (…)"; empty if it ended well
  std::string printed;  ///< its first and last lines
  double seconds = 0;
};

/// The first line that it printed, or else its failure.
std::string first_complaint(const ProgramRun& run);

/// Runs a program within a time limit. What it prints, and all that is in `outputs` if that is not
/// empty, counts as its output. Throws RunError after Ctrl+C, or without a temporary folder.
ProgramRun supervise(const Launch& launch, const FilePath& outputs, double time_limit);

}  // namespace carom
