#include "core/check/graphics/named_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/base/diagnostic.hpp"
#include "core/base/words.hpp"

namespace carom {
namespace {

struct HeadingLine {
  std::size_t record = 0;
  char delimiter = ',';
  std::vector<std::string> names;
};

std::optional<HeadingLine> find_headings(std::span<const Record> records,
                                         std::span<const std::string_view> wanted) {
  constexpr std::size_t kMostTitleLines = 20;
  for (std::size_t i = 0; i < std::min(records.size(), kMostTitleLines); ++i)
    for (const char delimiter : {'\t', ';', ',', ' '}) {
      const HeadingLine line{i, delimiter, cells_of(lower_case(records[i].text), delimiter)};
      if (std::ranges::all_of(wanted, [&](std::string_view name) {
            return std::ranges::count(line.names, name) > 0;
          }))
        return line;
    }
  return std::nullopt;
}

}  // namespace

bool NamedTable::has_headings(std::string_view text, std::span<const std::string_view> headings) {
  return find_headings(records_of(text), headings).has_value();
}

NamedTable::NamedTable(std::string_view text, std::span<const std::string_view> keys) {
  const std::vector<Record> records = records_of(text);
  const std::optional<HeadingLine> headings = find_headings(records, keys);
  if (!headings)
    throw InputError({}, Problem::Syntax,
                     fmt::format("there is no header with {}", fmt::join(keys, " and ")),
                     "begin the file with one");
  for (std::size_t i = 0; i < headings->names.size(); ++i) columns_.emplace(headings->names[i], i);
  for (const Record& record : std::span(records).subspan(headings->record + 1)) {
    if (is_filler(record)) continue;
    const Row row{record.line, cells_of(record.text, headings->delimiter)};
    std::string key;
    for (const std::string_view heading : keys) {
      const std::optional<double> value = number(row, heading);
      key += fmt::format(
          "{}{} {}", key.empty() ? "" : ", ", heading,
          value ? fmt::format("{:.9g}", *value) : printable(lower_case(cell(row, heading))));
    }
    if (!rows_.emplace(key, row).second)
      throw InputError(at_line(row.line), Problem::Conflict,
                       fmt::format("{} was given already, on line {}", key, rows_[key].line));
    order_.push_back(key);
  }
}

std::string_view NamedTable::cell(const Row& row, std::string_view heading) const {
  const auto column = columns_.find(heading);
  return column != columns_.end() && column->second < row.cells.size() ? row.cells[column->second]
                                                                       : std::string_view();
}

std::optional<double> NamedTable::number(const Row& row, std::string_view heading) const {
  const std::string_view text = cell(row, heading);
  if (same_word(text, "true") || same_word(text, "false")) return same_word(text, "true") ? 1 : 0;
  const std::optional<Reading> reading = reading_of(text);
  return reading ? std::optional(reading->value) : std::nullopt;
}

double NamedTable::rounding(std::span<const std::string_view> headings) const {
  Rounding finest;
  double greatest = 0;
  for (const auto& [key, row] : rows_)
    for (const std::string_view heading : headings)
      if (const std::optional<Reading> reading = reading_of(cell(row, heading));
          reading && std::abs(reading->value) < 1e30) {
        finest.include(*reading);
        greatest = std::max(greatest, std::abs(reading->value));
      }
  return finest.of(greatest);
}

}  // namespace carom
