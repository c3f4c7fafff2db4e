#pragma once

#include "core/base/diagnostic.hpp"
#include "core/scene/queries.hpp"

namespace carom {

/// Moves objects that overlap or poke out of the box just clear, leaving their velocities, and
/// warns of it. Throws InputError if there is no room. Bodies need their solids.
void settle(Scene& scene, Warnings& warnings);

/// Validates a scene, expands its recipes and settles it: everything between a file and a run.
Scene prepare(Scene scene, Warnings& warnings);

}  // namespace carom
