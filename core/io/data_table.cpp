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

/// If the line is a row of numbers, the delimiter that leaves the fewest words in it. Tabs and
/// semicolons come before commas, which may be decimal ones. A row may be one number and a gap.
std::optional<char> delimiter_of(std::string_view line) {
  std::pair<std::ptrdiff_t, std::optional<char>> best{kMaxColumns, std::nullopt};
  for (const char each : {'\t', ';', ',', ' '}) {
    const std::vector<std::string> cells = cells_of(line, each);
    const std::ptrdiff_t numbers = std::ranges::count_if(
        cells, [](const std::string& cell) { return reading_of(cell).has_value(); });
    const std::ptrdiff_t words = std::ssize(cells) - numbers - std::ranges::count(cells, "");
    const bool is_row = numbers > 1 ? words < numbers || reading_of(cells[0])
                                    : numbers == 1 && words == 0 && cells.size() > 1;
    if (is_row && words < best.first) best = {words, each};
  }
  return best.second;
}

std::string_view without_unit(std::string_view heading) {
  return trimmed(heading.substr(0, heading.find_first_of("([/")));
}

}  // namespace

DataTable::DataTable(std::string text) {
  text = plain_text(std::move(text));
  std::optional<char> delimiter;
  std::string_view headings;
  for (const Record& record : records_of(text)) {
    const std::string_view line = trimmed(record.text);
    if (!delimiter && !line.starts_with('#')) delimiter = delimiter_of(record.text);
    if (!delimiter && line.starts_with('#')) headings = trimmed(line.substr(1));
    if (is_filler(record) || line.empty() || line.starts_with('#')) continue;
    if (delimiter)
      add_row(cells_of(record.text, *delimiter), record.line);
    else
      headings = record.text;
  }
  if (!delimiter || columns_.size() < 2)
    throw InputError({}, Problem::Syntax, "no line is a row of numbers",
                     "give a column for each quantity");
  std::vector<std::string> names = cells_of(headings, *delimiter);
  if (*delimiter == ' ')
    std::erase_if(names, [](const std::string& name) { return without_unit(name).empty(); });
  if (names.size() < 2) names.clear();  // it is a title
  names.resize(columns_.size());
  for (std::size_t i = 0; i < names.size(); ++i)
    columns_[i].heading = names[i].empty() ? fmt::format("Column {}", i + 1) : names[i];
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

std::size_t DataTable::column_named(const std::string& name) const {
  std::vector<std::string_view> headings;
  headings.reserve(columns_.size());
  for (const Column& column : columns_) headings.push_back(column.heading);
  auto found = std::ranges::find(headings, name);
  if (found == headings.end())
    found = std::ranges::find_if(headings, [&](std::string_view each) {
      return lower_case(without_unit(each)) == lower_case(name);
    });
  if (found != headings.end()) return found - headings.begin();
  if (const std::optional<std::size_t> number = parse_index(name);
      number && *number > 0 && *number <= columns_.size())
    return *number - 1;
  throw InputError({}, Problem::Unknown, fmt::format("there is no column \"{}\"", printable(name)),
                   "the file has " + printable(list_alternatives(headings), 400));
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
