#include "core/view/chart_marks.hpp"

#include <algorithm>
#include <cmath>

#include "core/view/tints.hpp"

namespace carom {
namespace {

/// In points: a value nearer than this to the last that was drawn would not show.
constexpr double kLeastStride = 0.75;
constexpr double kDashPiece = 2;
/// More dots than this are drawn as specks, of this width.
constexpr std::size_t kMostDots = 300;
constexpr double kSpeckSize = 1.5;

bool is_drawable(const Vec2& point) {
  return std::isfinite(point.x + point.y);
}

/// The shares of a segment between which it is within the axes (Liang and Barsky).
Interval part_within(const ChartAxes& axes, const Vec2& from, const Vec2& to) {
  Interval part{0, 1};
  for (const int axis : {0, 1}) {
    const Vec2 edges =
        Vec2(axes.corner[axis] - 0.5, axes.corner[axis] + axes.size[axis] + 0.5) - from[axis];
    if (from[axis] == to[axis] && (edges[0] > 0 || edges[1] < 0)) return {1, 0};
    if (from[axis] == to[axis]) continue;
    const Vec2 shares = edges / (to[axis] - from[axis]);
    part = {std::max(part.low, std::min(shares[0], shares[1])),
            std::min(part.high, std::max(shares[0], shares[1]))};
  }
  return part;
}

void add_patch(ChartDrawing& drawing, const Vec2& a, const Vec2& b, const Color& color) {
  const Vec2 low = max(min(a, b), drawing.axes.corner);
  const Vec2 high = min(max(a, b), drawing.axes.corner + drawing.axes.size);
  if (is_drawable(a + b) && low.x < high.x && low.y < high.y)
    drawing.patches.push_back({low, high, color});
}

/// Halfway to each neighbour.
Interval cell_at(std::span<const double> centres, std::size_t i) {
  if (centres.size() == 1) return {centres[0] - 0.5, centres[0] + 0.5};
  const double before = i > 0 ? centres[i - 1] : 2 * centres[0] - centres[1];
  const double after = i + 1 < centres.size() ? centres[i + 1] : 2 * centres[i] - centres[i - 1];
  return {(before + centres[i]) / 2, (centres[i] + after) / 2};
}

}  // namespace

void add_curve(ChartDrawing& drawing, std::span<const double> xs, std::span<const double> ys,
               const Color& color, double width) {
  std::optional<Vec2> last;
  bool is_open = false;
  for (std::size_t i = 0; i < ys.size(); ++i) {
    const Vec2 next = drawing.axes.point_of({xs[i], ys[i]});
    if (last && distance(*last, next) < kLeastStride && i + 1 < ys.size()) continue;
    const std::optional<Vec2> from =
        std::exchange(last, is_drawable(next) ? std::optional(next) : std::nullopt);
    const Interval part = from && last ? part_within(drawing.axes, *from, next) : Interval{1, 0};
    if (part.low <= part.high && !is_open)
      drawing.strokes.push_back({{mix(*from, next, part.low)}, color, width});
    if (part.low <= part.high) drawing.strokes.back().points.push_back(mix(*from, next, part.high));
    is_open = part.low <= part.high && part.high == 1;
  }
}

void add_dashes(ChartDrawing& drawing, const std::function<double(double)>& function,
                const Color& color) {
  constexpr double kDash = 6;
  const ChartAxes& axes = drawing.axes;
  std::vector<double> xs;
  std::vector<double> ys;
  double travelled = 0;
  Vec2 last = axes.corner;
  for (int i = 0; i <= 2 * axes.size.x / kDashPiece; ++i) {
    const double x =
        xs.emplace_back(axes.unscaled(axes.scaled_at(axes.corner + i * kDashPiece / 2)).x);
    const Vec2 point = axes.point_of({x, ys.emplace_back(function(x))});
    if (is_drawable(point))
      travelled += std::min(distance(std::exchange(last, point), point), kDash / 2);
    if (std::fmod(travelled, 1.7 * kDash) > kDash)
      ys.back() = std::numeric_limits<double>::quiet_NaN();
  }
  add_curve(drawing, xs, ys, color, 1.5);
}

void add_dots(ChartDrawing& drawing, std::span<const double> xs, std::span<const double> ys,
              const Color& color, double radius) {
  std::vector<Vec2> points;
  for (std::size_t i = 0; i < ys.size(); ++i)
    if (const Vec2 point = drawing.axes.point_of({xs[i], ys[i]});
        is_drawable(point) && part_within(drawing.axes, point, point).high == 1)
      points.push_back(point);
  if (points.size() <= kMostDots) {
    for (const Vec2& point : points) drawing.dots.push_back({point, radius, color});
    return;
  }
  for (Vec2& point : points) point = floor(point / kSpeckSize) * kSpeckSize;
  std::ranges::sort(points, {}, [](const Vec2& point) { return std::pair(point.x, point.y); });
  for (std::size_t i = 0; i < points.size(); ++i)
    if (i == 0 || points[i] != points[i - 1])
      drawing.patches.push_back({points[i], points[i] + kSpeckSize, color});
}

void add_bars(ChartDrawing& drawing, std::span<const double> xs, std::span<const double> ys,
              const Color& color) {
  const ChartAxes& axes = drawing.axes;
  const double foot = axes.is_log[1] ? axes.unscaled(axes.window.low).y : 0;
  for (std::size_t i = 0; i < ys.size(); ++i) {
    const auto [left, right] = cell_at(xs, i);
    add_patch(drawing, axes.point_of({glm::mix(left, right, 0.06), foot}),
              axes.point_of({glm::mix(left, right, 0.94), ys[i]}), color);
  }
}

// A column of points at a time, so that it has no seams.
void add_band(ChartDrawing& drawing, std::span<const double> xs, std::span<const double> floor,
              std::span<const double> top, const Color& color) {
  const ChartAxes& axes = drawing.axes;
  std::size_t i = 0;
  for (int column = 0; column < axes.size.x && top.size() > 1; ++column) {
    const double left = axes.corner.x + column;
    const double x = axes.scaled_at({left + 0.5, 0}).x;
    while (i + 2 < top.size() && xs[i + 1] < x) ++i;
    const auto height = [&](std::span<const double> of) {
      return axes.point_of({x, glm::mix(of[i], of[i + 1], (x - xs[i]) / (xs[i + 1] - xs[i]))}).y;
    };
    if (x >= xs.front() && x <= xs.back())
      add_patch(drawing, {left, height(top)},
                {left + 1, floor.empty() ? axes.corner.y + axes.size.y : height(floor)}, color);
  }
}

Interval add_heat_map(ChartDrawing& drawing, std::span<const double> xs, const HeatMap& heat) {
  Interval range{kInfinity, -kInfinity};
  for (const double value : heat.cells.values)
    if (std::isfinite(value)) range = {std::min(range.low, value), std::max(range.high, value)};
  for (std::size_t i = 0; i < heat.cells.values.size(); ++i) {
    const double value = heat.cells.values[i];
    const Interval across = cell_at(xs, i / heat.ys.size());
    const Interval up = cell_at(heat.ys, i % heat.ys.size());
    if (std::isfinite(value))
      add_patch(drawing, drawing.axes.point_of({across.low, up.low}),
                drawing.axes.point_of({across.high, up.high}),
                heat_color(range.high > range.low ? (value - range.low) / (range.high - range.low)
                                                  : 0.5));
  }
  return range;
}

}  // namespace carom
