#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/vec.hpp"

namespace carom {

/// Columns of measurements, as a spreadsheet or a video tracker saves them.
class DataTable {
 public:
  struct Column {
    std::string heading;                  ///< "Column 2" if the file gives none
    std::vector<double> values;           ///< NaN where no reading was taken
    std::optional<std::size_t> bad_line;  ///< the first whose cell is not a number
    std::vector<std::string> names;       ///< from every line of headings
  };

  /// Lines before the numbers are passed over, but for those that head each column. Throws
  /// InputError.
  explicit DataTable(std::string text);

  /// There are at least two.
  const std::vector<Column>& columns() const { return columns_; }
  /// With or without a unit in brackets.
  std::optional<std::size_t> column_headed(const std::string& name) const;
  /// By its heading, or by its number from 1. Throws InputError.
  std::size_t column_named(const std::string& name) const;
  /// Of the rows in which both have a reading. Throws InputError.
  std::vector<Vec2> points(std::size_t x, std::size_t y) const;

 private:
  void add_headings(std::string_view line, char delimiter);
  void add_row(const std::vector<std::string>& cells, std::size_t line);

  std::vector<Column> columns_;
};

}  // namespace carom
