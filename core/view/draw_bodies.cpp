#include "core/base/random.hpp"
#include "core/scene/solids.hpp"
#include "core/view/canvas.hpp"

namespace carom {
namespace {

/// Wireframes and normals stop at this many lines in a picture.
constexpr std::size_t kMaxLines = 300'000;

/// More bodies than this are too small on screen to need outlines.
constexpr std::size_t kMaxOutlined = 400;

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
      canvas.add({canvas.place(pose.to_world(node.sphere.centre)),
                  static_cast<float>(node.sphere.radius),
                  with_opacity(from_hsv(0.382 * static_cast<double>(i), 0.45, 1), 0.45)});
  }
}

/// Smooth lines along the silhouette, and the creases too unless it is selected or a rock. They
/// hide the steps of a picture that has no multisampling.
void draw_outline(const Body& body, const Color& color, bool is_selected, const Canvas& canvas) {
  if (canvas.list.lines.size() > kMaxLines) return;
  const Pose pose = placed(body).pose;
  const Vec3 eye = pose.to_local(canvas.eye());
  const bool has_creases = !is_selected && !std::holds_alternative<RockShape>(body.shape);
  for (const SurfaceEdge& edge :
       *canvas.caches.edges.get(body.solid->name, [&] { return edges_of(*body.solid); })) {
    const auto is_seen = [&](const Vec3& normal) { return dot(normal, eye - edge.ends[0]) > 0; };
    const auto seen = std::ranges::count_if(edge.normals, is_seen);
    if (seen == 1 || (seen == 2 && edge.is_crease && has_creases))
      canvas.add_line(
          pose.to_world(edge.ends[0]), pose.to_world(edge.ends[1]),
          is_selected ? canvas.inks.selection : with_opacity(0.66 * color, body.opacity),
          is_selected ? 2.5F : 1.1F);
  }
}

/// A line along one side and across each end, by which a wheel is seen to turn.
void draw_meridian(const Profile& profile, const Pose& pose, const Color& color,
                   const Canvas& canvas) {
  const auto at = [&](std::size_t i) {
    return pose.to_world(1.002 * revolved(profile.corners[i % profile.corners.size()], {1, 0, 0}));
  };
  for (std::size_t i = 0; profile.rounding == 0 && i < profile.corners.size(); ++i)
    canvas.add_line(at(i), at(i + 1), with_opacity(0.55 * color), 2);
}

void draw_body(const Body& body, const Color& color, const Canvas& canvas) {
  const auto* cone = std::get_if<ConeShape>(&body.shape);
  const bool is_open = cone != nullptr && !cone->base && !cone->smooth;
  const Pose pose = placed(body).pose;
  const SharedMesh mesh =
      is_open ? canvas.caches.meshes.get(body.solid->name + " open",
                                         [&] { return mesh_of(body.solid->surface, 1); })
              : canvas.mesh_for(*body.solid);
  const Material material{.shading = canvas.shading(),
                          .gloss = 0.2F,
                          .glow = body.light > 0 ? 1.0F : 0,
                          .two_sided = is_open};
  canvas.add(mesh, material,
             canvas.instance(pose.axes, pose.position, with_opacity(color, body.opacity)));
  draw_details(*mesh, body, pose, canvas);
  if (const std::optional<int> level = canvas.scene.look.sphere_level; level && body.spheres > 0)
    draw_level(body.solid->tree, *level, pose, canvas);
  if (body.tumbles && !body.locked && body.light == 0 && canvas.scene.bodies.size() <= kMaxOutlined)
    draw_meridian(body.solid->profile, pose, color, canvas);
  if (canvas.list.is_soft && canvas.scene.bodies.size() <= kMaxOutlined)
    draw_outline(body, color, false, canvas);
  if (std::ranges::binary_search(canvas.viewpoint.selected, body.id))
    draw_outline(body, color, true, canvas);
}

}  // namespace

void draw_bodies(const Canvas& canvas) {
  const Scene& scene = canvas.scene;
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    if (!scene.bodies[i].enabled) continue;
    Body image = scene.bodies[i];
    image.opacity = canvas.opacity_of(image);
    for (const Vec3& place : canvas.images_of({image.position, image.solid->radius})) {
      image.position = place;
      draw_body(image, canvas.tints.of_object(scene.balls.size() + i), canvas);
    }
  }
}

}  // namespace carom
