#pragma once

// For a scene at its start, whose joints hold.

#include "core/base/diagnostic.hpp"
#include "core/scene/scene.hpp"

namespace carom {

/// Ropes that are pulled straight against each other could bear a load only with endless tension.
/// Lets them out by a millionth, and warns of it.
void ease_straight_ropes(Scene& scene, Warnings& warnings);

/// Of joints that will not do what they seem to.
void warn_of_joints(const Scene& scene, Warnings& warnings);

}  // namespace carom
