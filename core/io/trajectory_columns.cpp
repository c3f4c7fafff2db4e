#include "core/io/trajectory_columns.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/diagnostic.hpp"
#include "core/base/words.hpp"

namespace carom {
namespace {

constexpr std::size_t kMaxTitleLines = 200;
constexpr std::array kDelimiters{',', ';', '\t', '|', ' '};
constexpr std::size_t kTime = kStateNames.size();
constexpr std::size_t kId = kTime + 1;
constexpr std::size_t kUsualColumns = 8;

/// Of the state's numbers, the time and the id. The first of each is its own name, and the earlier
/// of two wins, so that `px` or `index` may be an extra column.
constexpr std::array<std::string_view, kId + 1> kSpellings{
    " x posx xpos positionx xposition pos1 position1 px ",
    " y posy ypos positiony yposition pos2 position2 py ",
    " z posz zpos positionz zposition pos3 position3 pz ",
    " vx velx xvel velocityx xvelocity vel1 velocity1 ",
    " vy vely yvel velocityy yvelocity vel2 velocity2 ",
    " vz velz zvel velocityz zvelocity vel3 velocity3 ",
    " qw quatw ",
    " qx quatx ",
    " qy quaty ",
    " qz quatz ",
    " wx spinx omegax ",
    " wy spiny omegay ",
    " wz spinz omegaz ",
    " time t seconds times ",
    " id ballid objectid bodyid ball object body particle index i "};

/// What a heading means.
struct Meaning {
  std::size_t quantity = 0;
  std::size_t rank = 0;                ///< lower for a likelier spelling
  std::optional<std::int64_t> object;  ///< if it has a number in it, as in `x2` or `ball2_x`
};

std::optional<Meaning> meaning_of_name(const std::string& name) {
  for (std::size_t quantity = 0; quantity < kSpellings.size() && !name.empty(); ++quantity)
    if (const std::size_t rank = kSpellings[quantity].find(" " + name + " ");
        rank != std::string_view::npos)
      return Meaning{quantity, rank};
  return std::nullopt;
}

/// Whatever its case, separators, unit and data set, as in "Run: X Velocity (m/s)".
std::optional<Meaning> meaning_of(std::string_view heading) {
  constexpr std::string_view kDigits = "0123456789";
  heading = heading.substr(0, heading.find_first_of("([/"));
  std::string name = lower_case(heading.substr(heading.rfind(':') + 1));
  std::erase_if(name, [](char letter) {
    return std::string_view(" _-.#%'{}\n").find(letter) != std::string_view::npos;
  });
  const std::size_t first = name.find_first_of(kDigits);
  if (const std::optional<Meaning> plain = meaning_of_name(name);
      plain || first == std::string::npos)
    return plain;
  const std::size_t end = std::min(name.size(), name.find_first_not_of(kDigits, first));
  std::optional<Meaning> meaning =
      meaning_of_name(end == name.size() ? name.substr(0, first) : name.substr(end));
  if (!meaning || meaning->quantity >= kTime || end - first > 9) return std::nullopt;
  meaning->object = std::stol(name.substr(first, end - first));
  return meaning;
}

/// A heading's unit must be the format's, since a silent factor would read as a wrong program.
void check_unit(const std::string& heading, std::size_t line) {
  const std::size_t start = heading.find_first_of("([/");
  std::string unit = start == std::string::npos ? "" : lower_case(heading.substr(start + 1));
  std::erase_if(unit, [](char letter) { return letter == ')' || letter == ']' || letter == ' '; });
  for (const std::string_view other : {"ms", "cm", "mm", "km", "ft", "min", "cm/s", "mm/s", "km/h",
                                       "px", "pixels", "frames", "rad/s"})
    if (unit == other)
      throw InputError(at_line(line), Problem::Value,
                       fmt::format("the column \"{}\" is not in metres, degrees and seconds",
                                   printable(heading)),
                       "write it in those");
}

std::vector<std::string> headings_of(std::string_view line, char delimiter) {
  std::vector<std::string> headings = cells_of(line, delimiter);
  if (delimiter == ' ')
    std::erase_if(headings, [](const std::string& each) {
      return each == "#" || each == "%" || each.starts_with('(') || each.starts_with('[');
    });
  return headings;
}

std::size_t count_of(const TrajectoryColumns& columns) {
  std::size_t count = (columns.time ? 1 : 0) + (columns.id ? 1 : 0);
  for (const auto& [id, state] : columns.states)
    count += state.size() - std::ranges::count(state, TrajectoryColumns::Place());
  return count;
}

/// Video analysis sets several objects side by side under the same headings.
void number_repeats(std::vector<std::optional<Meaning>>& meanings) {
  const auto is = [&](std::size_t quantity) {
    return std::ranges::count_if(meanings, [&](const std::optional<Meaning>& each) {
      return each && each->quantity == quantity && !each->object &&
             (each->rank == 0 || quantity == kId);
    });
  };
  if (is(0) < 2 || is(kId) > 0) return;
  std::array<std::int64_t, kTime> seen{};
  for (std::optional<Meaning>& each : meanings)
    if (each && each->quantity < kTime) each->object = seen[each->quantity]++;
}

TrajectoryColumns columns_under(const std::vector<std::string>& headings, char delimiter) {
  std::vector<std::optional<Meaning>> meanings(headings.size());
  std::ranges::transform(headings, meanings.begin(), meaning_of);
  number_repeats(meanings);
  const bool is_long = std::ranges::any_of(meanings, [](const std::optional<Meaning>& each) {
    return each && each->quantity == 0 && !each->object;
  });
  TrajectoryColumns columns{delimiter, headings.size()};
  for (std::size_t i = 0; i < meanings.size(); ++i) {
    const std::optional<Meaning>& meaning = meanings[i];
    if (!meaning || (meaning->quantity < kTime && meaning->object.has_value() == is_long)) continue;
    TrajectoryColumns::Place& place =
        meaning->quantity == kTime ? columns.time
        : meaning->quantity == kId ? columns.id
                                   : columns.states[meaning->object.value_or(0)][meaning->quantity];
    if (!place || meaning->rank < meanings[*place]->rank) place = i;
  }
  if (columns.states.size() > 1) columns.id.reset();
  columns.is_id_an_index =
      columns.id && meanings[*columns.id]->rank >= kSpellings[kId].find(" index");
  return columns;
}

TrajectoryColumns columns_in(std::string_view line) {
  TrajectoryColumns best;
  for (const char delimiter : kDelimiters)
    if (TrajectoryColumns found = columns_under(headings_of(line, delimiter), delimiter);
        count_of(found) > count_of(best))
      best = std::move(found);
  return best;
}

TrajectoryColumns columns_without_header(std::span<const Record> records) {
  const auto row = std::ranges::find_if_not(records, is_filler);
  std::size_t numbers = 0;
  for (const char delimiter : kDelimiters) {
    std::vector<std::string> cells = cells_of(row == records.end() ? "" : row->text, delimiter);
    if (cells.back().empty()) cells.pop_back();
    if (!std::ranges::all_of(cells,
                             [](const std::string& cell) { return reading_of(cell).has_value(); }))
      continue;
    numbers = std::max(numbers, cells.size());
    if (cells.size() == kUsualColumns)
      return {.delimiter = delimiter,
              .width = kUsualColumns,
              .time = 0,
              .id = 1,
              .states = {{0, {2, 3, 4, 5, 6, 7}}},
              .first_row = static_cast<std::size_t>(row - records.begin()),
              .has_header = false};
  }
  throw InputError(
      at_line(1), Problem::Syntax,
      numbers > 1
          ? fmt::format("no header names the columns, and there are {}, not the usual 8", numbers)
          : "no header names the columns",
      "begin with the line time,id,x,y,z,vx,vy,vz");
}

/// Any of the id, the third axis and the velocity may be left out, but none of them in part.
void check_whole(const TrajectoryColumns& columns, const Record& header) {
  const std::vector<std::string> headings = headings_of(header.text, columns.delimiter);
  const auto need = [&](const TrajectoryColumns::Place& place, const std::string& name) {
    if (!place)
      throw InputError(at_line(header.line), Problem::Syntax,
                       fmt::format("the header has no column \"{}\"", name),
                       "it needs time, id, x, y, z, vx, vy and vz, in any order");
    check_unit(headings[*place], header.line);
  };
  need(columns.time, "time");
  const TrajectoryColumns::State& first = columns.states.begin()->second;
  const bool has_z = first[2] || first[5];
  const bool has_velocity = first[3] || first[4] || first[5];
  for (const auto& [id, state] : columns.states)
    for (std::size_t i = 0; i < state.size(); ++i)
      if (i >= kFirstOfOrientation ? columns.has_orientation()
                                   : (i % 3 < 2 || has_z) && (i < 3 || has_velocity))
        need(state[i],
             std::string(kStateNames[i]) + (columns.states.size() > 1 ? std::to_string(id) : ""));
}

/// NumPy's savetxt puts spaces between the numbers, whatever its header has between the names.
char delimiter_of_rows(std::span<const Record> rows, const TrajectoryColumns& columns) {
  const auto first = std::ranges::find_if_not(rows, is_filler);
  const auto splits = [&](char delimiter) {
    const std::vector<std::string> cells = cells_of(first->text, delimiter);
    return cells.size() == columns.width && std::ranges::all_of(cells, [](const std::string& cell) {
             return reading_of(cell).has_value();
           });
  };
  if (first == rows.end() || splits(columns.delimiter)) return columns.delimiter;
  for (const char other : kDelimiters)
    if (splits(other)) return other;
  return columns.delimiter;
}

}  // namespace

TrajectoryColumns columns_of(std::span<const Record> records) {
  constexpr std::size_t kFewestColumns = 3;
  TrajectoryColumns best;
  for (std::size_t i = 0;
       i < std::min(records.size(), kMaxTitleLines) && count_of(best) < kUsualColumns; ++i) {
    TrajectoryColumns found = columns_in(records[i].text);
    found.first_row = i + 1;
    if (count_of(found) > count_of(best)) best = std::move(found);
  }
  if (count_of(best) < kFewestColumns) return columns_without_header(records);
  check_whole(best, records[best.first_row - 1]);
  best.delimiter = delimiter_of_rows(records.subspan(best.first_row), best);
  return best;
}

bool is_header(const Record& record) {
  return count_of(columns_in(record.text)) >= 3;
}

}  // namespace carom
