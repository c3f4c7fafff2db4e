#pragma once

#include "core/sim/dynamics/bounded_rows.hpp"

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
struct Constraint : ContactConstraint {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
};

struct ConstraintProblem {
  std::vector<SolverBody> bodies;
  std::vector<Constraint> constraints;
  BoundedRows rows;

  // How the rows read and change the bodies' velocities.
  auto reader() const {
    return [this](std::uint32_t body) -> const auto& {
      return bodies[body].velocity;
    };
  }
  auto pusher() {
    return [this](std::uint32_t body, const Twist& change) {
      bodies[body].velocity.linear += change.linear;
      bodies[body].velocity.angular += change.angular;
    };
  }

  void clear_rows() {
    constraints.clear();
    rows.clear();
  }
  /// Gives the bodies the impulses that the rows have.
  void warm_start() {
    for (Constraint& each : constraints)
      each.warm_start(bodies[each.a].velocity, bodies[each.b].velocity);
    for (const BoundedRow& row : rows.all) rows.apply(row, row.impulse, pusher());
  }

  /// Returns null if the row can move nothing.
  BoundedRow* add_row(std::span<const RowTerm> terms) {
    return rows.add(terms, [&](std::uint32_t body) { return bodies[body].mass(); });
  }
  double velocity_of(const BoundedRow& row) const { return rows.velocity(row, reader()); }

  Constraint& add(std::uint32_t a, std::uint32_t b, ContactGeometry geometry, double friction) {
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
