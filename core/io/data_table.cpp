#include "core/io/data_table.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/base/diagnostic.hpp"
#include "core/base/words.hpp"
#include "core/io/delimited.hpp"
#include "core/reflect/pointer.hpp"

namespace carom {
namespace {

constexpr double kNoReading = std::numeric_limits<double>::quiet_NaN();
constexpr std::size_t kMaxColumns = 500;

/// How many of its cells are words, if the line is a row of numbers. That may be one number and a
/// gap.
std::optional<std::ptrdiff_t> words_in_row(std::string_view line, char delimiter) {
  const std::vector<std::string> cells = cells_of(line, delimiter);
  const std::ptrdiff_t numbers = std::ranges::count_if(
      cells, [](const std::string& cell) { return reading_of(cell).has_value(); });
  const std::ptrdiff_t words = std::ssize(cells) - numbers - std::ranges::count(cells, "");
  const bool is_row = numbers > 1 ? words < numbers || reading_of(cells[0])
                                  : numbers == 1 && words == 0 && cells.size() > 1;
  return is_row ? std::optional(words) : std::nullopt;
}

/// That which leaves the fewest words in a row. Tabs and semicolons come before commas, which may
/// be decimal ones.
std::optional<char> delimiter_of(std::string_view line) {
  std::pair<std::ptrdiff_t, std::optional<char>> best{kMaxColumns, std::nullopt};
  for (const char each : {'\t', ';', ',', ' '})
    if (const std::optional<std::ptrdiff_t> words = words_in_row(line, each);
        words && *words < best.first)
      best = {*words, each};
  return best.second;
}

std::string_view without_unit(std::string_view heading) {
  return trimmed(heading.substr(0, heading.find_first_of("([/")));
}

}  // namespace

DataTable::DataTable(std::string text) {
  text = plain_text(std::move(text));
  std::vector<Record> records = records_of(text);
  std::erase_if(records, [](const Record& record) { return trimmed(record.text).empty(); });
  const auto is_comment = [](const Record& record) {
    return trimmed(record.text).starts_with('#');
  };
  // The last row says how they are all written, since a title may hold numbers too.
  std::optional<char> delimiter;
  for (std::size_t i = records.size(); i-- > 0 && !delimiter;)
    if (!is_comment(records[i])) delimiter = delimiter_of(records[i].text);
  std::vector<std::string_view> before;
  for (const Record& record : records) {
    if (columns_.empty() &&
        (is_comment(record) || !delimiter || !words_in_row(record.text, *delimiter)))
      before.push_back(is_comment(record) ? trimmed(trimmed(record.text).substr(1)) : record.text);
    else if (!is_filler(record) && !is_comment(record))
      add_row(cells_of(record.text, *delimiter), record.line);
  }
  if (columns_.size() < 2)
    throw InputError({}, Problem::Syntax, "no line is a row of numbers",
                     "give a column for each quantity");
  for (std::size_t i = 0; i < columns_.size(); ++i)
    columns_[i].heading = fmt::format("Column {}", i + 1);
  for (std::size_t i = before.size(); i-- > 0;) add_headings(before[i], *delimiter);
}

/// A line that has not one cell for each column could be matched to the wrong ones.
void DataTable::add_headings(std::string_view line, char delimiter) {
  std::vector<std::string> names = cells_of(line, delimiter);
  if (delimiter == ' ')
    std::erase_if(names, [](const std::string& name) {
      return name.starts_with('(') || name.starts_with('[');
    });
  while (names.size() > columns_.size() && names.back().empty()) names.pop_back();
  for (std::size_t i = 0; names.size() == columns_.size() && i < names.size(); ++i) {
    if (names[i].empty()) continue;
    columns_[i].heading = names[i];
    columns_[i].names.push_back(names[i]);
  }
}

void DataTable::add_row(const std::vector<std::string>& cells, std::size_t line) {
  if (cells.size() > kMaxColumns)
    throw InputError(at_line(line), Problem::Limit,
                     fmt::format("this has more than {} columns", kMaxColumns),
                     "save only those that you need");
  if (cells.size() > columns_.size())
    columns_.resize(cells.size(), {"", std::vector(columns_.empty() ? 0 : columns_[0].values.size(),
                                                   kNoReading)});
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const bool is_empty = i >= cells.size() || cells[i].empty();
    const std::optional<Reading> reading = is_empty ? std::nullopt : reading_of(cells[i]);
    columns_[i].values.push_back(reading ? reading->value : kNoReading);
    if (!reading && !is_empty && !columns_[i].bad_line) columns_[i].bad_line = line;
  }
}

std::optional<std::size_t> DataTable::column_headed(const std::string& name) const {
  for (const bool is_exact : {true, false})
    for (std::size_t i = 0; i < columns_.size(); ++i)
      for (const std::string& each : columns_[i].names)
        if (is_exact ? each == name : lower_case(without_unit(each)) == lower_case(name)) return i;
  return std::nullopt;
}

std::size_t DataTable::column_named(const std::string& name) const {
  if (const std::optional<std::size_t> headed = column_headed(name)) return *headed;
  std::vector<std::string_view> headings;
  headings.reserve(columns_.size());
  for (const Column& column : columns_) headings.push_back(column.heading);
  if (const std::optional<std::size_t> number = parse_index(name);
      number && *number > 0 && *number <= columns_.size())
    return *number - 1;
  throw InputError(
      {}, Problem::Unknown, fmt::format("there is no column \"{}\"", printable(name)),
      "give a number from 1, or a heading: " + printable(list_alternatives(headings), 400));
}

std::vector<Vec2> DataTable::points(std::size_t x, std::size_t y) const {
  for (const Column* column : {&columns_[x], &columns_[y]})
    if (column->bad_line)
      throw InputError(
          at_line(*column->bad_line), Problem::Syntax,
          fmt::format("\"{}\" has something here that is not a number", printable(column->heading)),
          "give a number, or leave the cell empty");
  std::vector<Vec2> found;
  for (std::size_t row = 0; row < columns_[x].values.size(); ++row)
    if (const Vec2 point(columns_[x].values[row], columns_[y].values[row]);
        std::isfinite(point.x + point.y))
      found.push_back(point);
  if (found.empty())
    throw InputError({}, Problem::Syntax, "no row has a number in both columns", "choose others");
  return found;
}

}  // namespace carom
