#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace carom {

/// TeX as one line of plain text, for where it cannot be typeset.
struct PlainMath {
  std::string text;
  /// The first command that is not one of those for plain mathematics. Such TeX could define
  /// macros, make links or set styles, so it is never handed to a typesetter.
  std::optional<std::string> refused;
};

PlainMath plain_math(std::string_view tex);

}  // namespace carom
