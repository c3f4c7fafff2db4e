#pragma once

#include "core/sim/methods/stepped/heap_bodies.hpp"

namespace carom {

// How finely and how hard a heap is solved, which is what bounds its overlaps.

/// The longest substep in which no member passes far into another.
double longest_substep(const HeapBodies& heap);

/// What holds through one step.
class HeapEffort {
 public:
  HeapEffort(const World& world, const HeapBodies& heap, const FixedStep& step);

  /// A tall heap sways unless it has several.
  double fewest_substeps() const;
  /// One in which a light body can bear a heavy one. See BatchSolver::Outcome.
  double longest_substep_under(double compression) const;
  /// `courant`, the Courant number, is the share of its longest stride that the fastest member goes
  /// in the substep.
  BatchSolver::Effort for_substep(double seconds, double courant, std::size_t manifolds) const;

 private:
  double step_ = 0;
  double layers_ = 0;
  /// The square root of the ratio of its masses. The greater it is, the slower the sweeps converge.
  double mass_spread_ = 1;
  double pull_ = 0;           ///< the most of any member
  double size_ = kInfinity;   ///< the least
  double width_ = kInfinity;  ///< likewise
};

}  // namespace carom
