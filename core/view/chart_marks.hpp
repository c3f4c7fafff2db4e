#pragma once

// The marks that a chart's values make.

#include <span>

#include "core/view/chart_drawing.hpp"

namespace carom {

/// Straight pieces from each value to the next, cut to the axes. A value that is not there leaves a
/// gap.
void add_curve(ChartDrawing& drawing, std::span<const double> xs, std::span<const double> ys,
               const Color& color, double width);

/// Dashes along a function.
void add_dashes(ChartDrawing& drawing, const std::function<double(double)>& function,
                const Color& color);

void add_dots(ChartDrawing& drawing, std::span<const double> xs, std::span<const double> ys,
              const Color& color, double radius);

void add_bars(ChartDrawing& drawing, std::span<const double> xs, std::span<const double> ys,
              const Color& color);

/// With no floor it stands on the foot of the graph, since it may be negative.
void add_band(ChartDrawing& drawing, std::span<const double> xs, std::span<const double> floor,
              std::span<const double> top, const Color& color);

/// Returns the range that its colours stand for.
Interval add_heat_map(ChartDrawing& drawing, std::span<const double> xs, const HeatMap& heat);

}  // namespace carom
