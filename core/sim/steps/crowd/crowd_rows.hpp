#pragma once

#include <span>
#include <vector>

#include "core/sim/steps/constraints/batch_solver.hpp"
#include "core/sim/steps/crowd/crowd_bodies.hpp"

namespace carom {

/// A crowd's joints and rolling friction, to and from its solver. It keeps nothing but memory.
class CrowdRows {
 public:
  /// `pairs` are those that have points.
  void add(StepState& state, const CrowdBodies& crowd, std::span<const PairIndex> pairs,
           double unit_mass, BatchSolver& solver);
  /// Gives the joints their forces, and returns the motors' work.
  double take_forces(StepState& state, double unit_mass, BatchSolver& solver) const;

 private:
  struct Source {
    Mechanism* mechanism = nullptr;
    std::size_t row = 0;
  };

  void add_joints(Mechanism& mechanism, const CrowdBodies& crowd, double seconds, double unit_mass,
                  BatchSolver& solver);

  std::vector<Source> sources_;  ///< of the solver's first rows
};

}  // namespace carom
