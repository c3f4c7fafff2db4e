#pragma once

#include "core/sim/dynamics/constraint_row.hpp"
#include "core/sim/dynamics/rows.hpp"

namespace carom {

/// A row with bounds on its impulse: a joint's, or one of rolling friction.
struct BoundedRow {
  std::uint32_t first_term = 0;
  std::uint32_t term_count = 0;
  double inverse_mass = 0;  ///< J·M⁻¹·Jᵀ
  double target = 0;        ///< of J·v
  double impulse = 0;
  double change = 0;     ///< of the impulse, in the last sweep
  double direction = 0;  ///< of the conjugate-gradient search
  Interval bounds{-kInfinity, kInfinity};
  std::optional<std::uint32_t> contact;  ///< whose normal impulse the bounds are multiples of

  bool is_driven = false;  ///< its work is input

  /// The change of speed that calls for an impact: at a stop, or where a drive's speed jumps.
  double shortfall(double velocity) const {
    return is_driven ? std::abs(target - velocity) : bounds.low == 0 ? target - velocity : 0;
  }
  Interval bounds_for(double normal_impulse) const {
    return contact ? Interval{normal_impulse * bounds.low, normal_impulse * bounds.high} : bounds;
  }
};

/// Such rows, each on any number of bodies. `read(body)` gives a body's velocity, and
/// `push(body, change)` adds to it.
struct BoundedRows {
  struct Term : RowTerm {
    Twist response;  ///< to a unit impulse
  };

  void clear() {
    all.clear();
    terms.clear();
  }

  /// `mass_of(body)` gives a BodyMass. Returns null if the row can move nothing.
  template <class MassOf>
  BoundedRow* add(std::span<const RowTerm> row_terms, const MassOf& mass_of) {
    BoundedRow row{static_cast<std::uint32_t>(terms.size())};
    for (RowTerm term : row_terms) {
      const BodyMass<double> mass = mass_of(term.body);
      if (mass.inverse_mass == 0) continue;
      if (mass.inverse_inertia[0][0] == 0) term.angular = {};
      const Twist response{mass.inverse_mass * term.linear, mass.inverse_inertia * term.angular};
      row.inverse_mass += dot(term.linear, response.linear) + dot(term.angular, response.angular);
      terms.push_back({term, response});
      ++row.term_count;
    }
    return row.inverse_mass > 0 ? &all.emplace_back(row) : nullptr;
  }

  std::span<const Term> terms_of(const BoundedRow& row) const {
    return {terms.data() + row.first_term, row.term_count};
  }

  template <class Read>
  double velocity(const BoundedRow& row, const Read& read) const {
    double sum = 0;
    for (const Term& term : terms_of(row)) {
      const auto& body = read(term.body);
      sum += dot(term.linear, body.linear) + dot(term.angular, body.angular);
    }
    return sum;
  }

  template <class Push>
  void apply(const BoundedRow& row, double amount, const Push& push) const {
    for (const Term& term : terms_of(row))
      push(term.body, Twist{amount * term.response.linear, amount * term.response.angular});
  }

  /// One projected Gauss–Seidel step, after going β of the way along the search direction, which
  /// the bodies have felt already. Returns twice the kinetic energy of what it changed.
  template <class Read, class Push>
  double solve(BoundedRow& row, double beta, const Interval& within, const Read& read,
               const Push& push) const {
    row.impulse += beta * row.direction;
    row.direction = beta * row.direction + row.change;
    const double wanted = row.impulse + (row.target - velocity(row, read)) / row.inverse_mass;
    const double bounded = std::clamp(wanted, within.low, within.high);
    row.change = bounded - std::exchange(row.impulse, bounded);
    apply(row, row.change, push);
    return squared(row.change) * row.inverse_mass;
  }

  std::vector<BoundedRow> all;
  std::vector<Term> terms;
};

}  // namespace carom
