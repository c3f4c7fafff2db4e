#pragma once

#include "core/sim/dynamics/newton_solver.hpp"

namespace carom {

struct SolverEffort {
  double tolerance = 0;  ///< of each velocity
  int sweeps =
      8;  ///< before Newton's method is tried. With none, the order of the rows cannot matter.
  bool uses_newton = true;
};

/// Finds the impulses of a problem. Its members are scratch buffers.
class ConstraintSolver {
 public:
  /// The bodies come with their free velocities, and the rows with a first guess. Returns whether
  /// it converged, and adds its cost to `work`.
  bool solve(ConstraintProblem& problem, const SolverEffort& effort, double& work);
  /// Roughly the largest error of velocity that the last solve left.
  double error() const { return error_; }

 private:
  bool sweep(ConstraintProblem& problem, int count, double tolerance, double& work);

  NewtonSolver newton_;
  std::vector<BodyVelocity<double>> free_;
  std::vector<std::array<SearchHistory<Vec3>, 2>> histories_;
  double error_ = 0;
};

}  // namespace carom
