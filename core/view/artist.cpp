#include "core/view/artist.hpp"

#include "core/base/math.hpp"
#include "core/view/canvas.hpp"
#include "core/view/framing.hpp"

namespace carom {
namespace {

constexpr Color kLampColor{1, 0.95, 0.72};

/// A small star where the light is. Lights belong to the world, not to the box.
void draw_lamp(DrawList& list) {
  const Lighting& light = list.lighting;
  const Lens& lens = list.lens;

  const double point = lens.pixel_at(light.position) * list.pixels_per_point;
  if (point <= 0) return;
  const glm::vec4 color = with_opacity(kLampColor);
  for (int ray = 0; ray < 8; ++ray) {
    const Vec3 out = point * (math::cos(ray * kPi / 4) * lens.basis().right +
                              math::sin(ray * kPi / 4) * lens.basis().up);
    list.lines.push_back({light.position, light.position + 4.0 * out, color, 4});
    list.lines.push_back({light.position + 7.0 * out, light.position + 11.0 * out, color, 1.5});
  }
  if (light.mode == LightMode::Spot)
    list.lines.push_back({light.position, light.target, with_opacity(kLampColor, 0.3), 1});
}

void add_carried_lights(const Canvas& canvas) {
  std::vector<const Object*> carriers;
  for (std::size_t i = 0; i < object_count(canvas.scene); ++i)
    if (object_at(canvas.scene, i).light > 0 && is_present(canvas.scene, i))
      carriers.push_back(&object_at(canvas.scene, i));
  std::ranges::stable_sort(carriers, std::greater(), &Object::light);
  carriers.resize(std::min(carriers.size(), kMaxLamps));
  for (const Object* object : carriers)
    canvas.list.lamps.push_back(
        {canvas.to_world * object->position, object->light * object->color * object->color});
}

void sort_far_to_near(DrawList& list, std::vector<Translucent> translucents) {
  const glm::vec3 forward = list.lens.basis().forward;
  std::ranges::sort(list.opaque.spheres, std::greater(),
                    [&](const Impostor& sphere) { return dot(sphere.centre, forward); });
  std::ranges::stable_sort(translucents, std::greater(), [&](const Translucent& translucent) {
    return squared(translucent.centre - list.lens.eye());
  });
  for (Translucent& translucent : translucents) {
    Batch* batch = std::get_if<Batch>(&translucent.item);
    if (list.translucent.empty() || (batch != nullptr && !list.translucent.back().spheres.empty()))
      list.translucent.emplace_back();
    if (batch != nullptr)
      list.translucent.back().batches.push_back(std::move(*batch));
    else
      list.translucent.back().spheres.push_back(std::get<Impostor>(translucent.item));
  }
}

}  // namespace

DrawList Artist::draw(const Frame& frame, const Viewpoint& viewpoint) {
  const Scene& scene = frame.scene;
  const Sphere extent = extent_of(scene);
  DrawList list{Lens(viewpoint.is_final ? viewpoint.camera
                                        : camera_in_use(scene, viewpoint.camera, viewpoint.size),
                     viewpoint.size, extent),
                extent,
                scene.lighting,
                !scene.look.handout,
                viewpoint.background,
                viewpoint.pixels_per_point};
  list.lighting.shadows = scene.lighting.shadows && !scene.look.handout;
  meshes_.begin_picture();
  pictures_.begin_picture();
  std::vector<Translucent> translucents;
  const Canvas canvas{frame,       scene, viewpoint,    meshes_,
                      pictures_,   list,  translucents, matrix_from_angles(scene.box.rotation),
                      Tints(scene)};
  for (const auto part : {draw_sky, draw_box, draw_planes, draw_platform, draw_balls, draw_bodies,
                          draw_links, draw_skins, draw_mobile, draw_forces, draw_contacts,
                          draw_trails, draw_arrows, draw_ghosts, draw_forecast, add_carried_lights})
    part(canvas);
  if (shows_lamp(scene)) draw_lamp(list);
  sort_far_to_near(list, std::move(translucents));
  return list;
}

}  // namespace carom
