#include "core/io/point_reader.hpp"

#include <cmath>

#include "core/base/diagnostic.hpp"
#include "core/base/words.hpp"
#include "core/io/delimited.hpp"

namespace carom {
namespace {

std::optional<Vec2> point_in(std::string_view line, char delimiter) {
  const std::vector<std::string> cells = cells_of(line, delimiter);
  const std::optional<Reading> x = cells.size() > 1 ? reading_of(cells[0]) : std::nullopt;
  const std::optional<Reading> y = x ? reading_of(cells[1]) : std::nullopt;
  return y ? std::optional(Vec2(x->value, y->value)) : std::nullopt;
}

/// A cell that is left empty is a reading that was not taken.
bool has_a_gap(std::string_view line, char delimiter) {
  const std::vector<std::string> cells = cells_of(line, delimiter);
  return cells.size() > 1 && (cells[0].empty() || cells[1].empty());
}

/// With a point, or with a number and a gap, which splitting at blanks would close up.
bool begins_a_table(std::string_view line, char delimiter) {
  const std::vector<std::string> cells = cells_of(line, delimiter);
  return point_in(line, delimiter) ||
         (has_a_gap(line, delimiter) && reading_of(cells[0] + cells[1]));
}

}  // namespace

// Tabs and semicolons come before commas, which may be decimal ones.
std::vector<Vec2> read_points(std::string text) {
  std::vector<Vec2> points;
  std::optional<char> delimiter;
  text = plain_text(std::move(text));
  for (const auto& [line, number] : records_of(text)) {
    for (const char each : {'\t', ';', ',', ' '})
      if (!delimiter && begins_a_table(line, each)) delimiter = each;
    if (!delimiter || trimmed(line).empty() || trimmed(line)[0] == '#' ||
        has_a_gap(line, *delimiter))
      continue;
    const std::optional<Vec2> point = point_in(line, *delimiter);
    if (!point)
      throw InputError(at_line(number), Problem::Syntax, "this does not begin with two numbers",
                       "give x and y on each line");
    if (std::isfinite(point->x + point->y)) points.push_back(*point);
  }
  if (points.empty())
    throw InputError({}, Problem::Syntax, "no line begins with two numbers",
                     "give x and y on each line");
  return points;
}

}  // namespace carom
