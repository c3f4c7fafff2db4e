#include "core/sim/steps/islands/friction.hpp"

#include "core/sim/steps/tolerances.hpp"

namespace carom {
namespace {

/// Each round lets go of the contacts that slip, which may load others past their limit.
constexpr int kMaxFrictionRounds = 6;

}  // namespace

std::array<Vec3, 2> rolling_axes(const Vec3& normal, const Vec3& rolling, bool is_planar) {
  if (is_planar) return {Vec3(0, 0, 1), Vec3(0)};
  const Vec3 axis = unit_or(across(rolling, normal), perpendicular(normal));
  return {axis, cross(normal, axis)};
}

void add_rolling_friction(ConstraintProblem& problem, double coefficient, double radius,
                          const Vec3& normal, const Vec3& load) {
  const Constraint& contact = problem.constraints.back();
  const SolverBody& a = problem.bodies[contact.a];
  const SolverBody& b = problem.bodies[contact.b];
  const Vec3 rolling =
      across(a.velocity.angular - b.velocity.angular, normal) * radius + cross(normal, load);
  for (const Vec3& axis : rolling_axes(normal, rolling, a.is_planar || b.is_planar)) {
    BoundedRow row =
        row_between(problem.bodies, {contact.a, contact.b}, {}, {radius * axis, -radius * axis});
    row.bounds = {-coefficient, coefficient};
    row.contact = static_cast<std::uint32_t>(problem.constraints.size() - 1);
    if (row.effective_mass > 0) problem.rows.push_back(row);
  }
}

void StaticFriction::note(ConstraintProblem& problem, const PairMaterial& material,
                          const Vec3& slip, double still_speed) {
  if (material.static_friction == material.friction) return;
  contacts_.push_back(
      {problem.constraints.size() - 1, material.friction, material.static_friction, slip});
  if (length(slip) <= still_speed) problem.constraints.back().friction = material.static_friction;
}

/// One that slips breaks away, and one that would turn back passes through rest and may stay there.
bool StaticFriction::revise(ConstraintProblem& problem, double tolerance) {
  bool has_changed = false;
  for (Contact& each : contacts_) {
    Constraint& contact = problem.constraints[each.index];
    Vec3 slip;
    for (const ConstraintRow<double>& row : std::span(contact.rows).subspan(1, 2))
      slip +=
          (row.velocity(problem.bodies[contact.a].velocity, problem.bodies[contact.b].velocity) -
           row.target) *
          row.linear;
    const bool holds = contact.friction == each.holding;
    if (each.has_broken_away || length(slip) <= kAcceptableError * tolerance ||
        (!holds && dot(slip, each.slip) > 0))
      continue;
    std::tie(contact.friction, each.has_broken_away) =
        std::pair(holds ? each.kinetic : each.holding, holds);
    // The solver skips the rows of a contact without friction, so it would not take these back.
    if (contact.friction == 0)
      for (ConstraintRow<double>& row : std::span(contact.rows).subspan(1)) row.impulse = 0;
    has_changed = true;
  }
  return has_changed;
}

bool StaticFriction::solve(ConstraintSolver& solver, ConstraintProblem& problem,
                           std::span<const BodyVelocity<double>> free, double tolerance,
                           double& work) {
  for (int round = 1;; ++round) {
    const bool has_converged = solver.solve(problem, {tolerance}, work);
    if (round == kMaxFrictionRounds || !revise(problem, tolerance)) return has_converged;
    for (std::size_t i = 0; i < free.size(); ++i) problem.bodies[i].velocity = free[i];
  }
}

}  // namespace carom
