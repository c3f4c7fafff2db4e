#pragma once

#include <string>
#include <string_view>

#include "core/base/diagnostic.hpp"

namespace carom {

/// Turns a file as people save it into strict JSON in UTF-8, with every line where it was. Takes
/// UTF-16, byte-order marks, any line ends, comments, trailing commas, no-break spaces and a
/// Markdown code fence. Throws InputError for an empty file or nesting past the limit.
std::string to_strict_json(std::string bytes);

/// From UTF-16, with or without a byte-order mark. Anything else stays as it is.
std::string to_utf8(std::string bytes);

/// The line that holds the byte at `offset`.
Place line_at(std::string_view text, std::size_t offset);

inline constexpr std::size_t kMaxNesting = 64;

}  // namespace carom
