#include "core/scene/solids.hpp"
#include "core/view/canvas.hpp"
#include "core/view/framing.hpp"

namespace carom {
namespace {

constexpr std::size_t kMaxBlotted = 400;

/// The level surface that things come to rest on, and how far it reaches along x and z.
struct Ground {
  double height = 0;
  Vec2 reach{kInfinity};
};

std::optional<Ground> ground_of(const Scene& scene) {
  const Vec2 walls =
      shows_box(scene) ? Vec2(scene.box.size.x, scene.box.size.z) / 2.0 : Vec2(kInfinity);
  for (const Plane& plane : scene.planes)
    if (!plane.size && normalize(plane.normal).y == 1) return Ground{plane.point.y, walls};
  if (scene.platform) return Ground{0, scene.platform->size / 2.0};
  if (scene.box.walls != Walls::Solid || scene.look.walls == WallStyle::Glass) return std::nullopt;
  return Ground{-scene.box.size.y / 2, walls};
}

/// The level direction of whichever of an object's axes is most nearly level.
Vec3 level_axis(const Mat3& axes) {
  const int axis = std::abs(axes[0].y) <= std::abs(axes[2].y) ? 0 : 2;
  return normalize(axes[std::abs(axes[axis].y) <= std::abs(axes[1].y) ? axis : 1] * Vec3(1, 0, 1));
}

}  // namespace

/// An object near the ground keeps the sky's light from it, and that shows where it stands.
void draw_blots(const Canvas& canvas) {
  const Scene& scene = canvas.scene;
  const std::optional<Ground> ground = ground_of(scene);
  if (!ground || !canvas.list.is_soft || !canvas.list.lighting.shadows ||
      object_count(scene) > kMaxBlotted)
    return;
  Batch blots{canvas.square(), {.lit = false, .takes_shadow = false, .pattern = Pattern::Blot}};
  for (std::size_t i = 0; i < object_count(scene); ++i) {
    if (!is_present(scene, i)) continue;
    const Placed object = placed(scene, i);
    const Vec3& centre = object.pose.position;
    const double size = std::min(object.collider.size(), object.collider.radius);
    const double nearness =
        1 - (centre.y - reach_along(object, {0, -1, 0}) - ground->height) / (2 * size);
    const Vec2 room = ground->reach - abs(Vec2(centre.x, centre.z));
    if (nearness <= 0 || centre.y < ground->height || std::min(room.x, room.y) <= 0) continue;
    const auto side = [&](const Vec3& way) {
      return 2 *
             std::min(
                 {(object.collider.is_ball() ? 0.6 : 1.3) * reach_along(object, way) + 0.6 * size,
                  room.x, room.y}) *
             way;
    };
    const Vec3 along = level_axis(object.pose.axes);
    const Vec3 foot(centre.x, ground->height + 0.3 * canvas.point_size(centre), centre.z);
    blots.instances.push_back(
        canvas.instance({side(along), side(cross(Vec3(0, 1, 0), along)), {0, 1, 0}}, foot,
                        with_opacity({0.03, 0.04, 0.08}, 0.5 * squared(std::min(nearness, 1.0)))));
  }
  canvas.list.phantoms.batches.push_back(std::move(blots));
}

}  // namespace carom
