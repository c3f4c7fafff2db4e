#pragma once

#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace carom {

// Tables as people and spreadsheets save them. What is returned as a view lies in what was given.

/// From UTF-8 or UTF-16 with any line ends, to UTF-8 with plain line ends, spaces and minus signs.
std::string plain_text(std::string bytes);

/// One row, which is one line unless a quoted cell holds a line end.
struct Record {
  std::string_view text;
  std::size_t line = 0;  ///< its first, from 1
};

std::vector<Record> records_of(std::string_view text);

/// Cells as they stand, with their quotes and the space round them.
using RawCells = std::vector<std::string_view>;

/// A delimiter of ' ' is any run of blanks. `cells` is emptied first.
void split_cells(std::string_view record, char delimiter, RawCells& cells);
/// Without the quotes and space round it.
std::string_view bare_cell(std::string_view cell);
/// Each cell's own text.
std::vector<std::string> cells_of(std::string_view record, char delimiter);
/// A row with nothing in it but delimiters, a rule or a comment.
bool is_filler(const Record& record);

/// A number, and how finely it was written.
struct Reading {
  double value = 0;
  int digits = 0;    ///< significant
  int decimals = 0;  ///< the place of its last digit, after the point
};

/// Takes a decimal point or comma, Fortran's exponent, NumPy's `np.float64(1.0)`, and the spellings
/// of NaN and infinity.
std::optional<Reading> reading_of(std::string_view cell);

/// The most that printing can have changed some numbers, judged by the finest of them.
struct Rounding {
  int digits = 0;
  int decimals = 0;
  int fewest_decimals = std::numeric_limits<int>::max();

  /// If not, its numbers may be short only because they end in zeros that were left off.
  bool has_fixed_decimals() const { return fewest_decimals == decimals && decimals > 0; }
  void include(const Reading& reading) {
    fewest_decimals = std::min(fewest_decimals, reading.decimals);
    digits = std::max(digits, reading.digits);
    decimals = std::max(decimals, reading.decimals);
  }
  double of(double value) const;
};

}  // namespace carom
