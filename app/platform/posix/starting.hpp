#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "app/platform/background_program.hpp"

extern "C" char** environ;  // NOLINT: POSIX leaves it to be declared

namespace carom {

/// As exec takes them, with a null at the end.
inline std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& each) { return each.data(); });
  return pointers;
}

inline std::string cannot_start(const std::string& program, int error) {
  return fmt::format("{} cannot be started ({})", program, std::strerror(error));
}

/// Replaces this process, a new child that prints into `log`, by the confined program. It returns,
/// with the reason, only if it cannot.
std::string become_confined(const Launch& launch, const Confinement& confinement,
                            const FilePath& log);

}  // namespace carom
