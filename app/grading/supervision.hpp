#pragma once

#include <string>
#include <vector>

#include "core/io/files.hpp"

namespace carom {

using CommandWords = std::vector<std::string>;

/// At spaces, but for those within quotes. Nothing else is special. Throws InputError.
CommandWords split_command(const std::string& command);

/// Of all that a program prints and writes into its scratch folder.
inline constexpr std::uintmax_t kMostOutputBytes = 200'000'000;

struct ProgramRun {
  std::string failure;  ///< "the program crashed (…)"; empty if it ended well
  std::string printed;  ///< its first and last lines
  double seconds = 0;
};

/// Runs a program in `folder`, within a time limit. What it prints goes in `scratch`, and all that
/// is there counts as its output. Throws RunError only after Ctrl+C.
ProgramRun supervise(const CommandWords& words, const FilePath& folder, const FilePath& scratch,
                     double time_limit);

}  // namespace carom
