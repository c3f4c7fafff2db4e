#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/base/color.hpp"

namespace carom {

struct Series {
  enum class Form : std::uint8_t { Line, Stacked, Bars, Points, Joined, Faint };

  std::string name;  ///< one that has none is left out of the legend
  Color color;
  Form form = Form::Line;
  std::vector<double> values;  ///< NaN where there is none, which breaks a line
  std::vector<double> own_xs;  ///< if they are not the chart's
  std::string heading;         ///< of its column in a table, if that is not its name and unit
};

/// Values on a grid, a column at a time.
struct HeatMap {
  std::vector<double> ys;
  Series cells;
};

/// A graph as plain numbers, for a panel to draw or a file to hold.
struct Chart {
  std::string x_name = "Time";
  std::string x_unit = "s";
  std::string y_unit;
  std::vector<double> xs;
  std::vector<Series> series;
  std::string excuse;  ///< why there is nothing to plot

  std::string y_name;
  std::string title;
  std::string x_heading;
  std::vector<double> times;  ///< of each x, if they are moments of a run
  std::array<bool, 2> is_log{};
  std::function<double(double x)> theory;
  std::optional<std::size_t> fitted;  ///< the series that a line is fitted to
  std::optional<HeatMap> heat;
  std::vector<std::string> categories;  ///< that name x = 0, 1 and so on
  std::vector<Vec2> peaks;              ///< which are marked with their x
  std::string theory_name = "Theory";
  std::string fit_name = "Fit";
  char decimal_mark = '.';

  const std::vector<double>& xs_of(const Series& of) const {
    return of.own_xs.empty() ? xs : of.own_xs;
  }
  bool is_over_time() const { return !times.empty() && times == xs; }
};

/// "Speed (m/s)", or whichever of the two there is.
inline std::string with_unit(const std::string& name, const std::string& unit) {
  return name.empty() || unit.empty() ? name + unit : name + " (" + unit + ")";
}

}  // namespace carom
