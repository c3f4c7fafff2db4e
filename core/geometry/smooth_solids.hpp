#pragma once

#include "core/geometry/solid.hpp"

namespace carom {

// Solids that collide as the smooth shapes that they are, and are drawn in `steps` facets.

SolidPlan smooth_sphere(double radius, int steps);
SolidPlan smooth_cone(double radius, double height, int steps);
/// With a `bore`, a tube.
SolidPlan smooth_cylinder(double radius, double height, double bore, int steps);
SolidPlan smooth_capsule(double radius, double height, int steps);
SolidPlan smooth_torus(double radius, double tube, int steps);
SolidPlan smooth_dumbbell(double length, double radius, double bar, int steps);

/// Any closed surface, as itself.
SolidPlan faceted(const Polyhedron& surface);

/// Parts that overlap count twice in its mass.
SolidPlan compound_of(std::vector<SolidPart> parts, std::span<const double> densities);

}  // namespace carom
