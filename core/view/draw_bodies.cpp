#include "core/base/random.hpp"
#include "core/scene/solids.hpp"
#include "core/view/canvas.hpp"

namespace carom {
namespace {

/// Wireframes and normals stop at this many lines in a picture.
constexpr std::size_t kMaxLines = 300'000;

void draw_details(const Mesh& mesh, const Body& body, const Pose& pose, const Canvas& canvas) {
  const Look& look = canvas.scene.look;
  if (!look.wireframe && !look.normals) return;
  for (std::size_t i = 0; i < mesh.size() && canvas.list.lines.size() < kMaxLines; ++i) {
    const Vec3 at = pose.to_world(mesh[i].position);
    if (look.wireframe)
      canvas.add_line(at, pose.to_world(mesh[i % 3 == 2 ? i - 2 : i + 1].position),
                      with_opacity(0.25 * body.color, 0.7), 1);
    if (look.normals)
      canvas.add_line(at,
                      at + 0.3 * body.solid->radius * normalize(pose.axes * Vec3(mesh[i].normal)),
                      kNormalColor, 1);
  }
}

/// Leaves above the level stand in for the branches that they end.
void draw_level(const SphereTree& tree, int level, const Pose& pose, const Canvas& canvas) {
  for (std::size_t i = 0; i < tree.size(); ++i) {
    const SphereNode& node = tree[i];
    if (node.depth == level || (node.is_leaf() && node.depth < level))
      canvas.add({canvas.to_world * pose.to_world(node.sphere.centre),
                  static_cast<float>(node.sphere.radius),
                  with_opacity(from_hsv(0.382 * static_cast<double>(i), 0.45, 1), 0.45)});
  }
}

void draw_outline(const Bounds& bounds, const Pose& pose, const Canvas& canvas) {
  for (int corner = 0; corner < 8; ++corner) {
    const Vec3 side(corner % 2, corner / 2 % 2, corner / 4);
    const Vec3 at = mix(bounds.low, bounds.high, side * 1.08 - 0.04);
    for (int axis = 0; axis < 3; ++axis)
      canvas.add_line(
          pose.to_world(at),
          pose.to_world(at + axis_vector(axis, (0.2 - 0.4 * side[axis]) * bounds.size()[axis])),
          kSelectionColor, 1.5);
  }
}

void draw_body(const Body& body, const Color& color, const Canvas& canvas) {
  const auto* cone = std::get_if<ConeShape>(&body.shape);
  const bool is_open = cone != nullptr && !cone->base;
  const Pose pose = placed(body).pose;
  const SharedMesh mesh = canvas.meshes.get(body.solid->name + (is_open ? " open" : ""), [&] {
    return mesh_of(body.solid->surface, is_open ? 1 : 0);
  });
  const Material material{.shading = canvas.shading(),
                          .gloss = 0.2F,
                          .glow = body.light > 0 ? 1.0F : 0,
                          .two_sided = is_open};
  canvas.add(mesh, material,
             canvas.instance(pose.axes, pose.position, with_opacity(color, body.opacity)));
  draw_details(*mesh, body, pose, canvas);
  if (const std::optional<int> level = canvas.scene.look.sphere_level)
    draw_level(body.solid->tree, *level, pose, canvas);
  if (std::ranges::binary_search(canvas.viewpoint.selected, body.id))
    draw_outline(body.solid->bounds, pose, canvas);
}

}  // namespace

void draw_bodies(const Canvas& canvas) {
  const Scene& scene = canvas.scene;
  for (std::size_t i = 0; i < scene.bodies.size(); ++i)
    if (scene.bodies[i].enabled)
      draw_body(scene.bodies[i], canvas.tints.of_object(scene.balls.size() + i), canvas);
}

}  // namespace carom
