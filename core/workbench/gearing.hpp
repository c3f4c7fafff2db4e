#pragma once

#include <array>

#include "core/scene/scene.hpp"
#include "core/workbench/command.hpp"

namespace carom {

/// Gears two wheels together in the ratio of their radii, and selects the gear. One that has no
/// hinge is given one, about its own axis or else about `facing`.
void gear_together(Workbench& bench, const std::array<ObjectRef, 2>& wheels, const Vec3& facing);

}  // namespace carom
