#pragma once

#include "core/base/math.hpp"
#include "core/base/random.hpp"
#include "core/scene/scene.hpp"

namespace carom {

/// Maxwell's diffuse wall: a ball leaves as one of the stream that a gas at kT would send through
/// it. So its speed along the normal has Rayleigh's distribution, and across it Gauss's.
class HotWalls {
 public:
  explicit HotWalls(const Scene& scene)
      : seed_(scene.seed), draws_(scene.wall_draws), is_planar_(scene.planar) {}

  Vec3 emit(const Vec3& normal, double temperature, double mass) {
    Random random(seed_, -1 - draws_++);  // recipes have the streams from 0 up
    const Vec3 out = is_planar_ ? unit_or(in_plane(normal), Vec3(0)) : normal;
    const Vec3 side = is_planar_ ? Vec3(-out.y, out.x, 0) : perpendicular(out);
    Vec3 velocity = std::sqrt(-2 * math::log(1 - random.uniform())) * out;
    velocity += random.normal() * side;
    if (!is_planar_) velocity += random.normal() * cross(out, side);
    return std::sqrt(temperature / mass) * velocity;
  }

  void write_to(Scene& scene) const { scene.wall_draws = draws_; }

 private:
  std::int64_t seed_;
  std::int64_t draws_;
  bool is_planar_;
};

}  // namespace carom
