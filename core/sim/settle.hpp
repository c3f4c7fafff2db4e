#pragma once

#include "core/base/diagnostic.hpp"
#include "core/scene/queries.hpp"

namespace carom {

/// Moves objects and soft bodies that overlap or poke out of the box just clear, leaving their
/// velocities, and warns of it. Throws InputError if there is no room. Bodies need their solids.
/// `before` is the moment of a run that the scene is an edit of, if it is one.
void settle(Scene& scene, Warnings& warnings, const Scene* before = nullptr);

/// The same for what needs no room: velocities that a planar scene or a narrow box forbids.
void settle_velocities(Scene& scene, Warnings& warnings);
/// Those that overlap each other or poke through a surface, in order.
ObjectRefs overlapping_objects(Scene scene);

/// Validates a scene, expands its recipes and settles it: everything between a file and a run.
Scene prepare(Scene scene, Warnings& warnings);
/// The same for an edit of a moment of a run.
Scene prepare_edit(const Scene& before, Scene edited, Warnings& warnings);
/// The same, but objects that overlap stay where they are. It is to be looked at, and not run.
Scene prepare_in_place(Scene scene, Warnings& warnings);

}  // namespace carom
