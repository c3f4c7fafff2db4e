#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Text as people type it. Nothing here depends on the locale.

namespace carom {

/// In front of a CSV file, it makes a spreadsheet read UTF-8.
inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

bool same_word(std::string_view a, std::string_view b);  ///< ignoring the case of ASCII letters
std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text);

/// The finite number that all of `text` spells, if it does.
std::optional<double> parse_number(std::string_view text);

/// The candidate that takes the fewest typing slips to turn into `word`.
std::string_view nearest_word(std::string_view word,
                              const std::vector<std::string_view>& candidates);
/// The remedy for a name that is not among `known`.
std::string nearest_name_hint(std::string_view name, const std::vector<std::string_view>& known);

/// "a, b or c"
std::string list_alternatives(const std::vector<std::string_view>& words);

/// "1 ball", "4,000 balls"
std::string counted(std::size_t count, std::string_view noun, std::string_view plural = {});
std::string with_commas(std::uint64_t count);
/// A number for reading, with a true minus sign.
std::string shown_number(double number, int digits = 4);

/// With `mark` for each point that stands between two digits.
std::string with_decimal_mark(std::string text, char mark);

/// Someone's text made safe for a message: cut short, with control characters and bytes that are
/// not UTF-8 replaced.
std::string printable(std::string_view text, std::size_t max_bytes = 60);

/// Someone's text as part of a file's name: in lower case, with a hyphen for each run of
/// punctuation.
std::string file_safe(std::string_view text);

/// A letter or a digit of any script, or a mark such as an accent that goes with one.
bool is_alphanumeric(char32_t code);
/// Only the letters and digits, without case or accents, so that two spellings of a name agree.
std::string folded(std::string_view text);

void append_utf8(std::string& text, char32_t code);
/// Bytes that are not UTF-8 become U+FFFD, in both of these.
std::string valid_utf8(std::string_view text);
std::u32string code_points(std::string_view text);

}  // namespace carom
