#pragma once

#include <cassert>

#include "core/base/band_matrix.hpp"
#include "core/sim/dynamics/rows.hpp"

namespace carom {

/// Bodies, rows, and the linear algebra that keeps the active rows: Lagrange's multipliers, and
/// projection onto the constraints. Whoever uses it renews `rows` when the bodies move, with the
/// same terms in the same order.
///   J  the active rows' Jacobian      M  the mass matrix      λ = (J·M⁻¹·Jᵀ)⁻¹·b
class RowSystem {
 public:
  std::vector<RigidBody> bodies;
  Rows rows;

  /// ġ
  double rate_of(std::uint32_t row) const;
  /// The row's Jacobian times a twist of each body.
  double along(std::uint32_t row, std::span<const Twist> twists) const {
    double sum = 0;
    for (const RowTerm& term : rows.terms_of(row)) sum += rate_along(term, twists[term.body]);
    return sum;
  }
  /// How much a unit impulse on the row changes its rate, while no other row acts.
  double inverse_mass_of(std::uint32_t row) const;
  /// Adds to each body's twist what an amount of impulse or force on the row gives it.
  void respond(std::uint32_t row, double amount, std::span<Twist> twists) const {
    if (amount == 0) return;
    for (const auto& [body, linear, angular] : rows.terms_of(row)) {
      if (!bodies[body].is_dynamic()) continue;
      twists[body].linear += amount * bodies[body].inverse_mass * linear;
      twists[body].angular += bodies[body].inverse_inertia * (amount * angular);
    }
  }

  /// Makes these rows the active ones, finds which of them the earlier ones imply in this pose, and
  /// factors the rest. Rows that share bodies should stand near each other. With `softness`, each
  /// gives by that share.
  void activate(std::span<const std::uint32_t> active, double softness = 0);
  /// Factors the same rows in a new pose. Just off the constraints redundant rows seem not to be,
  /// so the rank is kept.
  void factor();
  bool is_redundant() const { return !redundant_.empty(); }
  /// Whether a solve loses more digits than an integrator can spare.
  bool is_ill_conditioned() const {
    constexpr double kMostCancellation = 1e5;
    return matrix_.worst_cancellation() > kMostCancellation;
  }
  /// Roughly the multiplications that factoring takes.
  double work() const { return work_; }
  /// The same for some rows, which must be activated before they are solved.
  double work_for(std::span<const std::uint32_t> active);

  /// Gives each row the amount that brings about a change of rate, which `wanted(row)` gives. Those
  /// of redundant and inactive rows are 0.
  template <class Wanted>
  void solve(const Wanted& wanted, std::span<double> amounts) {
    assert(amounts.size() == rows.size());
    for (std::size_t i = 0; i < independent_.size(); ++i) packed_[i] = wanted(independent_[i]);
    matrix_.solve(packed_);
    std::ranges::fill(amounts, 0);
    for (std::size_t i = 0; i < independent_.size(); ++i) amounts[independent_[i]] = packed_[i];
  }
  /// Prepares `share` for this pose. A row's compliance is how far it would give under a unit force
  /// if it were elastic.
  void prepare_sharing(std::span<const double> compliances);
  /// Shares solved amounts among redundant rows as elastic ones would, by least energy. The bodies
  /// feel the same.
  void share(std::span<double> amounts);

  /// Moves the bodies as little as their masses allow toward meeting the active rows: one step of
  /// Gauss and Newton's method. Returns false if they are met to rounding already.
  bool step_toward_rows();
  /// In joules.
  struct Projection {
    double input = 0;  ///< the work of rows that depend on time
    double error = 0;  ///< the energy of the motion that was taken away
  };
  /// Takes away the part of the velocities that breaks the active rows.
  Projection project_velocities();

 private:
  /// An active row as one of its bodies has it.
  struct Side {
    std::uint32_t place = 0;  ///< in `independent_`
    std::uint32_t term = 0;   ///< among all the rows'
  };

  void lay_out();
  void fill_matrix();
  void respond_to_all(std::span<const double> amounts);

  std::vector<std::uint32_t> independent_;
  std::vector<std::uint32_t> redundant_;
  std::vector<std::vector<Side>> sides_;  ///< of each body
  std::vector<std::uint32_t> firsts_;
  BandMatrix matrix_;
  double work_ = 0;

  std::vector<double> packed_;   ///< for each independent row
  std::vector<double> amounts_;  ///< for each row
  std::vector<Twist> twists_;
  std::vector<double> implied_;      ///< each redundant row, as a sum of the independent ones
  std::vector<double> compliances_;  ///< of each independent row
  std::vector<double> shares_;       ///< for each redundant row
  BandMatrix sharing_;
};

}  // namespace carom
