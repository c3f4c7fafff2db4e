#pragma once

#include "core/base/diagnostic.hpp"
#include "core/scene/scene.hpp"

namespace carom {

/// Throws InputError for cloths and soft solids that are past a limit, and warns of idle pins.
void check_soft_bodies(const Scene& scene, Warnings& warnings);

}  // namespace carom
