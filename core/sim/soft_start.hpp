#pragma once

#include "core/base/diagnostic.hpp"
#include "core/scene/scene.hpp"

namespace carom {

/// Makes a scene's cloths and soft solids ready to run. At the start, any that touch or cross are
/// moved apart, since they could not tell each other's sides. Throws InputError for what is past a
/// limit.
void prepare_soft_bodies(Scene& scene, Warnings& warnings);

}  // namespace carom
