#pragma once

#include "core/base/interval.hpp"
#include "core/view/chart.hpp"

namespace carom {

/// What part of a chart is in view: its values, or their logarithms.
struct ChartWindow {
  Vec2 low;
  Vec2 high;
};

struct Tick {
  double value = 0;
  std::string label;  ///< empty for a minor one
};

/// Where a chart's values lie on its drawing, in points from the top left.
struct ChartAxes {
  ChartWindow window;
  std::array<bool, 2> is_log{};
  Vec2 corner;
  Vec2 size{1, 1};

  /// NaN where a logarithm has none.
  Vec2 scaled(const Vec2& value) const;
  Vec2 unscaled(const Vec2& scaled) const;
  Vec2 point_of(const Vec2& value) const;
  /// As the window has it.
  Vec2 scaled_at(const Vec2& point) const;
  /// At least `spacing` points apart.
  std::vector<Tick> ticks(int axis, double spacing) const;
};

/// The height of each series at each x: for a stacked one, with those below it.
std::vector<std::vector<double>> tops_of(const Chart& chart);

/// One that holds all of it.
ChartWindow whole_window(const Chart& chart);

/// By least squares, in the axes' own scale: with log axes its slope is an exponent.
struct LineFit {
  double slope = 0;
  double intercept = 0;
};

/// Through the points of a series that lie within the window's width.
std::optional<LineFit> fit_line(const Chart& chart, const Series& series, const ChartAxes& axes);
/// The equation of the chart's fitted line, if it has one.
std::optional<std::string> fit_text(const Chart& chart, const ChartWindow& window);

}  // namespace carom
