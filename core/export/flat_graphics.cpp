#include "core/export/flat_text.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/view/artist.hpp"
#include "core/view/framing.hpp"

namespace carom {

void write_mobile_lines(const Scene& scene, const TextSink& out) {
  if (!scene.mobile) return;
  const Mobile& mobile = *scene.mobile;
  for (int plate = 0; plate < plate_count(mobile.depth); ++plate)
    put_line(out, "plate", plate, plate == 0 ? -1 : parent_of(plate), mobile.plates[plate].angle,
             mobile.plates[plate].spin);
  std::apply([&](auto... heights) { put_line(out, "curve", heights...); }, mobile.bump);
}

void write_skin_lines(const Scene& scene, const TextSink& out) {
  for (const Skin& skin : scene.skins) {
    std::string balls = std::to_string(skin.balls.size());
    for (const ObjectRef ball : skin.balls) balls += " " + std::to_string(index_of(scene, ball));
    put_line(out, "skin", skin.kind == SkinKind::Fan ? "fan" : "strip", skin.color, balls);
  }
}

void write_view_lines(const Scene& scene, const Vec2& size, const TextSink& out) {
  const Camera camera = camera_in_use(scene, scene.camera, size);
  const Lighting& light = scene.lighting;
  put_line(out, "camera", camera.eye, camera.target, basis_of(camera).up, camera.fov, size.x,
           size.y);
  put_line(out, "light", choice_at(view_of(scene), "/lighting/mode").name, light.ambient,
           light.intensity, unit_or(light.direction, Vec3(0, -1, 0)), light.position, light.target,
           light.cone);
  put_line(out, "background", kDarkStage);
  for (int wall = 0; wall < 6 && shows_box(scene) && scene.box.walls == Walls::Solid; ++wall)
    if (const std::optional<Color> color = wall_color(scene.look, wall))
      put_line(out, "wall", wall, *color, scene.look.wall_tessellation);
}

}  // namespace carom
