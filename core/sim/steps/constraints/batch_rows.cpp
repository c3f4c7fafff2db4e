// The batch solver's rows that are no contact's, in double precision.

#include <tuple>

#include "core/sim/steps/constraints/batch_solver.hpp"

namespace carom {
namespace {

BodyVelocity<double> widened(const BatchSolver::Body& body) {
  return {body.linear(), body.angular(), body.numbers[6]};
}

/// Runs `change` on the velocities of a row's two bodies.
template <class Change>
void change_ends(const BoundedRow& row, std::vector<BatchSolver::Body>& bodies,
                 const Change& change) {
  std::array ends{widened(bodies[row.a]), widened(bodies[row.b])};
  change(ends[0], ends[1]);
  for (int end = 0; end < 2; ++end) {
    SimdFloat& numbers = bodies[end == 0 ? row.a : row.b].numbers;
    for (int axis = 0; axis < 3; ++axis) {
      numbers[axis] = static_cast<float>(ends[end].linear[axis]);
      numbers[3 + axis] = static_cast<float>(ends[end].angular[axis]);
    }
  }
}

}  // namespace

BoundedRow* BatchSolver::add_row(const std::array<std::uint32_t, 2>& ends,
                                 const std::array<Vec3, 2>& linear,
                                 const std::array<Vec3, 2>& angular) {
  const auto body_at = [&](std::uint32_t slot) {
    const SimdFloat& m = inertias_[slot].numbers;
    return SolverBody{widened(bodies_[slot]),
                      Mat3(m[0], m[1], m[2], m[1], m[3], m[4], m[2], m[4], m[5])};
  };
  BoundedRow row =
      row_between(std::array{body_at(ends[0]), body_at(ends[1])}, {0, 1}, linear, angular);
  std::tie(row.a, row.b) = std::pair(ends[0], ends[1]);
  return row.effective_mass > 0 ? &rows_.emplace_back(row) : nullptr;
}

void BatchSolver::warm_start_rows() {
  for (const BoundedRow& row : rows_)
    change_ends(row, bodies_, [&](BodyVelocity<double>& a, BodyVelocity<double>& b) {
      row.apply(row.impulse, a, b);
    });
}

BatchSolver::SweepChange BatchSolver::sweep_rows(std::span<BoundedRow> rows,
                                                 std::vector<Body>& bodies, double beta) {
  SweepChange sum;
  for (BoundedRow& row : rows) {
    change_ends(row, bodies, [&](BodyVelocity<double>& a, BodyVelocity<double>& b) {
      const double energy = row.solve(a, b, beta, row.bounds);
      sum = {sum.energy + energy, std::max(sum.worst, energy * row.inverse_effective_mass)};
    });
  }
  return sum;
}

}  // namespace carom
