#include "ui/widgets/chart.hpp"

#include <fmt/format.h>

#include "core/view/chart_drawing.hpp"
#include "ui/widgets/basic.hpp"

namespace carom {
namespace {

constexpr double kChartZoomPerNotch = 0.8;
/// Of a window's own place: a narrower one would be lost in rounding.
constexpr double kNarrowestWindow = 1e-12;

/// Where a drawing lies in the window.
struct ChartSheet {
  Vec2 corner;
  double scale = 1;

  ImVec2 at(const Vec2& point) const { return imgui::vec(corner + scale * point); }
  Vec2 mouse() const { return (imgui::vec(ImGui::GetMousePos()) - corner) / scale; }
};

void paint_drawing(const Ui& ui, const ChartDrawing& drawing, const ChartSheet& sheet) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  for (const auto& [low, high, color] : drawing.patches)
    canvas.AddRectFilled(sheet.at(low), sheet.at(high), packed(color));
  for (const auto& [points, color, width] : drawing.strokes)
    for (std::size_t i = 1; i < points.size(); ++i)
      canvas.AddLine(sheet.at(points[i - 1]), sheet.at(points[i]), packed(color),
                     static_cast<float>(width) * ui.scale);
  for (const auto& [centre, radius, color] : drawing.dots)
    canvas.AddCircleFilled(sheet.at(centre), static_cast<float>(radius) * ui.scale, packed(color));
  ImGui::PushFont(ui.fonts.small);
  for (const auto& [at, side, words, color] : drawing.texts)
    draw_text(imgui::vec(round(imgui::vec(sheet.at(at)) -
                               Vec2(side * width_of(words), ImGui::GetTextLineHeight() / 2))),
              packed(color), words);
  ImGui::PopFont();
}

std::size_t least_by(std::size_t count, const std::function<double(std::size_t)>& gap_of) {
  std::size_t nearest = 0;
  double least = kInfinity;
  for (std::size_t i = 0; i < count; ++i)
    if (const double gap = gap_of(i); gap < least) std::tie(least, nearest) = std::pair(gap, i);
  return nearest;
}

/// Whether its curves may turn back on themselves, so that x alone does not say where they are.
bool is_path(const Chart& chart) {
  return !chart.times.empty() && !chart.is_over_time();
}

/// The same, or it is a cloud of points.
bool is_scattered(const Chart& chart) {
  return !chart.series.empty() && chart.series[0].own_xs.empty() &&
         (is_path(chart) || (chart.times.empty() && chart.series[0].form == Series::Form::Points));
}

Vec2 point_in_row(const Chart& chart, const ChartAxes& axes, std::size_t row) {
  return axes.point_of({chart.xs[row], is_scattered(chart) ? chart.series[0].values[row] : 1});
}

std::size_t row_near(const Chart& chart, const ChartAxes& axes, const Vec2& mouse) {
  return least_by(chart.xs.size(), [&](std::size_t row) {
    const Vec2 gap = point_in_row(chart, axes, row) - mouse;
    return is_scattered(chart) ? length(gap) : std::abs(gap.x);
  });
}

/// An upright line, or on a path a dot.
void mark_place(const Chart& chart, const ChartAxes& axes, const ChartSheet& sheet,
                const Vec2& point, ImU32 color) {
  const Vec2 far = axes.corner + axes.size;
  if (!(point.x >= axes.corner.x && point.x <= far.x + 1)) return;
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const auto width = static_cast<float>(sheet.scale);
  if (!is_scattered(chart))
    canvas.AddLine(sheet.at({point.x, axes.corner.y}), sheet.at({point.x, far.y}), color, width);
  else if (point.y >= axes.corner.y && point.y <= far.y)
    canvas.AddCircleFilled(sheet.at(point), 4 * width, color);
}

void mark_now(const Ui& ui, const Chart& chart, const ChartAxes& axes, const ChartSheet& sheet) {
  const double now = ui.scene().time;
  const std::size_t row =
      least_by(chart.times.size(), [&](std::size_t i) { return std::abs(chart.times[i] - now); });
  mark_place(chart, axes, sheet,
             is_path(chart) ? point_in_row(chart, axes, row) : axes.point_of({now, 1}),
             ui.palette.text);
}

void value_line(const Ui& ui, const std::string& name, double value, const std::string& unit,
                ImU32 color) {
  text(name, color);
  ImGui::SameLine();
  text(std::isfinite(value) ? fmt::format("{} {}", shown_number(value, 5), unit) : "none",
       ui.palette.text);
}

void read_cell(const Ui& ui, const Chart& chart, const ChartAxes& axes, const Vec2& mouse,
               std::size_t column) {
  const auto& [ys, cells] = *chart.heat;
  const std::size_t row = least_by(ys.size(), [&](std::size_t i) {
    return std::abs(axes.point_of({1, chart.heat->ys[i]}).y - mouse.y);
  });
  value_line(ui, chart.y_name, ys[row], chart.y_unit, ui.palette.dim);
  value_line(ui, cells.name, cells.values[column * ys.size() + row], "", ui.palette.accent);
}

void read_out(const Ui& ui, const Chart& chart, const ChartAxes& axes, const ChartSheet& sheet) {
  const std::size_t row = row_near(chart, axes, sheet.mouse());
  mark_place(chart, axes, sheet, point_in_row(chart, axes, row), ui.palette.dim);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui.px(10), ui.px(8)});
  ImGui::BeginTooltip();
  if (is_path(chart)) value_line(ui, "Time", chart.times[row], "s", ui.palette.dim);
  const bool is_named = !chart.categories.empty();
  if (!is_named) value_line(ui, chart.x_name, chart.xs[row], chart.x_unit, ui.palette.dim);
  for (const Series& series : chart.series)
    if (series.own_xs.empty() && row < series.values.size() &&
        !(is_named && std::isnan(series.values[row])))
      value_line(ui,
                 is_named              ? chart.categories[row]
                 : series.name.empty() ? chart.y_name
                                       : series.name,
                 series.values[row], chart.y_unit, packed(series.color));
  if (chart.heat)
    read_cell(ui, chart, axes, sheet.mouse(), row);
  else if (chart.theory)
    value_line(ui, "Theory", chart.theory(chart.xs[row]), chart.y_unit, ui.palette.dim);
  ImGui::EndTooltip();
  ImGui::PopStyleVar();
}

