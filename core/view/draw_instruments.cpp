#include <fmt/format.h>

#include "core/base/math.hpp"
#include "core/base/words.hpp"
#include "core/reflect/pointer.hpp"
#include "core/sim/analysis/variables.hpp"
#include "core/view/canvas.hpp"

namespace carom {
namespace {

constexpr int kMostGraduations = 400;

void draw_instrument(const Ruler& ruler, const glm::vec4& ink, const Canvas& canvas) {
  const auto& [from, to] = ruler.points;
  const double span = reading_of(ruler);
  const Vec3 along = unit_or(to - from, Vec3(1, 0, 0));
  const Vec3 side = canvas.point_size(from) * unit_or(cross(canvas.eye() - from, along), Vec3(0));
  const double step = round_number_above(7 * canvas.point_size(from));
  canvas.add_line(from, to, ink, 2);
  for (int i = 1; i < kMostGraduations && i * step < span; ++i)
    canvas.add_line(from + i * step * along,
                    from + i * step * along + (i % 5 == 0 ? 8.0 : 4.0) * side, ink, 1);
  for (const Vec3& end : ruler.points) canvas.add_line(end - 5.0 * side, end + 11.0 * side, ink, 2);
  const Vec3 middle = (from + to) / 2.0;
  canvas.add_label(middle, middle - 3.0 * side, shown_number(span) + " m", glm::vec3(ink));
}

void draw_instrument(const Protractor& protractor, const glm::vec4& ink, const Canvas& canvas) {
  constexpr double kGraduation = 5 * kDegree;
  const Vec3& corner = protractor.points[1];
  const Vec3 first = unit_or(protractor.points[0] - corner, Vec3(1, 0, 0));
  const Vec3 second = unit_or(protractor.points[2] - corner, first);
  const Vec3 beside = unit_or(across(second, first), perpendicular(first));
  const double angle = reading_of(protractor) * kDegree;
  const auto at = [&](double turn, double points) {
    return corner + points * canvas.point_size(corner) *
                        (math::cos(turn) * first + math::sin(turn) * beside);
  };
  for (const Vec3& end : protractor.points)
    if (end != corner) canvas.add_line(corner, end, ink, 2);
  for (int i = 0; i * kGraduation < angle; ++i) {
    canvas.add_line(at(i * kGraduation, 50), at(std::min((i + 1) * kGraduation, angle), 50), ink,
                    1.5);
    canvas.add_line(at(i * kGraduation, 50), at(i * kGraduation, i % 3 == 0 ? 42 : 46), ink, 1);
  }
  canvas.add_label(corner, at(angle / 2, 54), fmt::format("{:.1f}°", angle / kDegree),
                   glm::vec3(ink));
}

/// A ring with a cross in it.
void mark_centre_of_mass(const Canvas& canvas) {
  const Vec3 centre = centre_of_mass(canvas.scene).position;
  const Basis& basis = canvas.list.lens.basis();
  for (const auto& [ink, width] :
       {std::pair(canvas.inks.patch, 4.0F), {with_opacity(canvas.inks.text), 1.6F}}) {
    canvas.add_ring({centre, 0}, ink, width, 6);
    for (const Vec3& way : {basis.right, basis.up}) {
      const Vec3 arm = 10 * canvas.point_size(centre) * way * canvas.to_world;
      canvas.add_line(centre - arm, centre + arm, ink, width);
    }
  }
}

}  // namespace

void draw_instruments(const Canvas& canvas) {
  canvas.on_top([&] {
    for (std::size_t i = 0; i < canvas.scene.instruments.size(); ++i) {
      const glm::vec4 ink = canvas.is_selected(child_pointer("/instruments", i))
                                ? canvas.inks.selection
                                : canvas.inks.legible(colors::kYellow);
      std::visit([&](const auto& kind) { draw_instrument(kind, ink, canvas); },
                 canvas.scene.instruments[i]);
    }
    if (canvas.scene.look.centre_of_mass) mark_centre_of_mass(canvas);
  });
}

}  // namespace carom
