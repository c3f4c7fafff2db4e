#pragma once

#include "core/scene/scene.hpp"

namespace carom {

/// The sum of the scene's own gravity generators, in the box's frame.
Vec3 uniform_gravity(const Scene& scene);

}  // namespace carom
