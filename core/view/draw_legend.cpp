#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/view/canvas.hpp"
#include "core/view/framing.hpp"

namespace carom {
namespace {

// In points.
constexpr double kLegendMargin = 14;
constexpr double kLegendRow = 22;
constexpr double kAxisLength = 22;
constexpr double kColorBar = 150;

/// Draws along the foot of the picture, in points from its left and its bottom.
struct Footer {
  const Canvas& canvas;

  double width() const {
    return (canvas.list.lens.size().x - 2 * canvas.viewpoint.margin) / canvas.list.pixels_per_point;
  }
  Vec2 pixel(const Vec2& at) const {
    return Vec2(canvas.viewpoint.margin, canvas.list.lens.size().y) +
           at * Vec2(1, -1) * canvas.list.pixels_per_point;
  }
  void line(const Vec2& from, const Vec2& to, const glm::vec4& color, float thickness,
            float taper = 1) const {
    canvas.list.strokes.push_back(
        {Vec3(pixel(from), 0), Vec3(pixel(to), 0), color, thickness, taper});
  }
  /// `side` is 0 for text that begins there, and 1 for text that ends there.
  void text(const Vec2& at, double side, std::string words, const Color& color) const {
    canvas.list.labels.push_back(
        {pixel(at), {side, 0.5}, std::move(words), color, canvas.inks.patch});
  }
};

void draw_axes(const Footer& footer) {
  const Canvas& canvas = footer.canvas;
  const Basis& basis = canvas.list.lens.basis();
  const Vec2 origin(kLegendMargin + kAxisLength + 8);
  for (int axis = 0; axis < 3; ++axis) {
    const Vec2 way(dot(canvas.to_world[axis], basis.right), dot(canvas.to_world[axis], basis.up));
    if (length(way) < 0.1) continue;
    const glm::vec4 ink = canvas.inks.legible(colors::kAxes[axis]);
    footer.line(origin, origin + kAxisLength * way, canvas.inks.patch, 4);
    footer.line(origin, origin + kAxisLength * way, ink, 2);
    footer.text(origin + kAxisLength * way + 9.0 * normalize(way), 0.5, std::string(1, "xyz"[axis]),
                glm::vec3(ink));
  }
}

/// The floor's spacing, or where there is none a bar that is true at the camera's target.
void draw_scale(const Footer& footer) {
  const Canvas& canvas = footer.canvas;
  Vec2 at(2 * (kLegendMargin + kAxisLength) + 8, kLegendMargin + 8);
  if (!canvas.pending.floor_note.empty())
    return footer.text(at, 0, canvas.pending.floor_note, canvas.inks.text);
  const double metres = grid_spacing(canvas.list.lens, canvas.list.pixels_per_point);
  const Vec2 end = at + Vec2(metres / canvas.point_size(canvas.focus()), 0);
  const glm::vec4 ink = with_opacity(canvas.inks.text);
  footer.line(at, end, ink, 1.5);
  for (const Vec2& tick : {at, end}) footer.line(tick - Vec2(0, 4), tick + Vec2(0, 4), ink, 1.5);
  footer.text(end + Vec2(4, 0), 0, shown_number(metres) + " m", canvas.inks.text);
}

void draw_arrow_key(const Footer& footer, const ArrowKey& key, const Vec2& end) {
  constexpr double kShortest = 34;
  constexpr double kHead = 11;
  const double points_per_unit =
      key.metres_per_unit / footer.canvas.point_size(footer.canvas.focus());
  const double size = round_number_above(kShortest / points_per_unit);
  const Vec2 foot = end - Vec2(size * points_per_unit, 0);
  const glm::vec4 ink = footer.canvas.inks.legible(key.color);
  footer.line(foot, end - Vec2(kHead, 0), ink, 2.5);
  footer.line(end - Vec2(kHead, 0), end, ink, 9, 0);
  footer.text(foot - Vec2(4, 0), 1,
              fmt::format("{} scale: {} {}", key.name, shown_number(size), key.unit),
              glm::vec3(ink));
}

void draw_color_key(const Footer& footer, const Legend& legend, const Vec2& end) {
  constexpr int kBands = 50;
  const Vec2 band(kColorBar / kBands, 0);
  const Vec2 start = end - Vec2(kColorBar, 0);
  for (int i = 0; i < kBands; ++i)
    footer.line(start + 1.0 * i * band, start + (i + 1.0) * band,
                with_opacity(heat_color((i + 0.5) / kBands)), 9);
  footer.text(start - Vec2(4, 0), 1,
              fmt::format("{} {} to {} {}", legend.title, shown_number(legend.range.low),
                          shown_number(legend.range.high), legend.unit),
              footer.canvas.inks.text);
}

}  // namespace

void draw_legend(const Canvas& canvas) {
  if (!canvas.viewpoint.is_annotated) return;
  const Footer footer{canvas};
  const Look& look = canvas.scene.look;
  if (canvas.shows_scale() && !has_fixed_eye(canvas.scene)) {
    draw_axes(footer);
    draw_scale(footer);
  }
  Vec2 end(footer.width() - kLegendMargin, kLegendMargin + 8 - kLegendRow);
  const auto next_row = [&] { return end += Vec2(0, kLegendRow); };
  if (canvas.tints.legend()) draw_color_key(footer, *canvas.tints.legend(), next_row());
  for (const ArrowKey& key : canvas.pending.keys) draw_arrow_key(footer, key, next_row());
  if (look.strobe)
    footer.text(next_row(), 1, "A flash every " + shown_number(*look.strobe) + " s",
                canvas.inks.text);
  if (!canvas.pending.hint.empty())
    footer.text(next_row(), 1, canvas.pending.hint, canvas.inks.text);
}

}  // namespace carom
