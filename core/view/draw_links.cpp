
#include "core/reflect/pointer.hpp"
#include "core/sim/forces/link.hpp"
#include "core/view/canvas.hpp"
#include "core/view/rods.hpp"
#include "core/view/structures.hpp"

namespace carom {
namespace {

/// More links than this are too small on screen to be coiled or outlined.
constexpr std::size_t kMaxDetailedLinks = 1000;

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
