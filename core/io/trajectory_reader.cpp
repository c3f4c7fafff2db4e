#include "core/io/trajectory_reader.hpp"

#include <fmt/format.h>

#include <tuple>

#include "core/base/diagnostic.hpp"
#include "core/base/math.hpp"
#include "core/base/words.hpp"
#include "core/io/delimited.hpp"

namespace carom {
namespace {

constexpr std::size_t kMaxTitleLines = 200;
constexpr std::array<std::string_view, 8> kColumnNames{"time", "id", "x",  "y",
                                                       "z",    "vx", "vy", "vz"};

/// Which column a heading means, whatever its case, separators and unit.
std::optional<std::size_t> column_named(const std::string& heading) {
  constexpr std::array<std::string_view, 8> kSpellings{
      " time t seconds times ",
      " id ball object body index ballid objectid bodyid particle i ",
      " x px posx xpos positionx xposition ",
      " y py posy ypos positiony yposition ",
      " z pz posz zpos positionz zposition ",
      " vx velx xvel velocityx xvelocity ",
      " vy vely yvel velocityy yvelocity ",
      " vz velz zvel velocityz zvelocity "};
  std::string name = lower_case(heading.substr(0, heading.find_first_of("([/")));
  std::erase_if(name, [](char letter) {
    return std::string_view(" _-.#'").find(letter) != std::string_view::npos;
  });
  for (std::size_t column = 0; column < kSpellings.size() && !name.empty(); ++column)
    if (kSpellings[column].find(" " + name + " ") != std::string_view::npos) return column;
  return std::nullopt;
}

/// A heading's unit must be the format's, since a silent factor would read as a wrong program.
void check_unit(const std::string& heading, std::size_t line) {
  const std::size_t start = heading.find_first_of("([/");
  std::string unit = start == std::string::npos ? "" : lower_case(heading.substr(start + 1));
  std::erase_if(unit, [](char letter) { return letter == ')' || letter == ']' || letter == ' '; });
  for (const std::string_view other : {"ms", "cm", "mm", "km", "ft", "min", "cm/s", "mm/s", "km/h"})
    if (unit == other)
      throw InputError(
          at_line(line), Problem::Value,
          fmt::format("the column \"{}\" is not in metres and seconds", printable(heading)),
          "write it in those");
}

struct Header {
  char delimiter = ',';
  std::array<std::optional<std::size_t>, 8> places;
  std::size_t width = 0;  ///< in cells

  auto found() const {
    return std::ranges::count_if(places, [](const auto& place) { return place.has_value(); });
  }
};

std::vector<std::string> headings_of(std::string_view line, char delimiter) {
  std::vector<std::string> headings = cells_of(line, delimiter);
  if (delimiter == ' ')
    std::erase_if(headings, [](const std::string& each) {
      return each == "#" || each.starts_with('(') || each.starts_with('[');
    });
  return headings;
}

/// A column's own name goes before another spelling, so that `px` may be an extra column.
Header header_in(std::string_view line) {
  Header best;
  for (const char delimiter : {',', ';', '\t', '|', ' '}) {
    const std::vector<std::string> headings = headings_of(line, delimiter);
    Header header{delimiter, {}, headings.size()};
    for (std::size_t i = 0; i < headings.size(); ++i) {
      const std::optional<std::size_t> column = column_named(headings[i]);
      if (!column) continue;
      std::optional<std::size_t>& place = header.places[*column];
      if (!place || (lower_case(headings[i]).starts_with(kColumnNames[*column]) &&
                     !lower_case(headings[*place]).starts_with(kColumnNames[*column])))
        place = i;
    }
    if (header.found() > best.found()) best = header;
  }
  return best;
}

bool is_filler(std::string_view line) {
  const std::string_view text = trimmed(line);
  const bool is_error_cell =
      text.starts_with("#N/A") ||
      text.substr(0, 8).find_first_of("!?") != std::string_view::npos;  // a spreadsheet's
  return text.find_first_not_of(",;|\t\" -:") == std::string_view::npos ||
         (text.starts_with('#') && !is_error_cell) || text.starts_with("//") ||
         text.starts_with("```");
}

class TrajectoryReader {
 public:
  explicit TrajectoryReader(std::string bytes) : text_(std::move(bytes)), lines_(lines_of(text_)) {}

  Trajectory read() {
    find_header();
    while (++at_ < lines_.size())
      if (!is_filler(lines_[at_])) read_row();
    std::ranges::stable_sort(result_.rows, {},
                             [](const TrajectoryRow& row) { return std::pair(row.time, row.id); });
    return std::move(result_);
  }

 private:
  [[noreturn]] void refuse(const std::string& cause, const std::string& remedy = {}) const {
    throw InputError(at_line(at_ + 1), Problem::Syntax, cause, remedy);
  }

