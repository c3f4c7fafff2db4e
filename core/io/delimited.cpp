#include "core/io/delimited.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/words.hpp"
#include "core/reflect/json/text.hpp"

namespace carom {
namespace {

void replace_all(std::string& text, std::string_view old, std::string_view with) {
  std::size_t kept = text.find(old);
  if (kept == std::string::npos) return;
  for (std::size_t at = kept; at < text.size();) {  // in place, since `with` is never the longer
    const bool matches = text.compare(at, old.size(), old) == 0;
    if (matches)
      text.replace(std::exchange(kept, kept + with.size()), with.size(), with);
    else
      text[kept++] = text[at];
    at += matches ? old.size() : 1;
  }
  text.resize(kept);
}

bool spells_no_number(std::string_view cell) {
  const std::string word =
      lower_case(cell.substr(cell.starts_with('-') || cell.starts_with('+') ? 1 : 0));
  return word == "nan" || word == "inf" || word == "infinity" || word.starts_with("nan(") ||
         word.starts_with("1.#");
}

/// Where a quoted cell that the line leaves open closes. A lone mark, as for inches, opens none.
std::size_t end_of_quoted_record(std::string_view text, std::size_t line_end) {
  constexpr std::size_t kMaxCellBytes = 100'000;
  const auto is_boundary = [&](std::size_t at) {
    return at >= text.size() || std::string_view(",;|\t\r\n ").find(text[at]) != std::string::npos;
  };
  bool is_quoted = false;
  for (std::size_t at = 0; at < std::min(text.size(), line_end + kMaxCellBytes); ++at) {
    if (text[at] == '\n' && !is_quoted) return at;
    if (text[at] != '"') continue;
    if (is_quoted && text.substr(at).starts_with("\"\""))
      ++at;
    else if (is_boundary(is_quoted ? at + 1 : at - 1))
      is_quoted = !is_quoted;
    else
      return line_end;
    if (!is_quoted && at + 1 == text.size()) return text.size();
  }
  return line_end;
}

/// A cell that is no plain number, as one.
std::string respelled_number(std::string_view cell) {
  if (const std::size_t open = cell.find('('); cell.starts_with("np.") && cell.ends_with(')'))
    cell = cell.substr(open + 1, cell.size() - open - 2);
  std::string number(cell);
  if (number.find('.') == std::string::npos) std::ranges::replace(number, ',', '.');
  std::ranges::replace_if(
      number, [](char letter) { return letter == 'D' || letter == 'd'; }, 'e');
  return number;
}

std::optional<Reading> plain_reading(std::string_view cell) {
  const std::optional<double> value = parse_number(cell);
  if (!value) return std::nullopt;
  Reading reading{*value};
  bool is_past_point = false;
  for (const char& letter : cell) {
    if (letter == 'e' || letter == 'E') {
      const double power = parse_number(cell.substr(&letter + 1 - cell.data())).value_or(0);
      reading.decimals -= static_cast<int>(std::clamp(power, -400.0, 400.0));
      break;
    }
    is_past_point = is_past_point || letter == '.';
    if (letter < '0' || letter > '9') continue;
    if (letter != '0' || reading.digits > 0) ++reading.digits;
    if (is_past_point) ++reading.decimals;
  }
  return reading;
}

double power_of_ten(int exponent) {
  double power = 1;
  for (int i = 0; i < std::min(std::abs(exponent), 300); ++i) power *= 10;
  return exponent < 0 ? 1 / power : power;
}

}  // namespace

std::string plain_text(std::string bytes) {
  std::string text = to_utf8(std::move(bytes));
  for (const auto& [old, with] : {std::pair("\xEF\xBB\xBF", ""),
                                  {"\xE2\x80\x8B", ""},
                                  {"\xC2\xA0", " "},
                                  {"−", "-"},
                                  {"\x1A", ""},
                                  {"\r\r\n", "\n"},
                                  {"\r\n", "\n"},
                                  {"\r", "\n"}})
    replace_all(text, old, with);
  return text;
}

std::vector<Record> records_of(std::string_view text) {
  std::vector<Record> records;
  for (std::size_t line = 1; !text.empty(); ++line) {
    std::string_view record = text.substr(0, text.find('\n'));
    const bool has_quotes = record.find('"') != std::string_view::npos;
    if (has_quotes) record = text.substr(0, end_of_quoted_record(text, record.size()));
    records.push_back({record, line});
    if (has_quotes) line += std::ranges::count(record, '\n');
    text.remove_prefix(std::min(text.size(), record.size() + 1));
  }
  return records;
}

void split_cells(std::string_view record, char delimiter, RawCells& cells) {
  cells.clear();
  if (delimiter == ' ') record = trimmed(record);
  bool is_quoted = false;
  std::size_t start = 0;
  for (std::size_t at = 0; at < record.size(); ++at) {
    const char letter = record[at];
    if (letter == '"') is_quoted = !is_quoted;
    if (is_quoted || (letter != delimiter && (delimiter != ' ' || letter != '\t'))) continue;
    if (delimiter != ' ' || at > start) cells.push_back(record.substr(start, at - start));
    start = at + 1;
  }
  cells.push_back(record.substr(start));
}

std::string_view bare_cell(std::string_view cell) {
  cell = trimmed(cell);
  if (!cell.starts_with('"')) return cell;
  cell.remove_prefix(1);
  return trimmed(cell.substr(0, cell.size() - (cell.ends_with('"') ? 1 : 0)));
}

std::vector<std::string> cells_of(std::string_view record, char delimiter) {
  RawCells raw;
  split_cells(record, delimiter, raw);
  std::vector<std::string> cells;
  for (const std::string_view cell : raw)
    replace_all(cells.emplace_back(bare_cell(cell)), "\"\"", "\"");
  return cells;
}

bool is_filler(const Record& record) {
  const std::string_view text = trimmed(record.text);
  if (!text.empty() && text[0] >= '0' && text[0] <= '9') return false;
  const bool is_error_cell =
      text.starts_with("#N/A") ||
      text.substr(0, 8).find_first_of("!?") != std::string_view::npos;  // a spreadsheet's
  return text.find_first_not_of(",;|\t\" -:") == std::string_view::npos ||
         (text.starts_with('#') && !is_error_cell) || text.starts_with('%') ||
         text.starts_with("//") || text.starts_with("```");
}

std::optional<Reading> reading_of(std::string_view cell) {
  if (const std::optional<Reading> reading = plain_reading(cell)) return reading;
  const std::string number = respelled_number(cell);
  if (spells_no_number(cell) || spells_no_number(number)) return Reading{std::nan("")};
  return plain_reading(number);
}

double Rounding::of(double value) const {
  constexpr int kExactDigits = 17;
  const double size = std::abs(value);
  double unit = power_of_ten(-decimals);
  const double span = power_of_ten(std::clamp(digits, 1, kExactDigits));
  while (unit * span <= size && unit < 1e300) unit *= 10;
  return unit / 2;
}

}  // namespace carom
