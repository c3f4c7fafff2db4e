#pragma once

#include "core/io/files.hpp"
#include "core/sim/analysis/sweep.hpp"
#include "core/view/artist.hpp"
#include "core/view/chart_drawing.hpp"

namespace carom {

inline constexpr Color kPaper{1, 1, 1};

/// How a chart is made into a picture.
struct ChartShot {
  Vec2 size{1280, 720};  ///< in pixels
  std::optional<ChartWindow> window;
  Painter paint;  ///< needed only for a PNG
};

/// Throws InputError unless the name ends in .csv, .svg or .png.
void check_chart_name(const FilePath& path);

/// An SVG element, with a pixel to a point.
std::string chart_svg(const Chart& chart, const Vec2& size, const Color& background = kPaper);

/// As that ending says. The file is left for the caller to commit. Throws RunError.
void write_chart(const Chart& chart, const ChartShot& shot, AtomicFile& out);

/// A column for each parameter and each measure, and one for reasons if any run failed.
void write_sweep_table(const Sweep& sweep, AtomicFile& out);

}  // namespace carom
