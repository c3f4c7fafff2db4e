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

}  // namespace carom
