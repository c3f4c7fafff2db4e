#pragma once

#include "core/sim/dynamics/anderson_acceleration.hpp"
#include "core/sim/dynamics/block_cholesky.hpp"
#include "core/sim/dynamics/problem.hpp"

namespace carom {

/// A force and a torque on one body.
struct BodyWrench {
  std::uint32_t body = 0;
  Vector6 wrench{};
};

/// Solves a problem to convergence, whatever its masses, in a way that does not depend on the order
/// of its constraints. Its members are scratch buffers.
class NewtonSolver {
 public:
  /// Starts from the problem's velocities and impulses; `free` gives the velocities without those.
  /// Leaves the best answer that it found, and returns its largest error of velocity. Once that is
  /// under `acceptable`, it gives up where progress is slow. Adds its cost to `work`.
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
    Vec4 error;       ///< J·v − target
    Vec4 step;        ///< J·d
    Vec4 last_error;  ///< after the last round
    double load = 0;  ///< the normal impulse that friction's bounds are multiples of
  };

  /// The same for a bounded row.
  struct RowMultiplier {
    double lambda = 0;
    double error = 0;
    double step = 0;
  };

  /// What a round leaves, as velocities.
  struct Residuals {
    double primal = 0;  ///< by how much the rows miss their targets
    double dual = 0;    ///< by how much the velocities and friction's bounds lag the impulses
  };

  void write_to(ConstraintProblem& problem) const;
  bool prepare(const ConstraintProblem& problem);
  /// γ of a bounded row, some way along the step.
  double bounded_impulse(const ConstraintProblem& problem, std::size_t row, double along = 0) const;
  void add_to_descent(const BodyWrench& each);
  void add_contact_curvatures(const ConstraintProblem& problem);
  Vec4 trial_impulse(const Multiplier& multiplier, double along = 0) const;
  void measure_errors(const ConstraintProblem& problem);
  double find_gradient(const ConstraintProblem& problem,
                       std::span<const BodyVelocity<double>> free);
  bool factor_hessian(const ConstraintProblem& problem);
  void add_curvature(std::span<const BodyWrench> row, double weight);
  double take_step(const ConstraintProblem& problem, std::span<const BodyVelocity<double>> free);
  Residuals update_multipliers(const ConstraintProblem& problem);

  std::vector<Node> nodes_;
  std::vector<std::uint32_t> node_of_;  ///< each body
  std::vector<BlockCholesky::Edge> edges_;
  std::vector<Multiplier> multipliers_;
  std::vector<RowMultiplier> row_multipliers_;
  std::vector<BodyVelocity<double>> velocities_;
  std::vector<BodyVelocity<double>> steps_;
  std::vector<Vector6> descent_;  ///< minus the gradient, and then the Newton step
  std::vector<BodyWrench> wrenches_;
  std::vector<double> loads_;
  std::vector<double> pressing_;  ///< the normal impulses that those led to
  AndersonAcceleration acceleration_;
  BlockCholesky hessian_;
  double penalty_ = 0;
  double gradient_energy_ = 0;  ///< as last found
};

}  // namespace carom
