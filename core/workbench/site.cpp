#include "core/workbench/site.hpp"

#include "core/base/math.hpp"
#include "core/view/tints.hpp"
#include "core/workbench/workbench.hpp"

namespace carom {

Site site_of(const Workbench& bench) {
  const Scene& scene = bench.scene();
  const Camera& camera = bench.document().camera;
  const double view = distance(camera.eye, camera.target) * math::tan(camera.fov * kDegree / 2);
  const bool is_open = scene.box.walls == Walls::None;
  const double size =
      round_number_above(0.16 * (is_open ? view : std::min(view, smallest(scene.box.size))));
  const Vec3 centre = round(camera.target * matrix_from_angles(scene.box.rotation) / size) * size;
  const Vec3 reach = is_open ? Vec3(kInfinity) : max(scene.box.size / 2.0 - size, 0.0);
  const double z = object_count(scene) > 0 ? object_at(scene, 0).position.z : 0;
  return {clamp(scene.planar ? Vec3(centre.x, centre.y, z) : centre, -reach, reach), size};
}

void look_from_above(Workbench& bench) {
  constexpr double kLeastPitch = 20;  // °
  Camera& camera = bench.document().camera;
  if (const double pitch = heading_of(camera).pitch; std::abs(pitch) < kLeastPitch)
    camera = orbited(camera, {0, -kLeastPitch - pitch});
}

}  // namespace carom