/// About the mouse. Over an axis's labels, only along that axis.
ChartWindow zoomed_window(const ChartAxes& axes, const Vec2& mouse, double notches) {
  Vec2 factor(std::pow(kChartZoomPerNotch, notches));
  if (mouse.x < axes.corner.x) factor.x = 1;
  if (mouse.y > axes.corner.y + axes.size.y) factor.y = 1;
  const Vec2 pivot = axes.scaled_at(mouse);
  const ChartWindow window{pivot + factor * (axes.window.low - pivot),
                           pivot + factor * (axes.window.high - pivot)};
  const Vec2 span = window.high - window.low;
  const bool is_usable = all(greaterThan(span, kNarrowestWindow * abs(pivot))) &&
                         all(lessThan(span, Vec2(1e100))) && all(greaterThan(span, Vec2(1e-100)));
  return is_usable ? window : axes.window;
}

void steer(const ChartAxes& axes, const ChartSheet& sheet, bool scrubs,
           std::optional<ChartWindow>& window) {
  const ImGuiIO& io = ImGui::GetIO();
  const Vec2 moved = imgui::vec(io.MouseDelta) / sheet.scale;
  if (ImGui::IsItemHovered() && io.MouseWheel != 0)
    window = zoomed_window(axes, sheet.mouse(), io.MouseWheel);
  if (ImGui::IsItemActive() && !ImGui::IsItemActivated() && !scrubs && moved != Vec2(0)) {
    const Vec2 shift = axes.scaled_at(Vec2(0)) - axes.scaled_at(moved);
    window = {axes.window.low + shift, axes.window.high + shift};
  }
  if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0)) window.reset();
}

double time_under(const Chart& chart, const ChartAxes& axes, const Vec2& mouse) {
  return is_path(chart) ? chart.times[row_near(chart, axes, mouse)]
                        : std::clamp(axes.unscaled(axes.scaled_at(mouse)).x, chart.times.front(),
                                     chart.times.back());
}

}  // namespace

std::optional<double> chart_widget(const Ui& ui, const Chart& chart, const Vec2& size,
                                   std::optional<ChartWindow>& window) {
  const ChartSheet sheet{imgui::vec(ImGui::GetCursorScreenPos()), ui.scale};
  // Its foot is left free for buttons.
  const imgui::MouseOnly mouse_only;
  ImGui::InvisibleButton("Chart", imgui::vec(max(size - Vec2(0, ImGui::GetTextLineHeight()), 1.0)),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  if (chart.xs.empty()) {
    const std::string excuse =
        chart.excuse.empty() ? "Let some time pass to see it plotted." : chart.excuse;
    draw_text(imgui::vec(round(sheet.corner + (size - Vec2(width_of(excuse), ui.px(20))) / 2.0)),
              ui.palette.dim, excuse);
    return std::nullopt;
  }
  const ChartDrawing drawing =
      draw_chart(chart, size / sheet.scale, unpacked(ui.palette.panel), window);
  ImGui::PushClipRect(imgui::vec(sheet.corner), imgui::vec(sheet.corner + size), true);
  paint_drawing(ui, drawing, sheet);
  if (!chart.times.empty()) mark_now(ui, chart, drawing.axes, sheet);
  if (ImGui::IsItemHovered()) read_out(ui, chart, drawing.axes, sheet);
  ImGui::PopClipRect();
  const bool scrubs = !chart.times.empty() && ImGui::IsMouseDown(0) && !ImGui::GetIO().KeyShift;
  // A click on a zoomed chart may be half of the double click that shows all of it.
  const bool seeks = ImGui::IsMouseDragging(0, 2) || (!window && ImGui::IsItemActivated());
  steer(drawing.axes, sheet, scrubs, window);
  return scrubs && seeks && ImGui::IsItemActive()
             ? std::optional(time_under(chart, drawing.axes, sheet.mouse()))
             : std::nullopt;
}

}  // namespace carom
