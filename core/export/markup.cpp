#include "core/export/markup.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"

namespace carom {

std::string xml_text(std::string_view words) {
  std::string text;
  for (const char32_t code : code_points(words)) {
    const bool is_allowed =
        code == '\n' || code == '\t' || (code >= ' ' && code != 0xFFFE && code != 0xFFFF);
    if (code == '<' || code == '>' || code == '&' || code == '"')
      text += fmt::format("&#{};", static_cast<int>(code));
    else
      append_utf8(text, is_allowed ? code : U'?');
  }
  return text;
}

std::string csv_text(std::string_view text) {
  const std::string_view start = trimmed(text);
  std::string field =
      !start.empty() && std::string_view("=+-@").find(start[0]) != std::string_view::npos ? "\"'"
                                                                                          : "\"";
  for (const char letter : printable(text, 4000)) field.append(letter == '"' ? 2 : 1, letter);
  return field + '"';
}

}  // namespace carom
