#pragma once

#include "core/sim/methods/stepped/batch_solver.hpp"
#include "core/sim/methods/stepped/heap_bodies.hpp"

namespace carom {

// How finely and how hard a heap is solved, which is what bounds its overlaps.

/// The longest step in which no member passes far into another.
double longest_heap_step(const World& world, const Island& island);

BatchSolver::Effort effort_for(const World& world, const HeapBodies& heap, std::size_t points);

/// How long the solved paths stay where contacts were sought. A member may have been squeezed out
/// faster than anything came in.
double time_within_margins(const HeapBodies& heap, const BatchSolver& solver);

}  // namespace carom
