#include "core/view/canvas.hpp"
#include "core/view/soft_surface.hpp"
#include "core/view/textures.hpp"

namespace carom {
namespace {

/// More pins than this are shown by some of them.
constexpr std::size_t kMostPinsDrawn = 400;
/// Unlike the selection's outline, and any colour of strain.
constexpr Color kPinColor{0.15, 0.8, 0.45};
/// The share of its colour that marks an overlap.
constexpr double kOverlapTint = 0.7;

/// How many squares of its pattern span a side of some length. The longest has ten.
double squares_along(double side, const SoftMesh& mesh) {
  return std::max(1.0, std::round(10 * side / largest(mesh.bounds.size())));
}

void add_squares(const SoftMesh& rest, Mesh& mesh) {
  const Vec3 size = rest.bounds.size();
  const int thinnest = largest_axis(-size);
  const glm::vec2 squares = !rest.cells.empty()
                                ? Vec2(4)
                                : Vec2(squares_along(thinnest == 0 ? size.z : size.x, rest),
                                       squares_along(thinnest == 1 ? size.z : size.y, rest));
  for (Vertex& vertex : mesh) vertex.uv *= squares;
}

/// Its borders and its silhouette; or every edge, for a wireframe.
void draw_soft_edges(const SoftBody& soft, const Mesh& mesh, bool is_selected,
                     const Canvas& canvas) {
  const std::vector<Vec3> positions = positions_of(soft);
  const Vec3 eye = canvas.eye() - soft.position;
  const auto facing = [&](std::size_t triangle) {
    const Triangle at{mesh[3 * triangle].position, mesh[3 * triangle + 1].position,
                      mesh[3 * triangle + 2].position};
    return glm::sign(dot(area_vector(at), eye - at[0]));
  };
  for (const auto& [ends, sides] : soft.mesh->edges) {
    const Vec2 facings(facing(sides[0]), facing(sides[1]));
    const bool is_outline = facings.x != facings.y || (sides[0] == sides[1] && facings.x != 0);
    if (is_outline && is_selected)
      canvas.add_line(positions[ends[0]], positions[ends[1]], canvas.inks.selection, 2.5F);
    else if (is_outline ? canvas.list.is_soft : canvas.scene.look.wireframe && facings.x != 0)
      canvas.add_line(positions[ends[0]], positions[ends[1]],
                      with_opacity((is_outline ? 0.66 : 0.25) * soft.color, 0.8), 1.1F);
  }
  std::vector<std::uint32_t> pinned;
  for (const Pin& pin : soft.pins)
    std::ranges::copy(vertices_held_by(pin, soft), std::back_inserter(pinned));
  for (std::size_t i = 0; i < pinned.size(); i += 1 + pinned.size() / kMostPinsDrawn)
    canvas.add({canvas.place(positions[pinned[i]]),
                static_cast<float>(std::min(4 * canvas.point_size(positions[pinned[i]]),
                                            0.6 * soft.mesh->spacing)),
                with_opacity(kPinColor)});
  if (soft.pull)
    canvas.on_top([&] {
      canvas.add_line(positions[soft.pull->vertex], soft.pull->to, canvas.inks.selection, 2);
    });
}

}  // namespace

void draw_soft_bodies(const Canvas& canvas) {
  for (std::size_t i = 0; i < soft_count(canvas.scene); ++i) {
    const SoftBody& soft = soft_at(canvas.scene, i);
    const bool is_cloth = soft.mesh->cells.empty();
    Mesh mesh = surface_mesh_of(soft, soft.position);
    Material material{.shading = canvas.shading(),
                      .gloss = is_cloth ? 0.04F : 0.4F,
                      .two_sided = is_cloth,
                      .picture = soft.picture.contents};
    if (canvas.tints.legend()) {
      material.picture = canvas.caches.pictures.get("heat", heat_picture);
      const std::vector<double> shares = canvas.tints.shares_of_soft(i);
      for (std::size_t j = 0; j < mesh.size(); ++j)
        mesh[j].uv = {glm::clamp(shares[soft.mesh->triangles[j / 3][j % 3]], 0.01, 0.99), 0.5};
    } else if (soft.checked && !material.picture) {
      material.pattern = Pattern::Chequer;
      add_squares(*soft.mesh, mesh);
    }
    Color color = material.picture ? Color(1) : soft.color;
    if (std::ranges::count(canvas.viewpoint.overlapping_soft_bodies, i) > 0)
      color = mix(color, Color(kWrongColor), kOverlapTint);
    draw_soft_edges(soft, mesh, canvas.is_selected(soft_pointer(canvas.scene, i)), canvas);
    canvas.add(std::make_shared<const Mesh>(std::move(mesh)), material,
               canvas.instance(Mat3(1), soft.position, with_opacity(color)));
  }
}

}  // namespace carom
