#include "core/view/chart_drawing.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/view/chart_marks.hpp"
#include "core/view/inks.hpp"
#include "core/view/tints.hpp"

namespace carom {
namespace {

// In points.
constexpr double kTextRow = kLetterSize.y;
constexpr double kKeyWidth = 20;
constexpr Vec2 kTickSpacing{64, 26};

constexpr double kMostPathStretch = 6;

/// An intercept that is only rounding reads 0.
class ChartPainter {
 public:
  ChartPainter(const Chart& chart, const Vec2& size, const Color& background)
      : chart_(chart), inks_(background, false), drawing_{size, background} {}

  ChartDrawing paint(const std::optional<ChartWindow>& window) {
    drawing_.axes = {window ? *window : whole_window(chart_), chart_.is_log};
    const std::optional<LineFit> fit =
        chart_.fitted ? fit_line(chart_, chart_.series[*chart_.fitted], drawing_.axes)
                      : std::nullopt;
    add_headings();
    place_axes();
    if (!window) match_scales();
    add_grid();
    add_series();
    add_peaks();
    if (chart_.theory && !chart_.heat) add_dashes(drawing_, chart_.theory, inks_.text);
    if (fit) add_fit(*fit);
    for (ChartDrawing::Text& text : drawing_.texts)
      text.words = with_decimal_mark(std::move(text.words), chart_.decimal_mark);
    return std::move(drawing_);
  }

 private:
  Color faded(const Color& color, double strength) const {
    return mix(drawing_.background, color, strength);
  }
  Color ink_of(const Series& series) const { return glm::vec3(inks_.legible(series.color)); }

  /// Goes on to the next line if it must.
  void make_room(double width) {
    if (pen_.x > 0 && pen_.x + width > drawing_.size.x) pen_ = {0, pen_.y + kTextRow};
  }

  void add_words(const std::string& words, const Color& color) {
    if (words.empty()) return;
    make_room(width_of_text(words));
    drawing_.texts.push_back({pen_, 0, words, color});
    pen_.x += width_of_text(words) + 14;
  }

  /// A stroke in some pieces, or in none a dot.
  void add_key(const std::string& words, const Color& color, int pieces) {
    if (words.empty()) return;
    make_room(kKeyWidth + width_of_text(words));
    for (int i = 0; i < pieces; ++i)
      drawing_.strokes.push_back(
          {{pen_ + Vec2(9 * i, 0), pen_ + Vec2(pieces == 1 ? 15 : 9 * i + 6, 0)}, color, 2.5});
    if (pieces == 0) drawing_.dots.push_back({pen_ + Vec2(10, 0), 3.5, color});
    pen_.x += kKeyWidth;
    add_words(words, faded(inks_.text, 0.75));
  }

  void add_headings() {
    add_words(chart_.title, inks_.text);
    if (!chart_.title.empty()) make_room(kInfinity);
    add_words(with_unit(chart_.y_name, chart_.y_unit), inks_.text);
    for (const Series& series : chart_.series)
      add_key(series.name,
              series.form == Series::Form::Faint ? faded(ink_of(series), 0.35) : ink_of(series),
              series.form == Series::Form::Points ? 0 : 1);
    if (chart_.theory && !chart_.heat) add_key(chart_.theory_name, inks_.text, 2);
    if (const std::optional<std::string> fit = fit_text(chart_, drawing_.axes.window))
      add_key(*fit, glm::vec3(inks_.legible(colors::kVermilion)), 1);
    drawing_.texts.push_back({drawing_.size - Vec2(8, kTextRow / 2), 1,
                              with_unit(chart_.x_name, chart_.x_unit), inks_.text});
  }

  void place_axes() {
    ChartAxes& axes = drawing_.axes;
    axes.corner.y = pen_.y + kTextRow - 2;
    axes.size.y = std::max(drawing_.size.y - axes.corner.y - 2 * kTextRow, 1.0);
    axes.corner.x = 34;
    for (const Tick& tick : axes.ticks(1, kTickSpacing.y))
      axes.corner.x = std::max(axes.corner.x, width_of_text(tick.label) + 8);
    axes.size.x = std::max(drawing_.size.x - axes.corner.x - 16, 1.0);
  }

