#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "core/base/interval.hpp"
#include "core/sim/steps/constraints/constraint_row.hpp"

namespace carom {

/// A body as the constraints see it.
struct SolverBody {
  BodyVelocity<double> velocity;
  Mat3 inverse_inertia{0};
  bool is_planar = false;

  bool is_dynamic() const { return velocity.inverse_mass > 0; }
  bool can_turn() const { return inverse_inertia[0][0] > 0; }
  BodyMass<double> mass() const { return {velocity.inverse_mass, inverse_inertia}; }
  Vec3 velocity_at(const Vec3& arm) const { return velocity.linear + cross(velocity.angular, arm); }
};

/// A contact point between two of a problem's bodies.
struct Constraint : ContactConstraint<double> {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
};

/// A single row with bounds on its impulse: a joint's, or one of rolling friction.
struct BoundedRow : ConstraintRow<double> {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  Vec3 deflection;  ///< J·v has this times v_b too, where a pulley turns a rope
  Interval bounds{-kInfinity, kInfinity};
  std::optional<std::uint32_t> contact;  ///< whose normal impulse the bounds are multiples of

  double velocity(const BodyVelocity<double>& of_a, const BodyVelocity<double>& of_b) const {
    return ConstraintRow::velocity(of_a, of_b) + dot(deflection, of_b.linear);
  }
  void apply(double amount, BodyVelocity<double>& on_a, BodyVelocity<double>& on_b) const {
    ConstraintRow::apply(amount, on_a, on_b);
    on_b.linear += amount * on_b.inverse_mass * deflection;
  }
  Interval bounds_for(double normal_impulse) const {
    return contact ? Interval{normal_impulse * bounds.low, normal_impulse * bounds.high} : bounds;
  }

  /// One projected Gauss–Seidel step. Returns twice the kinetic energy of what it changed.
  double solve(BodyVelocity<double>& of_a, BodyVelocity<double>& of_b, double beta,
               const Interval& within) {
    const double wanted =
        unbounded_impulse(of_a, of_b, beta) - effective_mass * dot(deflection, of_b.linear);
    const double energy = set_impulse(std::clamp(wanted, within.low, within.high), of_a, of_b);
    of_b.linear += change * of_b.inverse_mass * deflection;
    return energy;
  }
};

/// The row whose velocity is Σ linear·v + angular·ω over two of some bodies.
inline BoundedRow row_between(std::span<const SolverBody> bodies,
                              const std::array<std::uint32_t, 2>& ends,
                              const std::array<Vec3, 2>& linear,
                              const std::array<Vec3, 2>& angular) {
  const SolverBody& a = bodies[ends[0]];
  const SolverBody& b = bodies[ends[1]];
  BoundedRow row{{}, ends[0], ends[1], linear[0] + linear[1]};
  row.set_jacobian(linear[0], a.can_turn() ? angular[0] : Vec3(0),
                   b.can_turn() ? -angular[1] : Vec3(0), a.mass(), b.mass());
  row.set_inverse_effective_mass(row.inverse_effective_mass +
                                 b.velocity.inverse_mass *
                                     (squared(linear[1]) - squared(linear[0])));
  return row;
}

struct ConstraintProblem {
  std::vector<SolverBody> bodies;
  std::vector<Constraint> constraints;
  std::vector<BoundedRow> rows;

  void clear_rows() {
    constraints.clear();
    rows.clear();
  }
  /// Gives the bodies the impulses that the rows have.
  void warm_start() {
    for (Constraint& each : constraints)
      each.warm_start(bodies[each.a].velocity, bodies[each.b].velocity);
    for (BoundedRow& row : rows)
      row.apply(row.impulse, bodies[row.a].velocity, bodies[row.b].velocity);
  }

  Constraint& add(std::uint32_t a, std::uint32_t b, ContactGeometry<double> geometry,
                  double friction) {
    Constraint& added = constraints.emplace_back();
    added.a = a;
    added.b = b;
    added.friction = friction;

    geometry.is_planar = bodies[a].is_planar || bodies[b].is_planar;
    added.set_geometry(geometry, bodies[a].mass(), bodies[b].mass());
    // What cannot turn has no arm, which keeps its spin out of the Newton solver's equations.
    for (ConstraintRow<double>& row : added.rows) {
      if (!bodies[a].can_turn()) row.angular_a = {};
      if (!bodies[b].can_turn()) row.angular_b = {};
    }
    return added;
  }
};

}  // namespace carom
