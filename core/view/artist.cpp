#include "core/view/artist.hpp"

#include "core/base/math.hpp"
#include "core/base/words.hpp"
#include "core/view/canvas.hpp"
#include "core/view/chart_drawing.hpp"
#include "core/view/framing.hpp"

namespace carom {
namespace {

constexpr Color kLampColor{1, 0.9, 0.5};

/// The default light comes from behind a planar scene, which is seen from +z.
constexpr Vec3 kFrontLight{0.3, -0.5, -0.8};

/// A small star where the light is. Lights belong to the world, not to the box.
void draw_lamp(const Canvas& canvas) {
  if (!shows_lamp(canvas.scene)) return;
  DrawList& list = canvas.list;
  const Lighting& light = list.lighting;
  const Lens& lens = list.lens;
  const double point = lens.pixel_at(canvas.scene.lighting.position) * list.pixels_per_point;
  if (point <= 0) return;
  const glm::vec4 color =
      canvas.is_selected("/lighting") ? canvas.inks.selection : canvas.inks.legible(kLampColor);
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
        {canvas.place(object->position), object->light * object->color * object->color});
}

void sort_far_to_near(DrawList& list, std::vector<Translucent> translucents) {
  const glm::vec3 forward = list.lens.basis().forward;
  std::ranges::sort(list.opaque.spheres, std::greater(),
                    [&](const Impostor& sphere) { return dot(sphere.centre, forward); });
  std::ranges::stable_sort(translucents, std::greater(), [&](const Translucent& translucent) {
    return squared(translucent.centre + list.lens.origin() - list.lens.eye());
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

DrawList empty_list(const Scene& scene, const Viewpoint& viewpoint, const Sphere& extent) {
  const Lens lens(viewpoint.is_final ? viewpoint.camera
                                     : camera_in_use(scene, viewpoint.camera, viewpoint.size),
                  viewpoint.size, extent);
  DrawList list{lens,
                {extent.centre - lens.origin(), extent.radius},
                scene.lighting,
                !scene.look.handout,
                viewpoint.background,
                viewpoint.pixels_per_point};
  if (scene.planar && scene.lighting.direction == Lighting().direction)
    list.lighting.direction = kFrontLight;
  list.lighting.position -= lens.origin();
  list.lighting.target -= lens.origin();
  list.lighting.shadows = scene.lighting.shadows && !scene.look.handout;
  list.is_soft =
      viewpoint.style.is_studio && !scene.look.handout &&
      (scene.lighting.mode == LightMode::Directional || scene.lighting.mode == LightMode::Point);
  return list;
}

}  // namespace

double grid_spacing(const Lens& lens, double pixels_per_point) {
  constexpr double kLeastPoints = 28;
  return round_number_above(kLeastPoints * pixels_per_point * lens.pixel_at(lens.focus()));
}

DrawList Artist::draw(const Frame& frame, const Viewpoint& viewpoint) {
  if (viewpoint.chart != nullptr) return draw_list_of(*viewpoint.chart, viewpoint.pixels_per_point);
  const Scene& scene = frame.scene;
  const Sphere extent = extent_of(scene);
  DrawList list = empty_list(scene, viewpoint, extent);
  caches_.meshes.begin_picture();
  caches_.pictures.begin_picture();
  caches_.edges.begin_picture();
  Pending pending;
  const Canvas canvas{frame,        scene,
                      viewpoint,    caches_,
                      list,         pending,
                      extent,       matrix_from_angles(scene.box.rotation),
                      Tints(scene), Inks(viewpoint.background, scene.look.sky)};
  for (const auto part :
       {draw_sky,     draw_box,    draw_planes,       draw_platform, draw_open_grid, draw_blots,
        draw_balls,   draw_bodies, draw_soft_bodies,  draw_links,    draw_joints,    draw_skins,
        draw_mobile,  draw_forces, draw_contacts,     draw_last_run, draw_trails,    draw_strobe,
        draw_vectors, draw_ghosts, draw_instruments,  draw_overlaps, draw_forecast,  draw_lamp,
        draw_legend,  draw_banner, add_carried_lights})
    part(canvas);
  sort_far_to_near(list, std::move(pending.translucents));
  for (Label& label : list.labels)
    label.text = with_decimal_mark(std::move(label.text), viewpoint.decimal_mark);
  return list;
}

}  // namespace carom
