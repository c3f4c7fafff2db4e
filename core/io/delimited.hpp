#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace carom {

// Tables as people and spreadsheets save them.

/// The lines of a file in UTF-8 or UTF-16, with any line ends. `text` is changed, and holds them.
std::vector<std::string_view> lines_of(std::string& text);
/// A line's cells, without quotes or the space round them. A delimiter of ' ' is any run of blanks.
std::vector<std::string> cells_of(std::string_view line, char delimiter);

/// A number, and how finely it was written.
struct Reading {
  double value = 0;
  int digits = 0;    ///< significant
  int decimals = 0;  ///< the place of its last digit, after the point
};

/// Takes a decimal point or comma, a true minus sign, and the spellings of NaN and infinity.
std::optional<Reading> reading_of(std::string cell);

}  // namespace carom
