#include "ui/widgets/chart.hpp"

#include <fmt/format.h>

#include <tuple>

#include "core/view/tints.hpp"
#include "ui/widgets/basic.hpp"

namespace carom {
namespace {

using Form = Series::Form;

/// The height of each series at each x: for a stacked one, with those below it.
std::vector<std::vector<double>> tops_of(const Chart& chart) {
  std::vector<std::vector<double>> tops;
  for (const Series& series : chart.series) {
    std::vector<double>& top = tops.emplace_back(series.values);
    for (std::size_t i = 0; series.form == Form::Stacked && tops.size() > 1 && i < top.size(); ++i)
      top[i] += tops[tops.size() - 2][i];
  }
  return tops;
}

struct Axes {
  Vec2 low;  ///< of the numbers
  Vec2 high;
  Vec2 step;  ///< between ticks
  Area area;

  Axes(const Ui& ui, const Chart& chart, const std::vector<std::vector<double>>& tops,
       const Area& room)
      : area(room) {
    if (chart.series[0].form == Form::Stacked) high.y = tops[0][0];
    for (const std::vector<double>& top : tops) {
      low.y = std::min(low.y, std::ranges::min(top));
      high.y = std::max(high.y, std::ranges::max(top));
    }
    if (high.y - low.y < 1e-12) std::tie(low.y, high.y) = std::pair(-1, 1);
    const double margin = chart.is_over_time() ? 0 : chart.xs[0];
    low.x = chart.xs.front() - margin;
    high.x = std::max(chart.xs.back() + margin, low.x + 1e-6);
    step = {round_number_above((high.x - low.x) * ui.px(70) / area.size.x),
            round_number_above((high.y - low.y) * ui.px(24) / area.size.y)};
    low.y -= low.y < 0 ? 0.04 * (high.y - low.y) : 0;
    high.y += 0.04 * (high.y - low.y);
  }

  ImVec2 at(double x, double y) const {
    return imgui::vec(area.corner + area.size * Vec2(x - low.x, high.y - y) / (high - low));
  }
  double x_at(double pixel) const {
    return low.x + (high.x - low.x) * std::clamp((pixel - area.corner.x) / area.size.x, 0.0, 1.0);
  }
};

void draw_grid(const Ui& ui, const Chart& chart, const Axes& axes) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const float line = ImGui::GetTextLineHeight();
  for (int axis = 0; axis < 2; ++axis) {
    for (int tick = 0; tick < 100; ++tick) {
      const double value = (std::ceil(axes.low[axis] / axes.step[axis]) + tick) * axes.step[axis];
      if (value > axes.high[axis]) break;
      const ImVec2 from = axis == 0 ? axes.at(value, axes.low.y) : axes.at(axes.low.x, value);
      canvas.AddLine(from, axis == 0 ? axes.at(value, axes.high.y) : axes.at(axes.high.x, value),
                     value == 0 ? ui.palette.dim : ui.palette.border);
      const std::string label = axis == 0
                                    ? fmt::format("{} {}", shown_number(value, 6), chart.x_unit)
                                    : shown_number(value);
      draw_text(imgui::vec(round(
                    axis == 0 ? Vec2(from.x - width_of(label) / 2, from.y + ui.px(3))
                              : Vec2(from.x - width_of(label) - ui.px(6), from.y - line / 2))),
                ui.palette.dim, label);
    }
  }
}

/// Passes over samples that would not move the line, which keeps spikes.
void draw_line(const Ui& ui, const Chart& chart, const std::vector<double>& values, ImU32 color,
               const Axes& axes) {
  ImVec2 last = axes.at(chart.xs[0], values[0]);
  for (std::size_t i = 1; i < values.size(); ++i) {
    const ImVec2 next = axes.at(chart.xs[i], values[i]);
    if (next.x - last.x < 2 && std::abs(next.y - last.y) < 2 && i + 1 < values.size()) continue;
    ImGui::GetWindowDrawList()->AddLine(std::exchange(last, next), next, color, 1.6F * ui.scale);
  }
}

/// A column of pixels at a time, so that a band has no seams. The lowest stands on the foot of the
/// plot, since it may be negative.
void draw_band(const Chart& chart, const std::vector<double>* floor, const std::vector<double>& top,
               ImU32 color, const Axes& axes) {
  std::size_t i = 0;
  for (int column = 0; column < axes.area.size.x && top.size() > 1; ++column) {
    const double pixel = axes.area.corner.x + column;
    const double x = axes.x_at(pixel);
    while (i + 2 < top.size() && chart.xs[i + 1] < x) ++i;
    const auto height = [&](const std::vector<double>& of) {
      return glm::mix(of[i], of[i + 1], (x - chart.xs[i]) / (chart.xs[i + 1] - chart.xs[i]));
    };
    ImGui::GetWindowDrawList()->AddRectFilled(
        imgui::vec(Vec2(pixel, axes.at(x, height(top)).y)),
        imgui::vec(Vec2(pixel + 1, axes.at(x, floor != nullptr ? height(*floor) : axes.low.y).y)),
        color);
  }
}

void draw_bars(const Chart& chart, const std::vector<double>& values, ImU32 color,
               const Axes& axes) {
  const double half = 0.88 * chart.xs[0];
  for (std::size_t i = 0; i < values.size(); ++i)
    ImGui::GetWindowDrawList()->AddRectFilled(axes.at(chart.xs[i] - half, values[i]),
                                              axes.at(chart.xs[i] + half, 0), color);
}

void draw_legend(const Ui& ui, const Chart& chart, ImVec2 at) {
  const bool is_tight = ImGui::GetWindowWidth() < ui.px(520);
  ImGui::PushFont(is_tight ? ui.fonts.small : ui.fonts.regular);
  draw_text(at, ui.palette.text, chart.y_unit);
  at.x += std::max(ui.px(is_tight ? 0 : 52), width_of(chart.y_unit) + ui.px(12));
  for (const Series& series : chart.series) {
    ImGui::GetWindowDrawList()->AddCircleFilled(
        {at.x + ui.px(4), at.y + ImGui::GetTextLineHeight() / 2}, ui.px(4), packed(series.color));
    draw_text({at.x + ui.px(13), at.y}, ui.palette.dim, series.name);
    at.x += std::round(width_of(series.name)) + ui.px(is_tight ? 20 : 28);
  }
  ImGui::PopFont();
}

void read_out(const Ui& ui, const Chart& chart, const Axes& axes, double x) {
  const auto row = static_cast<std::size_t>(
      std::ranges::min_element(chart.xs, {}, [x](double each) { return std::abs(each - x); }) -
      chart.xs.begin());
  ImGui::GetWindowDrawList()->AddLine(axes.at(chart.xs[row], axes.low.y),
                                      axes.at(chart.xs[row], axes.high.y), ui.palette.dim);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui.px(10), ui.px(8)});
  ImGui::BeginTooltip();
  bold_text(ui,
            fmt::format("{} {} {}", chart.x_name, shown_number(chart.xs[row], 5), chart.x_unit));
  for (const Series& series : chart.series) {
    text(series.name, packed(series.color));
    ImGui::SameLine();
    text(fmt::format("{} {}", shown_number(series.values[row], 5), chart.y_unit), ui.palette.text);
  }
  ImGui::EndTooltip();
  ImGui::PopStyleVar();
}

}  // namespace

