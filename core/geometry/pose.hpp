#pragma once

#include <glm/matrix.hpp>

#include "core/base/rotation.hpp"

namespace carom {

struct Pose {
  Vec3 position;
  Mat3 axes{1};

  Vec3 to_world(const Vec3& local) const { return position + axes * local; }
  Vec3 to_local(const Vec3& world) const { return (world - position) * axes; }
  Pose to_world(const Pose& local) const { return {to_world(local.position), axes * local.axes}; }
  Pose to_local(const Pose& world) const {
    return {to_local(world.position), transpose(axes) * world.axes};
  }
};

}  // namespace carom
