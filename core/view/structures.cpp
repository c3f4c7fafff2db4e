#include "core/view/structures.hpp"

#include <set>
#include <unordered_map>

#include "core/view/canvas.hpp"

namespace carom {
namespace {

using Edge = std::pair<ObjectRef, ObjectRef>;
using Corners = std::array<ObjectRef, 3>;

Corners triangle_at(const Skin& skin, std::size_t last) {
  const SharedList<ObjectRef>& balls = skin.balls;
  if (skin.kind == SkinKind::Fan) return {balls[0], balls[last - 1], balls[last]};
  return last % 2 == 0 ? Corners{balls[last - 2], balls[last - 1], balls[last]}
                       : Corners{balls[last - 1], balls[last - 2], balls[last]};
}

Mesh skin_mesh(const Skin& skin, const Scene& scene, const std::set<Edge>& torn) {
  const auto at = [&](ObjectRef ball) { return object_at(scene, index_of(scene, ball)).position; };
  const auto is_torn = [&](ObjectRef a, ObjectRef b) {
    const bool wraps =
        scene.box.walls == Walls::Wrap && largest(abs(at(a) - at(b)) / scene.box.size) > 0.5;
    return wraps || torn.contains(std::minmax(a, b));
  };
  std::vector<ObjectRef> corners;
  std::unordered_map<ObjectRef, Vec3> normals;
  for (std::size_t last = 2; last < skin.balls.size(); ++last) {
    const auto [a, b, c] = triangle_at(skin, last);
    if (is_torn(a, b) || is_torn(b, c) || is_torn(c, a)) continue;
    for (const ObjectRef ball : {a, b, c}) {
      corners.push_back(ball);
      normals[ball] += unit_or(cross(at(b) - at(a), at(c) - at(a)), Vec3(0));
    }
  }
  Mesh mesh;
  for (const ObjectRef ball : corners)
    mesh.push_back({at(ball), unit_or(normals[ball], Vec3(0, 1, 0)), {}});
  return mesh;
}

}  // namespace

Color stress_color(const Link& link, const Scene& scene) {
  return mix(link.color, Color(1, 0, 0), stress_of(link, length_of(link, scene), scene.springs));
}

std::vector<Mesh> skin_meshes(const Scene& scene) {
  std::set<Edge> torn;
  for (const Link& link : scene.links)
    if (link.snapped) torn.insert(std::minmax(link.ends[0], link.ends[1]));
  std::vector<Mesh> meshes;
  for (const Skin& skin : scene.skins) meshes.push_back(skin_mesh(skin, scene, torn));
  return meshes;
}

std::vector<bool> hidden_balls(const Scene& scene) {
  std::vector<bool> hidden(scene.balls.size());
  if (scene.look.structures != StructureView::Skin) return hidden;
  for (const Skin& skin : scene.skins)
    for (const ObjectRef ball : skin.balls) hidden[index_of(scene, ball)] = true;
  return hidden;
}

void draw_links(const Canvas& canvas) {
  const Scene& scene = canvas.scene;
  if (scene.links.empty()) return;
  const std::vector<bool> hidden = hidden_balls(scene);
  Batch tubes{canvas.meshes.get("tube", [] { return tube_mesh(8); }),
              {.shading = canvas.shading(), .gloss = 0.2F}};
  for (const Link& link : scene.links) {
    const auto [first, second] = ends_of(link, scene);
    const Ball& a = scene.balls[first];
    const Ball& b = scene.balls[second];
    const Vec3 span = span_of(link, scene);
    if (link.snapped || length(span) < 1e-9 || (hidden[first] && hidden[second])) continue;
    const Vec3 side = kLinkRadius * std::min(a.radius, b.radius) * perpendicular(normalize(span));
    tubes.instances.push_back(canvas.instance({side, cross(normalize(span), side), span},
                                              a.position,
                                              with_opacity(canvas.tints.of_link(link))));
  }
  canvas.list.opaque.batches.push_back(std::move(tubes));
}

// Neighbouring skins of one colour share a mesh, so a structure takes one draw call.
void draw_skins(const Canvas& canvas) {
  const Scene& scene = canvas.scene;
  if (scene.look.structures == StructureView::Skeleton) return;
  const std::vector<Mesh> meshes = skin_meshes(scene);
  Mesh merged;
  for (std::size_t i = 0; i < meshes.size(); ++i) {
    merged.insert(merged.end(), meshes[i].begin(), meshes[i].end());
    for (std::size_t v = 0; scene.look.normals && v < meshes[i].size(); ++v) {
      const Vec3 at = meshes[i][v].position;
      canvas.add_line(at, at + 16 * canvas.point_size(at) * Vec3(meshes[i][v].normal), kNormalColor,
                      1);
    }
    if (i + 1 < meshes.size() && scene.skins[i + 1].color == scene.skins[i].color) continue;
    canvas.add(std::make_shared<const Mesh>(std::exchange(merged, {})),
               {.shading = canvas.shading(), .gloss = 0.12F, .two_sided = true},
               canvas.instance(Mat3(1), Vec3(0), with_opacity(scene.skins[i].color)));
  }
}

}  // namespace carom
