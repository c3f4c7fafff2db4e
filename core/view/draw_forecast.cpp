#include "core/sim/analysis/forecast.hpp"
#include "core/view/canvas.hpp"
#include "core/view/vectors.hpp"

namespace carom {
namespace {

constexpr std::size_t kMaxDrawn = 12;
constexpr Color kSureColor{1, 0.86, 0.3};
constexpr Color kDoomedColor{0.75, 0.78, 0.85};
constexpr Color kDroppedColor{1, 0.36, 0.3};

/// A dashed line along a path.
void draw_path(const Path& path, double seconds, const glm::vec4& color, float width,
               const Canvas& canvas) {
  const double points = distance(path.position, path.position_at(seconds)) /
                        std::abs(canvas.point_size(path.position));
  const int dashes = static_cast<int>(std::clamp(points / 10, 4.0, 80.0));
  for (int i = 0; i < dashes; ++i)
    canvas.add_line(path.position_at(seconds * i / dashes),
                    path.position_at(seconds * (i + 0.6) / dashes), color, width);
}

void draw_prediction(const Prediction& prediction, const glm::vec4& color, float width,
                     const Canvas& canvas) {
  const Impact& impact = prediction.impact;
  draw_path(prediction.path_a, impact.time - prediction.made_at, color, width, canvas);
  if (impact.b.id != kNoObject)
    draw_path(prediction.path_b, impact.time - prediction.made_at, color, width, canvas);
  canvas.add_dot(impact.position, color);
}

void draw_tangent_plane(const Prediction& prediction, const Canvas& canvas) {
  const Impact& impact = prediction.impact;
  const Vec3 u = std::max(3 * prediction.reach, 60 * canvas.point_size(impact.position)) *
                 perpendicular(impact.normal);
  const Vec3 v = cross(impact.normal, u);
  canvas.add(canvas.square(), {.glow = 1, .casts_shadow = false, .two_sided = true},
             canvas.instance({u, v, impact.normal},
                             impact.position + canvas.point_size(impact.position) * impact.normal,
                             with_opacity(kSureColor, 0.28)));
  for (const auto& [side, along] : {std::pair(u, v), {-u, v}, {v, u}, {-v, u}})
    canvas.add_line(impact.position + (side - along) / 2.0, impact.position + (side + along) / 2.0,
                    canvas.inks.legible(kSureColor, 0.8), 1);
}

/// Each ball where it will touch, with its velocity coming in and going out.
void draw_in_detail(const Prediction& prediction, const Canvas& canvas) {
  const Impact& impact = prediction.impact;
  const double seconds = arrow_seconds(canvas.frame);
  draw_tangent_plane(prediction, canvas);
  for (const auto& [party, side] : {std::pair(impact.a, 1.0), {impact.b, -1.0}}) {
    const std::optional<std::size_t> ball = index_in<Ball>(canvas.scene, party.id);
    if (!ball) continue;
    const double radius = canvas.scene.balls[*ball].radius;
    const Vec3 centre = impact.position + side * radius * impact.normal;
    canvas.add_ring({centre, radius}, with_opacity(canvas.inks.text), 1.5);
    canvas.add_arrow(centre - seconds * party.before, centre, with_opacity(canvas.inks.text), 2);
    canvas.add_arrow(centre, centre + seconds * party.after, canvas.inks.legible(kVelocityColor),
                     2.5);
  }
}

}  // namespace

void draw_forecast(const Canvas& canvas) {
  const Forecast* forecast = canvas.viewpoint.forecast;
  if (forecast == nullptr) return;
  const std::optional<std::size_t> picked = canvas.viewpoint.picked_event;
  canvas.on_top([&] {
    for (const Prediction& each : forecast->dropped)
      draw_prediction(each, with_opacity(kDroppedColor, 0.8), 1.5, canvas);
    for (std::size_t i = 0; i < forecast->queue.size(); ++i) {
      const Prediction& each = forecast->queue[i];
      if (i >= kMaxDrawn && i != picked) continue;
      draw_prediction(
          each,
          canvas.inks.legible(each.spoiler ? kDoomedColor : kSureColor, i == picked ? 1 : 0.6),
          i == picked ? 2.5F : 1.25F, canvas);
      if (i == picked) draw_in_detail(each, canvas);
    }
    if (!picked && forecast->last) draw_in_detail(*forecast->last, canvas);
  });
}

}  // namespace carom
