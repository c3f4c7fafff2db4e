#include "app/output.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>

#include "core/base/diagnostic.hpp"

namespace carom {

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
    throw RunError({}, Problem::System,
                   fmt::format("standard output cannot be written ({})", std::strerror(errno)));
}

// A message that cannot be shown must not stop the work, so these two do not throw.
void print_warning(std::string_view warning) {
  std::fputs(fmt::format("carom: warning: {}\n", warning).c_str(), stderr);
}

void print_error(std::string_view error) {
  std::fputs(fmt::format("carom: error: {}\n", error).c_str(), stderr);
}

}  // namespace carom
