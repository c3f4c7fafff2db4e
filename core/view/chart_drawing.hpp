#pragma once

#include "core/view/chart_axes.hpp"
#include "core/view/draw_list.hpp"

namespace carom {

/// A chart as shapes and text, in points from its top left. The window, an SVG and a PNG all show
/// this, in the order of its members.
struct ChartDrawing {
  struct Patch {
    Vec2 low;
    Vec2 high;
    Color color;
  };
  struct Stroke {
    std::vector<Vec2> points;
    Color color;
    double width = 1;
  };
  struct Dot {
    Vec2 centre;
    double radius = 0;
    Color color;
  };
  struct Text {
    Vec2 at;          ///< halfway up it
    double side = 0;  ///< 0 if it begins there, ½ for its middle and 1 for its end
    std::string words;
    Color color;
  };

  Vec2 size;
  Color background;
  ChartAxes axes;
  std::vector<Patch> patches;
  std::vector<Stroke> strokes;
  std::vector<Dot> dots;
  std::vector<Text> texts;
};

/// Without a window, the whole.
ChartDrawing draw_chart(const Chart& chart, const Vec2& size, const Color& background,
                        const std::optional<ChartWindow>& window = {});

/// For the renderer.
DrawList draw_list_of(const ChartDrawing& drawing, double pixels_per_point);

}  // namespace carom
