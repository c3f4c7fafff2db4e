#include "core/lesson/language.hpp"

#include <algorithm>
#include <cstring>

#include "core/base/words.hpp"

namespace carom {
namespace {

constexpr std::string_view kWithDecimalComma =
    " af az be bg bs ca cs da de el es et eu fi fr gl hr hu hy id is it ka kk lt lv mk nb nl nn no "
    "pl pt ro ru sk sl sq sr sv tr uk uz vi ";
constexpr std::string_view kButWithPoint =
    " de-ch de-li it-ch es-do es-gt es-hn es-mx es-ni es-pa es-pe es-pr es-sv es-us es-419 ";

bool is_listed(std::string_view list, const std::string& tag) {
  return list.find(" " + tag + " ") != std::string_view::npos;
}

/// An MO file begins with words that count its messages and locate its two tables. Each entry of a
/// table is a length and an offset.
std::optional<std::string_view> look_up(std::string_view catalogue, std::string_view english) {
  const auto word_at = [&](std::size_t offset) {
    std::uint32_t word = 0;
    std::memcpy(&word, catalogue.data() + offset, sizeof word);
    return std::size_t{word};
  };
  const auto entry = [&](std::size_t table, std::size_t index) {
    const std::size_t at = word_at(12 + 4 * table) + 8 * index;
    return catalogue.substr(word_at(at + 4), word_at(at));
  };
  for (std::size_t i = 0; !catalogue.empty() && !english.empty() && i < word_at(8); ++i)
    if (entry(0, i) == english) return entry(1, i);
  return std::nullopt;
}

}  // namespace

Language::Language(std::string_view tag) {
  std::string whole = lower_case(tag.substr(0, tag.find_first_of(".@")));
  std::ranges::replace(whole, '_', '-');
  const std::string first = whole.substr(0, whole.find('-'));
  if (const std::optional<std::string_view> found = find_file(catalogue_files(), first + ".mo"))
    std::tie(code_, catalogue_) = std::pair(first, *found);
  if (is_listed(kWithDecimalComma, first) && !is_listed(kButWithPoint, whole)) decimal_mark_ = ',';
}

std::string Language::translated(std::string_view english) const {
  return std::string(look_up(catalogue_, english).value_or(english));
}

std::string Language::number(double value, int digits) const {
  return with_decimal_mark(shown_number(value, digits), decimal_mark_);
}

std::string Language::quantity(const std::string& number, std::string_view unit) const {
  constexpr std::string_view kNoBreakSpace = "\u00A0";
  std::string whole = fmt::format(
      "{}{}{}", number, unit.empty() || unit == "°" ? "" : kNoBreakSpace, printable(unit));
  if (!is_right_to_left()) return whole;
  constexpr char32_t kLeftToRightIsolate = 0x2066;
  constexpr char32_t kEndOfIsolate = 0x2069;
  std::string isolated;
  append_utf8(isolated, kLeftToRightIsolate);
  append_utf8(isolated += whole, kEndOfIsolate);
  return isolated;
}

}  // namespace carom
