#pragma once

#include "core/sim/methods/stepped/batch_solver.hpp"
#include "core/sim/methods/stepped/heap_bodies.hpp"

namespace carom {

/// A heap's joints and rolling friction, to and from its solver. Its members are scratch buffers.
class HeapRows {
 public:
  /// In joules, over the step.
  struct Work {
    double input = 0;
    double loss = 0;
  };

  /// `joints` has the heap's jointed members, and `pairs` are those that have points.
  void add(const StepState& state, const HeapBodies& heap, const IslandSystem& joints,
           std::span<const PairIndex> pairs, double unit_mass, BatchSolver& solver);
  /// Gives the joints their forces.
  Work take_forces(World& world, const HeapBodies& heap, const IslandSystem& joints,
                   double unit_mass, const BatchSolver& solver);

 private:
  void add_joints(const HeapBodies& heap, const IslandSystem& joints, double unit_mass,
                  BatchSolver& solver);

  std::vector<std::uint32_t> sources_;  ///< the joints' rows that the solver's first ones are
  std::vector<double> forces_;
  std::vector<RowTerm> terms_;
};

}  // namespace carom
