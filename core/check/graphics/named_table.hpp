#pragma once

#include <map>
#include <span>

#include "core/io/delimited.hpp"

namespace carom {

/// CSV whose columns are known by their headings, and whose rows by the cells in some of them.
class NamedTable {
 public:
  struct Row {
    std::size_t line = 0;
    std::vector<std::string> cells;
  };

  /// Whether some line near the top has all these headings.
  static bool has_headings(std::string_view text, std::span<const std::string_view> headings);

  /// `text` is plain. Throws InputError if it lacks one of the `keys`, or has a row twice.
  NamedTable(std::string_view text, std::span<const std::string_view> keys);

  bool has_column(std::string_view heading) const { return columns_.contains(heading); }
  /// By their keys, as in "plate 3, frame world".
  const std::map<std::string, Row>& rows() const { return rows_; }
  /// The keys, from the top down.
  const std::vector<std::string>& order() const { return order_; }
  std::string_view cell(const Row& row, std::string_view heading) const;
  /// Flags count as 0 and 1.
  std::optional<double> number(const Row& row, std::string_view heading) const;
  /// The most that printing can have changed a number in a column.
  double rounding(std::span<const std::string_view> headings) const;

 private:
  std::map<std::string, std::size_t, std::less<>> columns_;
  std::map<std::string, Row> rows_;
  std::vector<std::string> order_;
};

}  // namespace carom