  /// A path through space keeps its shape, unless that would leave it a sliver.
  void match_scales() {
    ChartAxes& axes = drawing_.axes;
    const Vec2 scales = (axes.window.high - axes.window.low) / axes.size;
    const double scale = std::max(scales.x, scales.y);
    if (chart_.times.empty() || chart_.is_over_time() || chart_.x_unit != "m" ||
        chart_.y_unit != "m" || chart_.is_log[0] || chart_.is_log[1] ||
        scale > kMostPathStretch * std::min(scales.x, scales.y))
      return;
    const Vec2 middle = (axes.window.low + axes.window.high) / 2.0;
    axes.window = {middle - scale * axes.size / 2.0, middle + scale * axes.size / 2.0};
  }

  std::vector<Tick> ticks_along(int axis) const {
    if (axis == 1 || chart_.categories.empty())
      return drawing_.axes.ticks(axis, kTickSpacing[axis]);
    std::vector<Tick> ticks;
    for (const std::string& name : chart_.categories)
      ticks.push_back({static_cast<double>(ticks.size()), name});
    return ticks;
  }

  /// A label is left out where it would cover a greater peak's.
  void add_peaks() {
    std::vector<Vec2> labelled;
    for (const Vec2& peak : chart_.peaks) {
      const std::size_t before = drawing_.dots.size();
      add_dots(drawing_, std::array{peak.x}, std::array{peak.y}, inks_.text, 2.8);
      const std::string words = fmt::format("{} {}", shown_number(peak.x), chart_.x_unit);
      const Vec2 at = drawing_.axes.point_of(peak);
      const auto is_near = [&](const Vec2& other) {
        return all(lessThan(abs(other - at), Vec2(width_of_text(words), kTextRow)));
      };
      if (drawing_.dots.size() == before || std::ranges::any_of(labelled, is_near)) continue;
      labelled.push_back(at);
      const bool fits = at.x + width_of_text(words) < drawing_.size.x - 8;
      drawing_.texts.push_back({at + Vec2(fits ? 6 : -6, -4), fits ? 0.0 : 1.0, words, inks_.text});
    }
  }

  /// Of its line of the grid.
  double strength_of(const Tick& tick, int axis) const {
    if (axis == 0 && !chart_.categories.empty()) return 0;
    return tick.value == 0 ? 0.45 : tick.label.empty() ? 0.06 : 0.13;
  }

  void add_grid() {
    const ChartAxes& axes = drawing_.axes;
    for (const int axis : {0, 1}) {
      for (const Tick& tick : ticks_along(axis)) {
        Vec2 from = axes.corner + Vec2(0, axes.size.y);
        Vec2 to = axes.corner + Vec2(axes.size.x, 0);
        from[axis] = to[axis] = std::floor(axes.point_of(Vec2(tick.value))[axis]) + 0.5;
        const Color ink = faded(inks_.text, strength_of(tick, axis));
        Vec2 half;
        half[axis] = 0.5;
        drawing_.patches.push_back({min(from, to) - half, max(from, to) + half, ink});
        if (!tick.label.empty())
          drawing_.texts.push_back({from + (axis == 0 ? Vec2(0, 11) : Vec2(-5, 0)),
                                    axis == 0 ? 0.5 : 1, tick.label, faded(inks_.text, 0.65)});
      }
    }
  }

