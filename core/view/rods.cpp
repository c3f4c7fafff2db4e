#include "core/view/rods.hpp"

#include <algorithm>
#include <utility>

#include "core/base/math.hpp"
#include "core/view/structures.hpp"

namespace carom {
namespace {

constexpr double kMostCoilTurns = 9;

}  // namespace

// It is darker on its far side.
void draw_coil(const Rod& rod, const Vec2& ball_radii, const Color& color, const Canvas& canvas) {
  // Few enough turns to be told apart, however far it is stretched.
  const double points = std::max(rod.relaxed - ball_radii.x - ball_radii.y, rod.relaxed / 3) /
                        canvas.point_size(canvas.focus());
  const double turns = std::round(std::clamp(points / 7, 2.0, kMostCoilTurns));
  const int pieces = 20 * static_cast<int>(turns);
  const Vec3 along = normalize(rod.span);
  const Vec3 u = perpendicular(along);
  const Vec2 ends = min(1.25 * ball_radii / length(rod.span), 0.3);
  const double radius = kCoilRadius * rod.radius;
  const auto width =
      static_cast<float>(std::clamp(0.3 * radius / canvas.point_size(rod.start), 1.3, 5.0));
  const Vec3 toward_eye = unit_or(canvas.eye() - rod.start, u);
  Vec3 last = rod.start;
  for (int i = 0; i <= pieces; ++i) {
    const double angle = 2 * kPi * turns * i / pieces;
    const Vec3 out =
        i % pieces == 0 ? Vec3(0) : math::cos(angle) * u + math::sin(angle) * cross(along, u);
    const Vec3 next =
        rod.start + glm::mix(ends.x, 1 - ends.y, 1.0 * i / pieces) * rod.span + radius * out;
    canvas.add_line(std::exchange(last, next), next,
                    with_opacity(color * (0.8 + 0.2 * dot(out, toward_eye))), width);
  }
  canvas.add_line(last, rod.start + rod.span, with_opacity(0.8 * color), width);
}

void draw_rod_outline(const Rod& rod, const glm::vec4& color, float width, const Canvas& canvas) {
  const Vec3 side = rod.radius * unit_or(cross(rod.span, canvas.eye() - rod.start), Vec3(0));
  for (const Vec3& from : {rod.start + side, rod.start - side})
    canvas.add_line(from, from + rod.span, color, width);
}

}  // namespace carom
