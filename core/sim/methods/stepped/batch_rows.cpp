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

BoundedRow* BatchSolver::add_row(std::span<const RowTerm> terms) {
  return rows_.add(terms, [&](std::uint32_t slot) {
    return BodyMass<double>{starts_[slot].inverse_mass(), inertias_[slot].matrix()};
  });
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