  void add_series() {
    using Form = Series::Form;
    const std::vector<std::vector<double>> tops = tops_of(chart_);
    for (const Series& series : chart_.series)
      if (series.form == Form::Faint)
        add_curve(drawing_, chart_.xs_of(series), series.values, faded(ink_of(series), 0.35), 1.6);
    for (std::size_t i = 0; i < tops.size(); ++i) {
      const Series& series = chart_.series[i];
      const std::vector<double>& xs = chart_.xs_of(series);
      if (series.form == Form::Line || series.form == Form::Joined)
        add_curve(drawing_, xs, tops[i], ink_of(series), 1.8);
      if (series.form == Form::Points ||
          (series.form == Form::Joined &&
           8 * static_cast<double>(xs.size()) < drawing_.axes.size.x))
        add_dots(drawing_, xs, tops[i], ink_of(series), 2.8);
      if (series.form == Form::Bars) add_bars(drawing_, xs, tops[i], faded(series.color, 0.8));
      if (series.form == Form::Stacked)
        add_band(drawing_, xs, i > 0 ? tops[i - 1] : std::span<const double>(), tops[i],
                 faded(series.color, 0.7));
    }
    if (chart_.heat) add_heat_key(add_heat_map(drawing_, chart_.xs, *chart_.heat));
  }

  void add_heat_key(const Interval& range) {
    constexpr int kBands = 30;
    if (range.low > range.high) return;
    const std::string high = shown_number(range.high, 3);
    Vec2 at(drawing_.size.x - 20 - width_of_text(high) - 2 * kBands, pen_.y);
    drawing_.texts.push_back(
        {at - Vec2(4, 0), 1,
         fmt::format("{}  {}", chart_.heat->cells.name, shown_number(range.low, 3)), inks_.text});
    for (int i = 0; i < kBands; ++i, at.x += 2)
      drawing_.patches.push_back(
          {at - Vec2(0, 5), at + Vec2(2, 5), heat_color((i + 0.5) / kBands)});
    drawing_.texts.push_back({at + Vec2(4, 0), 0, high, inks_.text});
  }

  void add_fit(const LineFit& fit) {
    const ChartAxes& axes = drawing_.axes;
    const auto end = [&](double x) { return axes.unscaled({x, fit.intercept + fit.slope * x}); };
    const Vec2 first = end(axes.window.low.x);
    const Vec2 last = end(axes.window.high.x);
    add_curve(drawing_, std::array{first.x, last.x}, std::array{first.y, last.y},
              glm::vec3(inks_.legible(colors::kVermilion)), 1.2);
  }

  const Chart& chart_;
  Inks inks_;
  ChartDrawing drawing_;
  Vec2 pen_{0, kTextRow / 2};
};

}  // namespace

ChartDrawing draw_chart(const Chart& chart, const Vec2& size, const Color& background,
                        const std::optional<ChartWindow>& window) {
  return ChartPainter(chart, size, background).paint(window);
}

// It has only strokes, so a patch is a wide one, and a dot is a few that cross.
DrawList draw_list_of(const ChartDrawing& drawing, double pixels_per_point) {
  DrawList list{.lens = Lens({{0, 0, 1}}, round(drawing.size * pixels_per_point), {{}, 1}),
                .background = drawing.background,
                .pixels_per_point = pixels_per_point};
  const auto add = [&](const Vec2& from, const Vec2& to, const Color& color, double width) {
    list.strokes.push_back({Vec3(from * pixels_per_point, 0), Vec3(to * pixels_per_point, 0),
                            with_opacity(color), static_cast<float>(width)});
  };
  for (const auto& [corner, opposite, color] : drawing.patches) {
    const Vec2 low = round(corner * pixels_per_point) / pixels_per_point;
    const Vec2 high = round(opposite * pixels_per_point) / pixels_per_point;
    add({low.x, (low.y + high.y) / 2}, {high.x, (low.y + high.y) / 2}, color, high.y - low.y);
  }
  for (const auto& [points, color, width] : drawing.strokes)
    for (std::size_t i = 1; i < points.size(); ++i) add(points[i - 1], points[i], color, width);
  for (const auto& [centre, radius, color] : drawing.dots)
    for (const Vec2& way : {Vec2(1, 0), Vec2(0, 1), Vec2(0.707, 0.707), Vec2(0.707, -0.707)})
      add(centre - radius * way, centre + radius * way, color, 0.83 * radius);
  for (const auto& [at, side, words, color] : drawing.texts)
    list.labels.push_back(
        {(at + Vec2(8 * side - 4, 0)) * pixels_per_point, {side, 0.5}, words, color});
  return list;
}

}  // namespace carom
