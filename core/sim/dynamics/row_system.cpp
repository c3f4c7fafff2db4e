// Lagrange's multipliers, and projection onto the constraints (Eich, 1993), all through the matrix
// J·M⁻¹·Jᵀ.

#include "core/sim/dynamics/row_system.hpp"

#include <cassert>

#include "core/sim/dynamics/constants.hpp"

namespace carom {

double RowSystem::rate_of(std::uint32_t row) const {
  double sum = rows[row].time_rate;
  for (const auto& [body, linear, angular] : rows.terms_of(row))
    sum += dot(linear, bodies[body].velocity) + dot(angular, bodies[body].spin);
  return sum;
}

double RowSystem::inverse_mass_of(std::uint32_t row) const {
  double sum = 0;
  for (const auto& [body, linear, angular] : rows.terms_of(row))
    sum += bodies[body].inverse_mass * squared(linear) +
           dot(angular, bodies[body].inverse_inertia * angular);
  return sum;
}

void RowSystem::lay_out() {
  sides_.resize(std::max(sides_.size(), bodies.size()));
  for (std::size_t i = 0; i < bodies.size(); ++i) sides_[i].clear();
  firsts_.clear();
  for (std::uint32_t place = 0; place < independent_.size(); ++place) {
    std::uint32_t& first = firsts_.emplace_back(place);
    const std::span<const RowTerm> terms = rows.terms_of(independent_[place]);
    for (std::uint32_t term = 0; term < terms.size(); ++term) {
      if (!bodies[terms[term].body].is_dynamic()) continue;
      std::vector<Side>& sides = sides_[terms[term].body];
      assert(sides.empty() || sides.back().place != place);  // a row names a body once
      sides.push_back({place, rows.first_term_of(independent_[place]) + term});
      first = std::min(first, sides[0].place);
    }
  }
  work_ = matrix_.lay_out(firsts_);
  packed_.resize(independent_.size());
}

void RowSystem::fill_matrix() {
  matrix_.clear();
  for (std::size_t body = 0; body < bodies.size(); ++body) {
    const std::span<const Side> sides = sides_[body];
    for (auto side = sides.begin(); side != sides.end(); ++side) {
      const RowTerm& own = rows.term(side->term);
      const Twist response{bodies[body].inverse_mass * own.linear,
                           bodies[body].inverse_inertia * own.angular};
      const std::uint32_t place = side->place;
      double* column = matrix_.column(place);
      for (auto other = side; other != sides.end(); ++other)
        column[other->place - place] += rate_along(rows.term(other->term), response);
    }
  }
}

double RowSystem::work_for(std::span<const std::uint32_t> active) {
  independent_.assign(active.begin(), active.end());
  lay_out();
  return work_;
}

void RowSystem::activate(std::span<const std::uint32_t> active, double softness) {
  independent_.clear();
  redundant_.clear();
  std::ranges::copy_if(active, std::back_inserter(independent_),
                       [&](std::uint32_t row) { return inverse_mass_of(row) > 0; });
  lay_out();
  fill_matrix();
  for (std::uint32_t place = 0; place < independent_.size(); ++place)
    *matrix_.column(place) *= 1 + softness;
  matrix_.factor(softness > 0 ? kRoundingPivot : kRedundantPivot);
  std::size_t kept = 0;
  for (std::uint32_t place = 0; softness == 0 && place < independent_.size(); ++place)
    (matrix_.is_left_out(place) ? redundant_.emplace_back() : independent_[kept++]) =
        independent_[place];
  if (redundant_.empty()) return;
  independent_.resize(kept);
  lay_out();
  factor();
}

void RowSystem::factor() {
  fill_matrix();
  matrix_.factor(kRoundingPivot);
}

// With the redundant rows as C times the independent ones, giving them amounts y takes Cᵀ·y from
// the others. The elastic energy is least where (K_r + C·K·Cᵀ)·y = C·K·λ, for compliances K.
void RowSystem::prepare_sharing(std::span<const double> compliances) {
  const std::size_t count = independent_.size();
  compliances_.clear();
  for (const std::uint32_t row : independent_) compliances_.push_back(compliances[row]);
  implied_.resize(count * redundant_.size());
  for (std::size_t i = 0; i < redundant_.size(); ++i) {
    const std::span<double> own = std::span(implied_).subspan(i * count, count);
    std::ranges::fill(own, 0);
    for (const auto& [body, linear, angular] : rows.terms_of(redundant_[i])) {
      const Twist response{bodies[body].inverse_mass * linear,
                           bodies[body].inverse_inertia * angular};
      for (const Side& side : sides_[body])
        own[side.place] += rate_along(rows.term(side.term), response);
    }
    matrix_.solve(own);
  }
  firsts_.assign(redundant_.size(), 0);
  sharing_.lay_out(firsts_);
  sharing_.clear();
  for (std::uint32_t i = 0; i < redundant_.size(); ++i) {
    double* column = sharing_.column(i);
    column[0] = compliances[redundant_[i]];
    for (std::size_t k = 0; k < count; ++k)
      if (const double weight = implied_[i * count + k] * compliances_[k]; weight != 0)
        for (std::size_t j = i; j < redundant_.size(); ++j)
          column[j - i] += weight * implied_[j * count + k];
  }
  sharing_.factor(kRoundingPivot);
}

void RowSystem::share(std::span<double> amounts) {
  const std::size_t count = independent_.size();
  shares_.assign(redundant_.size(), 0);
  for (std::size_t k = 0; k < count; ++k) packed_[k] = compliances_[k] * amounts[independent_[k]];
  for (std::size_t i = 0; i < redundant_.size(); ++i)
    for (std::size_t k = 0; k < count; ++k) shares_[i] += implied_[i * count + k] * packed_[k];
  sharing_.solve(shares_);
  for (std::size_t i = 0; i < redundant_.size(); ++i) {
    amounts[redundant_[i]] = shares_[i];
    for (std::size_t k = 0; k < count; ++k)
      amounts[independent_[k]] -= implied_[i * count + k] * shares_[i];
  }
}

void RowSystem::respond_to_all(std::span<const double> amounts) {
  twists_.assign(bodies.size(), {});
  for (const std::uint32_t row : independent_) respond(row, amounts[row], twists_);
}

bool RowSystem::step_toward_rows() {
  amounts_.resize(rows.size());
  bool is_needed = false;
  for (const std::uint32_t row : independent_) {
    double scale = rows[row].size;
    for (const RowTerm& term : rows.terms_of(row))
      scale += largest(abs(bodies[term.body].pose.position));
    is_needed = is_needed || std::abs(rows[row].value) > kPositionRoundoff * scale;
  }
  if (!is_needed) return false;
  solve([&](std::uint32_t row) { return -rows[row].value; }, amounts_);
  respond_to_all(amounts_);
  double turn = kLongestProjectionTurn;
  for (const Twist& move : twists_) turn = std::max(turn, length(move.angular));
  const double share = kLongestProjectionTurn / turn;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    bodies[i].pose.position += share * twists_[i].linear;
    if (twists_[i].angular != Vec3(0))
      bodies[i].set_orientation(
          normalize(from_rotation_vector(share * twists_[i].angular) * bodies[i].orientation));
  }
  return true;
}

RowSystem::Projection RowSystem::project_velocities() {
  amounts_.resize(rows.size());
  solve([&](std::uint32_t row) { return -rate_of(row); }, amounts_);
  respond_to_all(amounts_);
  Projection done;
  for (const std::uint32_t row : independent_) {
    done.input -= amounts_[row] * rows[row].time_rate;
    done.error -= amounts_[row] * rate_of(row) / 2;
  }
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    bodies[i].velocity += twists_[i].linear;
    bodies[i].spin += twists_[i].angular;
  }
  return done;
}

}  // namespace carom
