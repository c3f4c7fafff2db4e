#include "core/view/structures.hpp"

#include <set>

#include "core/view/canvas.hpp"

namespace carom {
namespace {

using Edge = std::pair<ObjectRef, ObjectRef>;

SkinTriangle triangle_at(const Skin& skin, std::size_t last) {
  const SharedList<ObjectRef>& balls = skin.balls;
  if (skin.kind == SkinKind::Fan) return {balls[0], balls[last - 1], balls[last]};
  return last % 2 == 0 ? SkinTriangle{balls[last - 2], balls[last - 1], balls[last]}
                       : SkinTriangle{balls[last - 1], balls[last - 2], balls[last]};
}

std::set<Edge> torn_edges(const Scene& scene) {
  std::set<Edge> torn;
  for (const Link& link : scene.links)
    if (link.snapped) torn.insert(std::minmax(link.ends[0], link.ends[1]));
  return torn;
}

std::vector<SkinTriangle> whole_triangles(const Skin& skin, const Scene& scene,
                                          const std::set<Edge>& torn) {
  const auto is_torn = [&](ObjectRef a, ObjectRef b) {
    const Vec3 span = object_at(scene, index_of(scene, a)).position -
                      object_at(scene, index_of(scene, b)).position;
    return wrapped(scene.box, span) != span || torn.contains(std::minmax(a, b));
  };
  std::vector<SkinTriangle> triangles;
  for (std::size_t last = 2; last < skin.balls.size(); ++last)
    if (const auto [a, b, c] = triangle_at(skin, last);
        !is_torn(a, b) && !is_torn(b, c) && !is_torn(c, a))
      triangles.push_back({a, b, c});
  return triangles;
}

SkinNormals normals_of(const std::vector<SkinTriangle>& triangles, const Scene& scene,
                       NormalWeights weights) {
  const auto at = [&](ObjectRef ball) { return object_at(scene, index_of(scene, ball)).position; };
  SkinNormals normals;
  for (const auto& [a, b, c] : triangles) {
    const Vec3 area = cross(at(b) - at(a), at(c) - at(a));
    for (const ObjectRef ball : {a, b, c})
      normals[ball] += weights == NormalWeights::ByArea ? area : unit_or(area, Vec3(0));
  }
  for (auto& [ball, normal] : normals) normal = unit_or(normal, Vec3(0, 1, 0));
  return normals;
}

Mesh skin_mesh(const std::vector<SkinTriangle>& triangles, const Scene& scene, const Vec3& origin) {
  const SkinNormals normals = normals_of(triangles, scene, NormalWeights::Equal);
  Mesh mesh;
  for (const SkinTriangle& corners : triangles)
    for (const ObjectRef ball : corners)
      mesh.push_back(
          {object_at(scene, index_of(scene, ball)).position - origin, normals.at(ball), {}});
  return mesh;
}

}  // namespace

Color stress_color(const Link& link, const Scene& scene) {
  return mix(link.color, Color(1, 0, 0), stress_of(link, length_of(link, scene), scene.springs));
}

std::vector<std::vector<SkinTriangle>> skin_triangles(const Scene& scene) {
  const std::set<Edge> torn = torn_edges(scene);
  std::vector<std::vector<SkinTriangle>> skins;
  for (const Skin& skin : scene.skins) skins.push_back(whole_triangles(skin, scene, torn));
  return skins;
}

std::vector<SkinNormals> skin_normals(const Scene& scene, NormalWeights weights) {
  std::vector<SkinNormals> skins;
  for (const std::vector<SkinTriangle>& triangles : skin_triangles(scene))
    skins.push_back(normals_of(triangles, scene, weights));
  return skins;
}

std::vector<Mesh> skin_meshes(const Scene& scene, const Vec3& origin) {
  std::vector<Mesh> meshes;
  for (const std::vector<SkinTriangle>& triangles : skin_triangles(scene))
    meshes.push_back(skin_mesh(triangles, scene, origin));
  return meshes;
}

std::vector<bool> hidden_balls(const Scene& scene) {
  std::vector<bool> hidden(scene.balls.size());
  if (scene.look.structures != StructureView::Skin) return hidden;
  const std::set<Edge> torn = torn_edges(scene);
  for (const Skin& skin : scene.skins)
    for (const SkinTriangle& corners : whole_triangles(skin, scene, torn))
      for (const ObjectRef ball : corners) hidden[index_of(scene, ball)] = true;
  return hidden;
}

// Neighbouring skins of one colour share a mesh, so a structure takes one draw call.
void draw_skins(const Canvas& canvas) {
  const Scene& scene = canvas.scene;
  if (scene.look.structures == StructureView::Skeleton) return;
  const Vec3 origin = canvas.focus();
  const std::vector<Mesh> meshes = skin_meshes(scene, origin);
  Mesh merged;
  for (std::size_t i = 0; i < meshes.size(); ++i) {
    merged.insert(merged.end(), meshes[i].begin(), meshes[i].end());
    for (std::size_t v = 0; scene.look.normals && v < meshes[i].size(); ++v) {
      const Vec3 at = origin + Vec3(meshes[i][v].position);
      canvas.add_line(at, at + 16 * canvas.point_size(at) * Vec3(meshes[i][v].normal), kNormalColor,
                      1);
    }
    if (i + 1 < meshes.size() && scene.skins[i + 1].color == scene.skins[i].color) continue;
    canvas.add(std::make_shared<const Mesh>(std::exchange(merged, {})),
               {.shading = canvas.shading(), .gloss = 0.12F, .two_sided = true},
               canvas.instance(Mat3(1), origin, with_opacity(scene.skins[i].color)));
  }
}

}  // namespace carom
