#include "core/base/math.hpp"
#include "core/reflect/pointer.hpp"
#include "core/sim/forces/link.hpp"
#include "core/view/canvas.hpp"
#include "core/view/structures.hpp"

namespace carom {
namespace {

/// More links than this are too small on screen to be coiled or outlined.
constexpr std::size_t kMaxDetailedLinks = 1000;
constexpr double kMostCoilTurns = 9;

/// Where a link is drawn.
struct Rod {
  Vec3 start;
  Vec3 span;
  double radius = 0;
  double relaxed = 0;
};

double stiffness_of(const Link& link, const Scene& scene) {
  return LinkLaw::of(link, scene.springs).stiffness;
}

/// The stiffness up to which a link is drawn as a coil.
double coil_threshold(const Scene& scene) {
  if (!scene.look.coils || scene.links.size() > kMaxDetailedLinks) return -1;
  const auto [softest, stiffest] = std::ranges::minmax(
      scene.links, {}, [&](const Link& link) { return stiffness_of(link, scene); });
  const double half = stiffness_of(stiffest, scene) / 2;
  return stiffness_of(softest, scene) <= half ? half : kInfinity;
}

/// A helix between two straight ends, darker on its far side.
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

}  // namespace

void draw_links(const Canvas& canvas) {
  const Scene& scene = canvas.scene;
  if (scene.links.empty()) return;
  const std::vector<bool> hidden = hidden_balls(scene);
  const double softest_rod = coil_threshold(scene);
  const bool has_outlines = canvas.list.is_soft && scene.links.size() <= kMaxDetailedLinks;
  Batch tubes{canvas.caches.meshes.get("tube", [] { return tube_mesh(8); }),
              {.shading = canvas.shading(), .gloss = 0.2F}};
  for (std::size_t i = 0; i < scene.links.size(); ++i) {
    const Link& link = scene.links[i];
    const auto [first, second] = ends_of(link, scene);
    const Vec2 radii(scene.balls[first].radius, scene.balls[second].radius);
    const Rod rod{scene.balls[first].position, span_of(link, scene),
                  kLinkRadius * std::min(radii.x, radii.y), *link.relaxed};
    if (link.snapped || length(rod.span) < 1e-9 || (hidden[first] && hidden[second])) continue;
    const Color color = canvas.tints.of_link(link);
    const bool is_selected =
        !canvas.viewpoint.selected_parts.empty() && canvas.is_selected(child_pointer("/links", i));
    if (stiffness_of(link, scene) <= softest_rod) {
      draw_coil(rod, radii,
                glm::vec3(is_selected ? canvas.inks.selection : canvas.inks.legible(color)),
                canvas);
      continue;
    }
    const Vec3 side = rod.radius * perpendicular(normalize(rod.span));
    tubes.instances.push_back(canvas.instance({side, cross(normalize(rod.span), side), rod.span},
                                              rod.start, with_opacity(color)));
    if (is_selected)
      canvas.on_top([&] { draw_rod_outline(rod, canvas.inks.selection, 2, canvas); });
    if (has_outlines) draw_rod_outline(rod, with_opacity(0.62 * color, 0.85), 1, canvas);
  }
  canvas.list.opaque.batches.push_back(std::move(tubes));
}

}  // namespace carom
