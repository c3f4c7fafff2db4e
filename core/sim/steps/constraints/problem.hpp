#pragma once

#include <span>

#include "core/sim/steps/constraints/constraint_row.hpp"

namespace carom {

/// A body as the constraints see it.
struct SolverBody {
  BodyVelocity<double> velocity;
  Mat3 inverse_inertia{0};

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

struct ConstraintProblem {
  std::vector<SolverBody> bodies;
  std::vector<Constraint> constraints;

  Constraint& add(std::uint32_t a, std::uint32_t b, const ContactGeometry<double>& geometry,
                  double friction) {
    Constraint& added = constraints.emplace_back();
    added.a = a;
    added.b = b;
    added.friction = friction;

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
