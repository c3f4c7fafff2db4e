#include "core/view/chart_axes.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/base/math.hpp"
#include "core/base/words.hpp"
#include "core/view/tints.hpp"

namespace carom {
namespace {

/// The room that is left above and below the values, as a share of their range.
constexpr double kChartMargin = 0.05;
/// Values that differ by less than this share are taken for one, or rounding would fill the graph.
constexpr double kFlatShare = 1e-7;
constexpr int kMostTicks = 200;
constexpr int kTheorySamples = 50;

bool is_point(const Vec2& point) {
  return std::isfinite(point.x) && std::isfinite(point.y);
}

Vec2 widened(double low, double high, double margin) {
  if (!(low <= high)) return {0, 1};
  const double size = std::max(std::abs(low), std::abs(high));
  if (high - low <= kFlatShare * size)
    return size > 0 ? Vec2(low - 0.1 * size, high + 0.1 * size) : Vec2(-1, 1);
  return {low == 0 ? 0 : low - margin * (high - low), high + margin * (high - low)};
}

double half_spacing(const std::vector<double>& values) {
  return values.size() > 1 ? std::abs(values[1] - values[0]) / 2 : 0.5;
}

/// The points of the series, the feet of bars and bands, and the corners of a heat map.
std::vector<Vec2> drawn_values(const Chart& chart) {
  std::vector<Vec2> values;
  const std::vector<std::vector<double>> tops = tops_of(chart);
  for (std::size_t each = 0; each < tops.size(); ++each) {
    const Series& series = chart.series[each];
    for (std::size_t i = 0; i < tops[each].size(); ++i)
      values.emplace_back(chart.xs_of(series)[i], tops[each][i]);
    const double half = series.form == Series::Form::Bars ? half_spacing(chart.xs) : 0;
    if (series.form == Series::Form::Bars || series.form == Series::Form::Stacked)
      values.insert(values.end(),
                    {Vec2(chart.xs.front() - half, 0), Vec2(chart.xs.back() + half, 0)});
  }
  values.insert(values.end(), chart.peaks.begin(), chart.peaks.end());
  if (!chart.heat) return values;
  const Vec2 half(half_spacing(chart.xs), half_spacing(chart.heat->ys));
  for (const Vec2& end : {Vec2(chart.xs.front(), chart.heat->ys.front()),
                          Vec2(chart.xs.back(), chart.heat->ys.back())})
    values.insert(values.end(), {end - half, end + half});
  return values;
}

/// A theory may stretch the graph, but by no more than its own height.
Bounds with_theory(const Bounds& own, const Chart& chart, const ChartAxes& axes) {
  Bounds bounds = own;
  for (int i = 0; i <= kTheorySamples; ++i) {
    const double x =
        axes.unscaled({glm::mix(own.low.x, own.high.x, 1.0 * i / kTheorySamples), 0}).x;
    const Vec2 point = axes.scaled({x, chart.theory(x)});
    if (is_point(point) && (own.low.y > own.high.y || (point.y > own.low.y - own.size().y &&
                                                       point.y < own.high.y + own.size().y)))
      bounds.include({point, 0});
  }
  return bounds;
}

std::vector<Tick> logarithmic_ticks(double low, double high, double decades_apart) {
  std::vector<Tick> ticks;
  const double stride = std::ceil(decades_apart);
  for (int i = 0; i < kMostTicks && (std::floor(low / stride) + i) * stride <= high; ++i) {
    for (int digit = 1; digit < (stride > 1 ? 2 : 10); ++digit) {
      const double value = digit * math::pow(10, (std::floor(low / stride) + i) * stride);
      const bool is_labelled = digit == 1 || (decades_apart < 0.3 && (digit == 2 || digit == 5));
      if (math::log10(value) >= low && math::log10(value) <= high)
        ticks.push_back({value, is_labelled ? shown_number(value, 3) : ""});
    }
  }
  return ticks;
}

}  // namespace

Vec2 ChartAxes::scaled(const Vec2& value) const {
  const auto along = [&](int axis) {
    return !is_log[axis]     ? value[axis]
           : value[axis] > 0 ? math::log10(value[axis])
                             : std::numeric_limits<double>::quiet_NaN();
  };
  return {along(0), along(1)};
}

Vec2 ChartAxes::unscaled(const Vec2& scaled) const {
  return {is_log[0] ? math::pow(10, scaled.x) : scaled.x,
          is_log[1] ? math::pow(10, scaled.y) : scaled.y};
}

Vec2 ChartAxes::point_of(const Vec2& value) const {
  const Vec2 share = (scaled(value) - window.low) / (window.high - window.low);
  return corner + size * Vec2(share.x, 1 - share.y);
}

Vec2 ChartAxes::scaled_at(const Vec2& point) const {
  const Vec2 share = (point - corner) / size;
  return window.low + (window.high - window.low) * Vec2(share.x, 1 - share.y);
}

std::vector<Tick> ChartAxes::ticks(int axis, double spacing) const {
  const double apart = (window.high[axis] - window.low[axis]) * spacing / size[axis];
  if (is_log[axis] && window.high[axis] - window.low[axis] > 0.7)
    return logarithmic_ticks(window.low[axis], window.high[axis], apart);
  const Interval range{unscaled(window.low)[axis], unscaled(window.high)[axis]};
  const double wanted = (range.high - range.low) * spacing / size[axis];
  double step = round_number_above(wanted);
  const bool shows_no_scale = std::floor(range.high / step) <= std::ceil(range.low / step);
  constexpr double kClosestTicks = 0.6;  // of the spacing, before their labels touch
  if (shows_no_scale) step = round_number_above(kClosestTicks * wanted);
  std::vector<Tick> ticks;
  for (int i = 0; i < kMostTicks && (std::ceil(range.low / step) + i) * step <= range.high; ++i) {
    const double value = (std::ceil(range.low / step) + i) * step + 0.0;
    ticks.push_back({value, shown_number(value, 9)});
  }
  return ticks;
}

std::vector<std::vector<double>> tops_of(const Chart& chart) {
  std::vector<std::vector<double>> tops;
  for (const Series& series : chart.series) {
    std::vector<double>& top = tops.emplace_back(series.values);
    for (std::size_t i = 0;
         series.form == Series::Form::Stacked && tops.size() > 1 && i < top.size(); ++i)
      top[i] += tops[tops.size() - 2][i];
  }
  return tops;
}

ChartWindow whole_window(const Chart& chart) {
  const ChartAxes axes{.is_log = chart.is_log};
  Bounds bounds;
  for (const Vec2& value : drawn_values(chart))
    if (const Vec2 point = axes.scaled(value); is_point(point)) bounds.include({point, 0});
  for (const double x : chart.xs)
    if (const double along = axes.scaled({x, 1}).x; std::isfinite(along))
      std::tie(bounds.low.x, bounds.high.x) =
          std::pair(std::min(bounds.low.x, along), std::max(bounds.high.x, along));
  if (chart.x_name == Chart().x_name &&
      !(bounds.high.x > bounds.low.x)) {  // a run that has not begun
    bounds.low.x = std::isfinite(bounds.low.x) ? bounds.low.x : 0;
    bounds.high.x = bounds.low.x + 1;
  }
  if (chart.theory && !chart.heat) bounds = with_theory(bounds, chart, axes);
  const Vec2 xs = widened(bounds.low.x, bounds.high.x,
                          chart.heat || chart.is_over_time() ? 0 : kChartMargin / 2);
  const Vec2 ys = widened(bounds.low.y, bounds.high.y, chart.heat ? 0 : kChartMargin);
  return {{xs[0], ys[0]}, {xs[1], ys[1]}};
}

std::optional<LineFit> fit_line(const Chart& chart, const Series& series, const ChartAxes& axes) {
  std::vector<Vec2> points;
  Vec2 mean;
  for (std::size_t i = 0; i < series.values.size(); ++i)
    if (const Vec2 point = axes.scaled({chart.xs_of(series)[i], series.values[i]});
        is_point(point) && point.x >= axes.window.low.x && point.x <= axes.window.high.x)
      mean += points.emplace_back(point);
  mean /= static_cast<double>(points.size());
  Vec2 moments;
  for (const Vec2& point : points) moments += (point.x - mean.x) * (point - mean);
  if (!(moments.x > 0)) return std::nullopt;
  return LineFit{moments.y / moments.x, mean.y - moments.y / moments.x * mean.x};
}

std::optional<std::string> fit_text(const Chart& chart, const ChartWindow& window) {
  std::optional<LineFit> fit =
      chart.fitted ? fit_line(chart, chart.series[*chart.fitted], {window, chart.is_log})
                   : std::nullopt;
  if (!fit) return std::nullopt;
  if (std::abs(fit->intercept) < 1e-8 * (window.high.y - window.low.y)) fit->intercept = 0;
  const std::string slope = shown_number(fit->slope);
  const char* x = chart.is_log[0] ? "log x" : "x";
  if (chart.is_log[1])
    return fmt::format("{}: y = {} {}", chart.fit_name, shown_number(math::pow(10, fit->intercept)),
                       chart.is_log[0] ? "x^" + slope : "× 10^(" + slope + " x)");
  return fmt::format("{}: y = {} {} {} {}", chart.fit_name, slope, x,
                     fit->intercept < 0 ? "−" : "+", shown_number(std::abs(fit->intercept), 3));
}

}  // namespace carom
