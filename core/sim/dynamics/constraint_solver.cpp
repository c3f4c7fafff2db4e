// Projected Gauss–Seidel with non-linear conjugate gradients (Silcowitz-Hansen et al., 2010), which
// is all that a warm start or a small problem needs. Newton's method takes over from there.

#include "core/sim/dynamics/constraint_solver.hpp"

#include "core/sim/dynamics/constants.hpp"

namespace carom {
namespace {

constexpr int kFallbackSweeps = 200;

}  // namespace

bool ConstraintSolver::sweep(ConstraintProblem& problem, int count, double tolerance,
                             double& work) {
  histories_.clear();
  for (const SolverBody& body : problem.bodies)
    histories_.push_back({{{body.velocity.linear}, {body.velocity.angular}}});
  for (Constraint& constraint : problem.constraints)
    for (ConstraintRow<double>& row : constraint.rows) row.change = row.direction = 0;
  for (BoundedRow& row : problem.rows.all) row.change = row.direction = 0;
  double beta = 0;
  double last_energy = 0;
  for (int round = 1; round <= count; ++round) {
    double energy = 0;
    double worst = 0;  // a squared velocity
    for (Constraint& constraint : problem.constraints) {
      BodyVelocity<double>& a = problem.bodies[constraint.a].velocity;
      BodyVelocity<double>& b = problem.bodies[constraint.b].velocity;
      double changed = constraint.solve_normal(a, b, beta);
      if (constraint.friction > 0) changed += constraint.solve_friction(a, b, beta);
      if (constraint.friction > 0 && constraint.rows[Constraint::kTorsion].effective_mass > 0)
        changed += constraint.solve_torsion(a, b, beta);
      energy += changed;
      worst =
          std::max(worst, changed * constraint.rows[Constraint::kNormal].inverse_effective_mass);
    }
    for (BoundedRow& row : problem.rows.all) {
      const double normal =
          row.contact ? problem.constraints[*row.contact].rows[Constraint::kNormal].impulse : 0;
      const double changed =
          problem.rows.solve(row, beta, row.bounds_for(normal), problem.reader(), problem.pusher());
      energy += changed;
      worst = std::max(worst, changed * row.inverse_mass);
    }
    work += kWorkPerRow * static_cast<double>(problem.constraints.size() + problem.rows.all.size());
    error_ = std::sqrt(worst);
    if (error_ <= tolerance) return true;
    beta = conjugate_gradient_share(energy, last_energy);
    last_energy = energy;
    for (std::size_t i = 0; round < count && i < histories_.size(); ++i) {
      histories_[i][0].step(problem.bodies[i].velocity.linear, beta);
      histories_[i][1].step(problem.bodies[i].velocity.angular, beta);
    }
  }
  return false;
}

bool ConstraintSolver::solve(ConstraintProblem& problem, const SolverEffort& effort, double& work) {
  free_.clear();
  for (const SolverBody& body : problem.bodies) free_.push_back(body.velocity);
  problem.warm_start();
  if (sweep(problem, effort.sweeps, effort.tolerance, work)) return true;
  if (!effort.uses_newton) return false;
  const double acceptable = kAcceptableError * effort.tolerance;
  error_ = newton_.solve(problem, free_, effort.tolerance, acceptable, work);
  if (error_ <= acceptable) return true;
  for (std::size_t i = 0; i < free_.size(); ++i) problem.bodies[i].velocity = free_[i];
  problem.warm_start();
  return sweep(problem, kFallbackSweeps, effort.tolerance, work);
}

}  // namespace carom
