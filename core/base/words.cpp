#include "core/base/words.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <utf8.h>
#include <utf8proc.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <numeric>

namespace carom {
namespace {

char lower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

/// Levenshtein's distance, a row at a time.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const std::size_t replaced = diagonal + (lower(letter) == lower(b[j]) ? 0 : 1);
      diagonal = row[j + 1];
      row[j + 1] = std::min({replaced, row[j] + 1, diagonal + 1});
    }
  }
  return row.back();
}

bool continues_character(char c) {
  return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U;
}

}  // namespace

bool same_word(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, lower, lower);
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), lower);
  return result;
}

std::string_view trimmed(std::string_view text) {
  const auto is_space = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::optional<double> parse_number(std::string_view text) {
  constexpr std::string_view kMinusSign = "−";
  text = trimmed(text);
  const bool negative = text.starts_with(kMinusSign);
  if (negative || text.starts_with('+')) {
    text.remove_prefix(negative ? kMinusSign.size() : 1);
    if (text.starts_with('-')) return std::nullopt;
  }
  double number = 0;
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number))
    return std::nullopt;
  return negative ? -number : number;
}

std::string_view nearest_word(std::string_view word,
                              const std::vector<std::string_view>& candidates) {
  const auto distance = [&](std::string_view candidate) {
    return edit_distance(word.substr(0, 64), candidate);
  };
  return candidates.empty() ? "" : *std::ranges::min_element(candidates, {}, distance);
}

std::string list_alternatives(const std::vector<std::string_view>& words) {
  std::string list;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) list += i + 1 == words.size() ? " or " : ", ";
    list += words[i];
  }
  return list;
}

std::string shown_number(double number, int digits) {
  const double size = std::abs(number);
  return (number < 0 ? "−" : "") + (size >= 1000 && size < 1e7
                                        ? fmt::format("{:.0f}", size)
                                        : fmt::format("{:.{}g}", size, digits));
}

std::string with_decimal_mark(std::string text, char mark) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  for (std::size_t i = 1; i + 1 < text.size(); ++i)
    if (text[i] == '.' && is_digit(text[i - 1]) && is_digit(text[i + 1])) text[i] = mark;
  return text;
}

std::string with_commas(std::uint64_t count) {
  std::string digits = std::to_string(count);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string counted(std::size_t count, std::string_view noun, std::string_view plural) {
  const std::string number = with_commas(count) + " ";
  if (count == 1) return number + std::string(noun);
  return number + (plural.empty() ? std::string(noun) + "s" : std::string(plural));
}

std::string printable(std::string_view text, std::size_t max_bytes) {
  std::size_t end = std::min(text.size(), max_bytes);
  while (end > 0 && end < text.size() && continues_character(text[end])) --end;
  std::string result = valid_utf8(text.substr(0, end));
  std::ranges::replace_if(
      result, [](unsigned char c) { return c < 0x20 || c == 0x7F; }, '?');
  return end < text.size() ? result + "…" : result;
}

std::string valid_utf8(std::string_view text) {
  std::string valid;
  utf8::replace_invalid(text.begin(), text.end(), std::back_inserter(valid));
  return valid;
}

std::u32string code_points(std::string_view text) {
  return utf8::utf8to32(valid_utf8(text));
}

std::string nearest_name_hint(std::string_view name, const std::vector<std::string_view>& known) {
  return "the nearest name is \"" + printable(nearest_word(name, known)) + '"';
}

std::string file_safe(std::string_view text) {
  std::string name;
  for (const char letter : lower_case(printable(text))) {
    if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') ||
        static_cast<unsigned char>(letter) > 0x7F)
      name += letter;
    else if (!name.empty() && name.back() != '-')
      name += '-';
  }
  return name.substr(0, name.find_last_not_of('-') + 1);
}

bool is_alphanumeric(char32_t code) {
  const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(code));
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ND;
}

std::string folded(std::string_view text) {
  const std::string valid = valid_utf8(text);
  utf8proc_uint8_t* mapped = nullptr;
  const utf8proc_ssize_t size = utf8proc_map(
      reinterpret_cast<const utf8proc_uint8_t*>(valid.data()),
      static_cast<utf8proc_ssize_t>(valid.size()), &mapped,
      static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(mapped, std::free);
  if (size < 0) throw std::bad_alloc();
  std::string kept;
  for (const char32_t code :
       code_points({reinterpret_cast<const char*>(mapped), static_cast<std::size_t>(size)}))
    if (is_alphanumeric(code)) append_utf8(kept, code);
  return kept;
}

void append_utf8(std::string& text, char32_t code) {
  utf8::unchecked::append(code, std::back_inserter(text));
}

}  // namespace carom
