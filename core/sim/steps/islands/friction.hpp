#pragma once

#include "core/scene/material.hpp"
#include "core/sim/steps/constraints/constraint_solver.hpp"

namespace carom {

/// The axes that rolling is resisted about: the one that it rolls on, and one across that, which is
/// zero in a plane.
std::array<Vec3, 2> rolling_axes(const Vec3& normal, const Vec3& rolling, bool is_planar);

/// Adds the rows by which the problem's last contact resists the way that it rolls, or else would
/// under `load`.
void add_rolling_friction(ConstraintProblem& problem, double coefficient, double radius,
                          const Vec3& normal, const Vec3& load);

/// Solves a problem in which a contact that does not slide holds by its static coefficient.
class StaticFriction {
 public:
  void clear() { contacts_.clear(); }

  /// Of the problem's last contact, which has the kinetic coefficient. It slides at `slip`.
  void note(ConstraintProblem& problem, const PairMaterial& material, const Vec3& slip,
            double still_speed);

  /// Returns whether it converged.
  bool solve(ConstraintSolver& solver, ConstraintProblem& problem,
             std::span<const BodyVelocity<double>> free, double tolerance, double& work);

 private:
  struct Contact {
    std::size_t index = 0;
    double kinetic = 0;
    double holding = 0;
    Vec3 slip;
    bool has_broken_away = false;
  };

  bool revise(ConstraintProblem& problem, double tolerance);

  std::vector<Contact> contacts_;  ///< those whose two coefficients differ
};

}  // namespace carom
