#include "core/view/artist.hpp"

#include "core/view/canvas.hpp"

namespace carom {
namespace {

constexpr Color kLampColor{1, 0.95, 0.72};

/// A small star where the light is. Lights belong to the world, not to the box.
void draw_lamp(DrawList& list) {
  const Lighting& light = list.lighting;
  const Lens& lens = list.lens;

  const double point = lens.depth_of(light.position) * lens.pixel_size() * list.pixels_per_point;
  if (point <= 0) return;
  const glm::vec4 color = with_opacity(kLampColor);
  for (int ray = 0; ray < 8; ++ray) {
    const Vec3 out = point * (std::cos(ray * kPi / 4) * lens.basis().right +
                              std::sin(ray * kPi / 4) * lens.basis().up);
    list.lines.push_back({light.position, light.position + 4.0 * out, color, 4});
    list.lines.push_back({light.position + 7.0 * out, light.position + 11.0 * out, color, 1.5});
  }
  if (light.mode == LightMode::Spot)
    list.lines.push_back({light.position, light.target, with_opacity(kLampColor, 0.3), 1});
}

void sort_far_to_near(DrawList& list) {
  const glm::vec3 eye = list.lens.eye();
  std::ranges::sort(list.spheres, std::greater(), [&](const Impostor& sphere) {
    return dot(sphere.centre - eye, sphere.centre - eye);
  });
}

}  // namespace

void Canvas::add_ring(const Sphere& sphere, const glm::vec4& color, float width) const {
  constexpr int kPieces = 48;
  const Vec3 centre = to_world * sphere.centre;
  const Vec3 sight = unit_or(centre - list.lens.eye(), Vec3(0, 0, 1));
  const double margin =
      3 * list.pixels_per_point * list.lens.pixel_size() * list.lens.depth_of(centre);
  const Vec3 u = (sphere.radius * 1.03 + margin) * perpendicular(sight);
  const auto at = [&](int i) {
    return centre + std::cos(2 * kPi * i / kPieces) * u +
           std::sin(2 * kPi * i / kPieces) * cross(sight, u);
  };
  for (int i = 0; i < kPieces; ++i) list.lines.push_back({at(i), at(i + 1), color, width});
}

DrawList Artist::draw(const Frame& frame, const Viewpoint& viewpoint) {
  const Scene& scene = frame.scene;
  const Sphere extent = extent_of(scene);
  DrawList list{Lens(viewpoint.camera, viewpoint.size, extent),
                extent,
                scene.lighting,
                !scene.look.handout,
                viewpoint.background,
                viewpoint.pixels_per_point};
  list.lighting.shadows = scene.lighting.shadows && !scene.look.handout;
  meshes_.begin_picture();
  const Canvas canvas{frame,   scene, viewpoint,
                      meshes_, list,  matrix_from_angles(scene.box.rotation)};
  draw_box(canvas);
  draw_balls(canvas);
  if (shows_lamp(scene)) draw_lamp(list);
  sort_far_to_near(list);
  return list;
}

}  // namespace carom