  bool is_last() const {
    return std::all_of(lines_.begin() + static_cast<std::ptrdiff_t>(at_) + 1, lines_.end(),
                       is_filler);
  }

  void find_header() {
    if (std::ranges::all_of(lines_, is_filler) && text_.find('x') == std::string::npos)
      throw InputError({}, Problem::Syntax, "the file is empty",
                       "it needs the header time,id,x,y,z,vx,vy,vz and rows under it");
    if (text_.starts_with("PK\x03\x04") || text_.starts_with("\xD0\xCF"))
      throw InputError({}, Problem::Syntax, "this is a spreadsheet's own format", "save it as CSV");
    for (std::size_t line = 0;
         line < std::min(lines_.size(), kMaxTitleLines) && header_.found() < 8; ++line)
      if (const Header header = header_in(lines_[line]); header.found() > header_.found())
        std::tie(header_, at_) = std::pair(header, line);
    if (header_.found() < 3)
      throw InputError(at_line(1), Problem::Syntax, "no header names the columns",
                       "begin with the line time,id,x,y,z,vx,vy,vz");
    const std::vector<std::string> headings = headings_of(lines_[at_], header_.delimiter);
    for (std::size_t column = 0; column < 8; ++column) {
      if (!header_.places[column])
        refuse(fmt::format("the header has no column \"{}\"", kColumnNames[column]),
               "it needs time, id, x, y, z, vx, vy and vz, in any order");
      check_unit(headings[*header_.places[column]], at_ + 1);
    }
  }

  /// R's tables have a first column of row names, with no heading.
  std::vector<std::string> cells_here() const {
    if (is_last() && !reading_of(cells_of(lines_[at_], header_.delimiter)[0].substr(0, 2) + "0") &&
        std::ranges::count(lines_[at_], header_.delimiter) < 7)
      return {};  // a footer
    std::vector<std::string> cells = cells_of(lines_[at_], header_.delimiter);
    while (cells.size() > header_.width && cells.back().empty()) cells.pop_back();
    if (cells.size() == header_.width + 1 && lines_[at_].starts_with('"') &&
        std::ranges::count(lines_[at_], '"') == 2)
      cells.erase(cells.begin());
    if (cells.size() > header_.width)
      refuse(fmt::format("there are {} cells under a header of {}", cells.size(), header_.width),
             header_.delimiter == ',' ? "with decimal commas, put semicolons between cells"
                                      : "give each column a heading");
    return cells;
  }

  void refuse_cell(std::size_t column, const std::string& cell) {
    if (cell.empty())
      refuse(fmt::format("{} is missing", kColumnNames[column]),
             "every row needs all eight numbers");
    refuse(
        fmt::format("{} is \"{}\", which is not a number", kColumnNames[column], printable(cell)),
        "");
  }

  void read_row() {
    const std::vector<std::string> cells = cells_here();
    if (cells.empty()) return;
    std::array<double, 8> values{};
    for (std::size_t column = 0; column < 8; ++column) {
      const std::string cell =
          *header_.places[column] < cells.size() ? cells[*header_.places[column]] : "";
      const std::optional<Reading> reading = reading_of(cell);
      if (!reading && header_in(lines_[at_]).found() == 8)
        return;  // a header again, as on each page
      if (!reading && is_last()) return void(result_.cut_line = at_ + 1);
      if (!reading || (column < 2 && !(std::abs(reading->value) < 1e15))) refuse_cell(column, cell);
      values[column] = reading->value;
      Rounding& rounding = column == 0 ? result_.of_times : result_.of_states;
      if (column != 1)
        rounding = {std::max(rounding.digits, reading->digits),
                    std::max(rounding.decimals, reading->decimals)};
    }
    if (values[1] != std::floor(values[1]))
      refuse(fmt::format("the id {} is not a whole number", values[1]),
             "check the order of the columns");
    result_.rows.push_back({values[0],
                            static_cast<std::int64_t>(values[1]),
                            {values[2], values[3], values[4]},
                            {values[5], values[6], values[7]},
                            at_ + 1});
    if (at_ + 1 == lines_.size() && !text_.ends_with('\n')) result_.open_line = at_ + 1;
  }

  std::string text_;
  std::vector<std::string_view> lines_;
  std::size_t at_ = 0;
  Header header_;
  Trajectory result_;
};

}  // namespace

double Rounding::of(double value) const {
  const double by_digits =
      value == 0 ? 0 : math::pow(10, std::floor(math::log10(std::abs(value))) + 1 - digits);
  return std::max(math::pow(10, -decimals), by_digits) / 2;
}

Trajectory read_trajectory(std::string bytes) {
  return TrajectoryReader(std::move(bytes)).read();
}

}  // namespace carom
