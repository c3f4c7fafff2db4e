#pragma once

#include "core/sim/steps/constraints/block_cholesky.hpp"
#include "core/sim/steps/constraints/problem.hpp"

namespace carom {

/// Solves a problem to convergence, whatever its masses, in a way that does not depend on the order
/// of its constraints. It keeps nothing but memory between problems.
class NewtonSolver {
 public:
  /// Starts from the problem's velocities and impulses; `free` gives the velocities without those.
  /// Returns the largest error of velocity that is left, and changes the problem only if that is
  /// under `acceptable`. Adds its cost to `work`.
  double solve(ConstraintProblem& problem, std::span<const BodyVelocity<double>> free,
               double tolerance, double acceptable, double& work);

 private:
  static constexpr std::uint32_t kFixed = ~0U;
  using Vec4 = glm::dvec4;  // normal, two tangents and torsion

  /// A dynamic body.
  struct Node {
    std::uint32_t body = 0;
    double mass = 0;
    Mat3 inertia{1};
  };

  struct Multiplier {
    Vec4 lambda;
    Vec4 error;                  ///< J·v − target
    Vec4 step;                   ///< J·d
    double slip_term = 0;        ///< De Saxcé's
    std::uint32_t coupling = 0;  ///< its block of the Hessian
  };

  /// The same for a bounded row.
  struct RowMultiplier {
    double lambda = 0;
    double error = 0;
    double step = 0;
    std::uint32_t coupling = 0;
  };

  bool prepare(const ConstraintProblem& problem);
  std::uint32_t coupling_of(std::uint32_t a, std::uint32_t b) const;
  /// γ of a bounded row, some way along the step.
  double bounded_impulse(const ConstraintProblem& problem, std::size_t row, double along = 0) const;
  void add_to_descent(const std::array<std::uint32_t, 2>& bodies,
                      const std::array<Vector6, 2>& wrench);
  void add_contact_curvatures(const ConstraintProblem& problem);
  Vec4 trial_impulse(const Multiplier& multiplier, double along = 0) const;
  void measure_errors(const ConstraintProblem& problem);
  double find_gradient(const ConstraintProblem& problem,
                       std::span<const BodyVelocity<double>> free);
  bool factor_hessian(const ConstraintProblem& problem);
  void add_curvature(const std::array<std::uint32_t, 2>& bodies, std::uint32_t coupling,
                     const std::array<Vector6, 2>& wrench, double weight);
  void take_step(const ConstraintProblem& problem, std::span<const BodyVelocity<double>> free);
  double update_multipliers(const ConstraintProblem& problem);

  std::vector<Node> nodes_;
  std::vector<std::uint32_t> node_of_;  ///< each body
  std::vector<BlockCholesky::Edge> edges_;
  std::vector<Multiplier> multipliers_;
  std::vector<RowMultiplier> row_multipliers_;
  std::vector<BodyVelocity<double>> velocities_;
  std::vector<BodyVelocity<double>> steps_;
  std::vector<Vector6> descent_;  ///< minus the gradient, and then the Newton step
  BlockCholesky hessian_;
  double penalty_ = 0;
};

}  // namespace carom
