#include "core/io/delimited.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/words.hpp"
#include "core/reflect/json/text.hpp"

namespace carom {
namespace {

void replace_all(std::string& text, std::string_view old, std::string_view with) {
  std::size_t kept = text.find(old);
  if (kept == std::string::npos) return;
  for (std::size_t at = kept; at < text.size();) {  // in place, since `with` is never the longer
    const bool matches = text.compare(at, old.size(), old) == 0;
    if (matches)
      text.replace(std::exchange(kept, kept + with.size()), with.size(), with);
    else
      text[kept++] = text[at];
    at += matches ? old.size() : 1;
  }
  text.resize(kept);
}

bool spells_no_number(const std::string& cell) {
  const std::string word =
      lower_case(cell.substr(cell.starts_with('-') || cell.starts_with('+') ? 1 : 0));
  return word == "nan" || word == "inf" || word == "infinity" || word.starts_with("nan(") ||
         word.starts_with("1.#");
}

}  // namespace

std::vector<std::string_view> lines_of(std::string& text) {
  text = to_utf8(std::move(text));
  for (const auto& [old, with] : {std::pair("\xEF\xBB\xBF", ""),
                                  {"\xE2\x80\x8B", ""},
                                  {"\xC2\xA0", " "},
                                  {"−", "-"},
                                  {"\x1A", ""},
                                  {"\r\r\n", "\n"},
                                  {"\r\n", "\n"},
                                  {"\r", "\n"}})
    replace_all(text, old, with);
  std::vector<std::string_view> lines;
  for (std::string_view rest = text; !rest.empty();
       rest.remove_prefix(std::min(rest.size(), lines.back().size() + 1)))
    lines.push_back(rest.substr(0, rest.find('\n')));
  return lines;
}

std::vector<std::string> cells_of(std::string_view line, char delimiter) {
  std::vector<std::string> cells(1);
  bool is_quoted = false;
  for (const char letter : delimiter == ' ' ? trimmed(line) : line) {
    const bool ends_cell =
        !is_quoted && (letter == delimiter || (delimiter == ' ' && letter == '\t'));
    if (letter == '"')
      is_quoted = !is_quoted;
    else if (!ends_cell)
      cells.back() += letter;
    else if (delimiter != ' ' || !cells.back().empty())
      cells.emplace_back();
  }
  for (std::string& cell : cells) cell = std::string(trimmed(cell));
  return cells;
}

std::optional<Reading> reading_of(std::string cell) {
  if (cell.find('.') == std::string::npos) std::ranges::replace(cell, ',', '.');
  const std::optional<double> value = parse_number(cell);
  if (!value) return spells_no_number(cell) ? std::optional(Reading{std::nan("")}) : std::nullopt;
  Reading reading{*value};
  const std::size_t exponent = cell.find_first_of("eE");
  bool is_past_point = false;
  for (const char letter : std::string_view(cell).substr(0, exponent)) {
    is_past_point = is_past_point || letter == '.';
    if (letter < '0' || letter > '9') continue;
    if (letter != '0' || reading.digits > 0) ++reading.digits;
    if (is_past_point) ++reading.decimals;
  }
  if (exponent != std::string::npos)
    reading.decimals -= static_cast<int>(
        std::clamp(parse_number(cell.substr(exponent + 1)).value_or(0), -400.0, 400.0));
  return reading;
}

}  // namespace carom
