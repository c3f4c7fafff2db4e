// The batch solver's rows that are no contact's, in double precision.

#include "core/sim/methods/stepped/batch_solver.hpp"

namespace carom {
namespace {

auto pusher_of(std::vector<BodyRow>& bodies) {
  return [&bodies](std::uint32_t body, const Twist& change) {
    SimdFloat& numbers = bodies[body].numbers;
    for (int axis = 0; axis < 3; ++axis) {
      numbers[axis] += static_cast<float>(change.linear[axis]);
      numbers[3 + axis] += static_cast<float>(change.angular[axis]);
    }
  };
}

}  // namespace

BoundedRow* BatchSolver::add_row(std::span<const RowTerm> terms, double drift) {
  BoundedRow* row = rows_.add(terms, [&](std::uint32_t slot) {
    return BodyMass<double>{starts_[slot].inverse_mass(), inertias_[slot].matrix()};
  });
  if (row != nullptr) drifts_.push_back(drift);
  return row;
}

void BatchSolver::clear_rows() {
  rows_.clear();
  drifts_.clear();
}

/// Joints are mended together with the overlaps, since mending either alone would spoil the other.
/// Returns whether any would be out by more than a speed.
bool BatchSolver::aim_rigid_rows(double tolerance) {
  const auto travel_of = [&](std::uint32_t body) { return travel(body); };
  rigid_rows_.all.clear();
  rigid_rows_.terms = rows_.terms;
  bool is_out = false;
  for (std::size_t i = 0; i < rows_.all.size(); ++i) {
    if (rows_.all[i].bounds.high < kInfinity) continue;  // a motor or a spring
    BoundedRow& row = rigid_rows_.all.emplace_back(rows_.all[i]);
    const double left = drifts_[i] + row.target - rows_.velocity(row, travel_of);
    const bool is_clear = row.bounds.low == 0 && left < 0;
    std::tie(row.target, row.impulse) =
        std::pair(is_clear ? left : stepped::kBaumgarteFactor * left, 0);
    is_out = is_out || (!is_clear && std::abs(left) > tolerance);
  }
  return is_out;
}

void BatchSolver::warm_start_rows() {
  for (const BoundedRow& row : rows_.all) rows_.apply(row, row.impulse, pusher_of(bodies_));
}

BatchSolver::SweepChange BatchSolver::sweep_rows(BoundedRows& rows, std::vector<BodyRow>& bodies,
                                                 double beta) {
  const auto read = [&](std::uint32_t body) { return bodies[body].twist(); };
  SweepChange sum;
  for (BoundedRow& row : rows.all) {
    const double energy = rows.solve(row, beta, row.bounds, read, pusher_of(bodies));
    sum = {sum.energy + energy, std::max(sum.worst, energy * row.inverse_mass)};
  }
  return sum;
}

}  // namespace carom
