#pragma once

#include "core/sim/steps/constraints/batch_solver.hpp"
#include "core/sim/steps/crowd/crowd_bodies.hpp"

namespace carom {

// How finely and how hard a crowd is solved, which is what bounds its overlaps.

/// The longest substep in which no member passes far into another.
double longest_crowd_substep(const World& world);

BatchSolver::Effort effort_for(const StepState& state, const CrowdBodies& crowd,
                               std::size_t points);

/// How long the solved paths stay where contacts were sought. A member may have been squeezed out
/// faster than anything came in.
double time_within_margins(const CrowdBodies& crowd, const BatchSolver& solver);

}  // namespace carom
