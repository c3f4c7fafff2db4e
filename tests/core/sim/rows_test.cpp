// Rows on three bodies, and rows that depend on time, in both of the solvers that take them.

#include "core/sim/dynamics/constraint_solver.hpp"
#include "core/sim/dynamics/row_system.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

/// A rope over a free pulley is wound in at 0.6 m/s: y₀ + y₁ − 2·y₂ − 0.6·t = 0.
constexpr std::array<RowTerm, 3> kPulley{{{0, {0, 1, 0}}, {1, {0, 1, 0}}, {2, {0, -2, 0}}}};
constexpr std::array<double, 3> kInverseMasses{1, 0.5, 0.375};
/// The impulse is 0.6 / (1 + 0.5 + 4 × 0.375).
constexpr std::array<double, 3> kPulleySpeeds{0.2, 0.1, -0.15};

TEST(Rows, ProjectionMeetsARowOnThreeBodiesThatDependsOnTime) {
  RowSystem system;
  for (const double inverse_mass : kInverseMasses)
    system.bodies.push_back({.inverse_mass = inverse_mass});
  for (const RowTerm& term : kPulley) system.rows.add_term(term);
  system.rows.finish({.time_rate = -0.6});
  system.activate(std::array{0U});
  EXPECT_NEAR(system.project_velocities().input, 0.2 * 0.6, 1e-15);
  for (std::size_t i = 0; i < kPulley.size(); ++i)
    EXPECT_NEAR(system.bodies[i].velocity.y, kPulleySpeeds[i], 1e-15);
}

TEST(Rows, SweepsAndNewtonsMethodMeetItToo) {
  for (const int sweeps : {0, 8}) {
    ConstraintProblem problem;
    for (const double inverse_mass : kInverseMasses)
      problem.bodies.push_back({{{}, {}, inverse_mass}});
    problem.add_row(kPulley)->target = 0.6;
    double work = 0;
    EXPECT_TRUE(ConstraintSolver().solve(problem, {1e-12, sweeps}, work));
    for (std::size_t i = 0; i < kPulley.size(); ++i)
      EXPECT_NEAR(problem.bodies[i].velocity.linear.y, kPulleySpeeds[i], 1e-11);
  }
}

}  // namespace
}  // namespace carom
