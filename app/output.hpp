#pragma once

#include <string_view>

namespace carom {

/// Writes to standard output. Throws RunError if that fails.
void print(std::string_view text);

void print_warning(std::string_view warning);
void print_error(std::string_view error);

}  // namespace carom