std::optional<double> chart_widget(const Ui& ui, const Chart& chart, const Vec2& size,
                                   std::optional<double> cursor) {
  const Vec2 corner = imgui::vec(ImGui::GetCursorScreenPos());
  ImGui::InvisibleButton("Chart", imgui::vec(max(size, 1.0)));
  if (chart.xs.size() < 2) {
    const std::string_view excuse =
        chart.excuse.empty() ? "Let some time pass to see it plotted." : chart.excuse;
    draw_text(imgui::vec(round(corner + (size - Vec2(width_of(excuse), ui.px(20))) / 2.0)),
              ui.palette.dim, excuse);
    return std::nullopt;
  }
  const std::vector<std::vector<double>> tops = tops_of(chart);
  const Axes axes(
      ui, chart, tops,
      {corner + Vec2(ui.px(52), ui.px(23)), max(size - Vec2(ui.px(72), ui.px(44)), 1.0)});
  draw_grid(ui, chart, axes);
  draw_legend(ui, chart, imgui::vec(corner));
  for (std::size_t i = 0; i < tops.size(); ++i) {
    const ImU32 color = packed(chart.series[i].color);
    if (chart.series[i].form == Form::Line) draw_line(ui, chart, tops[i], color, axes);
    if (chart.series[i].form == Form::Bars) draw_bars(chart, tops[i], faded(color, 0.8F), axes);
    if (chart.series[i].form == Form::Stacked)
      draw_band(chart, i > 0 ? &tops[i - 1] : nullptr, tops[i], faded(color, 0.7F), axes);
  }
  if (cursor && *cursor >= axes.low.x && *cursor <= axes.high.x)
    ImGui::GetWindowDrawList()->AddLine(axes.at(*cursor, axes.low.y), axes.at(*cursor, axes.high.y),
                                        ui.palette.text, 1.5F * ui.scale);
  const double x = axes.x_at(ImGui::GetMousePos().x);
  if (ImGui::IsItemHovered()) read_out(ui, chart, axes, x);
  return ImGui::IsItemActive() ? std::optional(x) : std::nullopt;
}

}  // namespace carom
