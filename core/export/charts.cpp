#include "core/export/charts.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/base/words.hpp"
#include "core/export/markup.hpp"
#include "core/export/tables.hpp"
#include "core/io/picture_files.hpp"
#include "core/reflect/json/writer.hpp"

namespace carom {
namespace {

/// A picture is this many points high, however many pixels it has, and has this margin.
constexpr double kPictureHeight = 440;
constexpr double kPictureMargin = 14;

std::string number_cell(double value) {
  return std::isfinite(value) ? exact_text(value) : "";
}

/// A plain name needs no quotes.
std::string heading_cell(const std::string& text) {
  return names_in(text) == std::vector{text} ? text : csv_text(text);
}

void write_columns(const Chart& chart, AtomicFile& out) {
  std::vector<const Series*> columns;
  for (const Series& series : chart.series)
    if (series.own_xs.empty()) columns.push_back(&series);
  std::string heading = heading_cell(chart.x_heading.empty() ? with_unit(chart.x_name, chart.x_unit)
                                                             : chart.x_heading);
  for (const Series* series : columns)
    heading +=
        "," + heading_cell(!series->heading.empty()
                               ? series->heading
                               : with_unit(series->name.empty() ? chart.y_name : series->name,
                                           chart.y_unit));
  out.write(std::string(chart.x_heading.empty() ? kByteOrderMark : "") + heading +
            "\n");  // so that a spreadsheet reads the units
  for (std::size_t row = 0; row < chart.xs.size(); ++row) {
    out.write(number_cell(chart.xs[row]));
    for (const Series* series : columns) out.write("," + number_cell(series->values[row]));
    out.write("\n");
  }
}

std::string hex_color(const Color& color) {
  const glm::ivec3 bytes = round(clamp(color, 0.0, 1.0) * 255.0);
  return fmt::format("#{:02x}{:02x}{:02x}", bytes.r, bytes.g, bytes.b);
}

std::string svg_of(const ChartDrawing& drawing, const Vec2& pixels) {
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="0 0 {:.1f} {:.1f}" font-family="Inter, sans-serif" font-size="12.5">)"
      "\n"
      R"(<rect width="100%" height="100%" fill="{}"/>)"
      "\n",
      pixels.x, pixels.y, drawing.size.x, drawing.size.y, hex_color(drawing.background));
  for (const auto& [low, high, color] : drawing.patches)
    svg += fmt::format(
        R"(<rect x="{:.2f}" y="{:.2f}" width="{:.2f}" height="{:.2f}" fill="{}" shape-rendering="crispEdges"/>)"
        "\n",
        low.x, low.y, high.x - low.x, high.y - low.y, hex_color(color));
  for (const auto& [points, color, width] : drawing.strokes) {
    svg += fmt::format(
        R"(<polyline fill="none" stroke="{}" stroke-width="{}" stroke-linejoin="round" points=")",
        hex_color(color), width);
    for (const Vec2& point : points) svg += fmt::format("{:.2f},{:.2f} ", point.x, point.y);
    svg += "\"/>\n";
  }
  for (const auto& [centre, radius, color] : drawing.dots)
    svg += fmt::format(R"(<circle cx="{:.2f}" cy="{:.2f}" r="{}" fill="{}"/>)"
                       "\n",
                       centre.x, centre.y, radius, hex_color(color));
  for (const auto& [at, side, words, color] : drawing.texts)
    svg += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" fill="{}">{}</text>)"
                       "\n",
                       at.x, at.y + 4.5,
                       side == 0   ? "start"
                       : side == 1 ? "end"
                                   : "middle",
                       hex_color(color), xml_text(words));
  return svg + "</svg>\n";
}

ChartDrawing with_margin(ChartDrawing drawing) {
  drawing.size += 2 * kPictureMargin;
  for (ChartDrawing::Patch& patch : drawing.patches)
    patch = {patch.low + kPictureMargin, patch.high + kPictureMargin, patch.color};
  for (ChartDrawing::Stroke& stroke : drawing.strokes)
    for (Vec2& point : stroke.points) point += kPictureMargin;
  for (ChartDrawing::Dot& dot : drawing.dots) dot.centre += kPictureMargin;
  for (ChartDrawing::Text& text : drawing.texts) text.at += kPictureMargin;
  return drawing;
}

}  // namespace

void check_chart_name(const FilePath& path) {
  if (const std::string ending = extension_of(path);
      ending != ".csv" && ending != ".svg" && ending != ".png")
    throw InputError(at_source(printable(path.string(), 300)), Problem::Value,
                     "that format cannot be written here", "end the name in .csv, .svg or .png");
}

std::string chart_svg(const Chart& chart, const Vec2& size, const Color& background) {
  return svg_of(with_margin(draw_chart(chart, size - 2 * kPictureMargin, background)), size);
}

void write_chart(const Chart& chart, const ChartShot& shot, AtomicFile& out) {
  const std::string ending = extension_of(out.name());
  if (ending == ".csv") return write_columns(chart, out);
  const double scale = std::max(1.0, std::min(shot.size.x, shot.size.y) / kPictureHeight);
  const ChartDrawing drawing =
      with_margin(draw_chart(chart, shot.size / scale - 2 * kPictureMargin, kPaper, shot.window));
  if (ending == ".svg") return out.write(svg_of(drawing, shot.size));
  if (!shot.paint) throw RunError({}, Problem::System, "there is nothing to draw with");
  out.write(png_bytes(shot.paint(
      {},
      {.size = shot.size, .pixels_per_point = scale, .background = kPaper, .chart = &drawing})));
}

void write_sweep_table(const Sweep& sweep, AtomicFile& out) {
  const std::vector<SweepRow> rows = sweep.rows();
  const bool has_failures =
      std::ranges::any_of(rows, [](const SweepRow& row) { return !row.failure.empty(); });
  std::string heading;
  for (const SweepAxis& axis : sweep.axes()) heading += "," + axis.parameter;
  for (const Measure& measure : sweep.start().measures) heading += "," + heading_cell(measure.name);
  out.write(heading.substr(1) + (has_failures ? ",failure\n" : "\n"));
  for (std::size_t run = 0; run < rows.size(); ++run) {
    std::string line;
    for (const NamedNumber& each : sweep.values_of(run)) line += "," + exact_text(each.value);
    for (const std::optional<double>& value : rows[run].measures)
      line += "," + (value ? exact_text(*value) : "");
    if (has_failures) line += "," + (rows[run].failure.empty() ? "" : csv_text(rows[run].failure));
    if (rows[run].is_done) out.write(line.substr(1) + "\n");
  }
}

}  // namespace carom
