#include "core/sim/forces.hpp"

#include "core/geometry/rotation.hpp"

namespace carom {

Vec3 uniform_gravity(const Scene& scene) {
  const Vec3 world_down = Vec3(0, -1, 0) * matrix_from_angles(scene.box.rotation);
  Vec3 sum;
  for (const Force& force : scene.forces)
    if (const auto* gravity = std::get_if<Gravity>(&force); gravity != nullptr && gravity->enabled)
      sum += gravity->strength *
             (gravity->frame == GravityFrame::Global ? world_down : Vec3(0, -1, 0));
  return sum;
}

}  // namespace carom
