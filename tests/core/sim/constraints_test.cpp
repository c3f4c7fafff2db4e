#include "core/sim/dynamics/impact_solver.hpp"
#include "core/sim/methods/stepped/batch_solver.hpp"
#include "tests/support/property.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

const Vec3 kUp(0, 1, 0);

SolverBody particle(double mass, const Vec3& velocity) {
  return {{velocity, {}, 1 / mass}};
}

/// Unit cubes that have fallen freely to 1 m/s, each on the four corners of the last. Body 0 is the
/// floor.
ConstraintProblem column_of(const std::vector<double>& masses) {
  ConstraintProblem problem{{SolverBody()}};
  for (const double mass : masses) {
    const auto top = static_cast<std::uint32_t>(problem.bodies.size());
    problem.bodies.push_back({{-kUp, {}, 1 / mass}, Mat3(6 / mass)});
    for (const double x : {-0.5, 0.5})
      for (const double z : {-0.5, 0.5})
        problem.add(top, top - 1, {kUp, {x, -0.5, z}, {x, 0.5, z}}, 0.5);
  }
  return problem;
}

TEST(BlockCholesky, SolvesARingWhoseFactorFillsIn) {
  constexpr std::uint32_t kNodes = 7;
  std::vector<BlockCholesky::Edge> edges;
  for (std::uint32_t i = 0; i < kNodes; ++i) edges.push_back({i, (i + 1) % kNodes});
  BlockCholesky matrix;
  EXPECT_FALSE(matrix.analyse(kNodes, edges, 5));
  ASSERT_TRUE(matrix.analyse(kNodes, edges, 1000));
  matrix.clear();
  const auto solution = [](std::uint32_t node, int k) { return std::sin(node % kNodes + 3.0 * k); };
  std::vector<Vector6> values(kNodes);
  for (const auto& [a, b] : edges) {
    for (int k = 0; k < 6; ++k) {
      matrix.block(matrix.block_of(a, a))[k][k] = 3;
      matrix.block(matrix.block_of(a, b))[k][5 - k] = -1;
      values[a][k] = 3 * solution(a, k) - solution(b, 5 - k) - solution(a + kNodes - 1, 5 - k);
    }
  }
  ASSERT_TRUE(matrix.factor());
  matrix.solve(values);
  for (std::uint32_t node = 0; node < kNodes; ++node)
    for (int k = 0; k < 6; ++k) EXPECT_NEAR(values[node][k], solution(node, k), 1e-14);
}

TEST(ConstraintSolver, HoldsAColumnWhateverItsMasses) {
  for (const double top : {1.0, 1e3, 1e6}) {
    ConstraintProblem problem = column_of({1, 1, 1, top});
    double work = 0;
    EXPECT_TRUE(ConstraintSolver().solve(problem, {1e-9}, work));
    for (const SolverBody& body : problem.bodies)
      EXPECT_TRUE(near(abs(body.velocity.linear) + abs(body.velocity.angular), {}, 1e-7)) << top;
    Vec3 on_floor;
    for (const Constraint& corner : std::span(problem.constraints).first(4))
      on_floor += corner.impulse();
    EXPECT_TRUE(near(on_floor / (3 + top), kUp, 1e-7)) << top;
  }
}

TEST(ConstraintSolver, FollowsCoulombsLawBySweepsAndByNewtonsMethod) {
  for_all(100, [] {
    const Vec3 slide = any::vector(2) * Vec3(1, 0, 1);
    const double friction = any::number(0, 1.5);
    ConstraintProblem problem{{SolverBody(), particle(any::magnitude(0.01, 100), slide - kUp)}};
    problem.add(1, 0, {kUp}, friction);
    double work = 0;
    ConstraintSolver().solve(problem, {1e-11, any::flag() ? 8 : 0}, work);
    const Vec3 expected = std::max(length(slide) - friction, 0.0) * unit_or(slide, {});
    require_at_most(distance(problem.bodies[1].velocity.linear, expected), 1e-6, "velocity");
  });
}

TEST(ImpactSolver, SharesABlowBetweenTwoBallsEqually) {
  std::vector bodies{particle(1, {1, 0, 0}), particle(1, {}), particle(1, {})};
  const double ahead = std::sqrt(0.75);
  std::vector<TouchingPoint> points{{1, 0, 0, {{ahead, 0.5, 0}}}, {2, 0, 1, {{ahead, -0.5, 0}}}};
  int bounces = 0;
  EXPECT_EQ(ImpactSolver()
                .solve(bodies, points, [&](const PairBounce& /*bounce*/) { ++bounces; })
                .dissipated,
            0);
  EXPECT_EQ(bounces, 2);
  EXPECT_TRUE(near(bodies[0].velocity.linear, {-0.2, 0, 0}));
  EXPECT_TRUE(near(bodies[1].velocity.linear, {0.6, 0.2 * std::sqrt(3.0), 0}));
}

TEST(ImpactSolver, PassesABlowAlongARowOrLeavesItMovingAsOne) {
  for (const double restitution : {1.0, 0.0}) {
    std::vector bodies{particle(1, kUp), particle(1, {}), particle(1, {}), particle(1, {})};
    std::vector<TouchingPoint> points;
    for (std::uint32_t i = 0; i < 3; ++i)
      points.push_back({i + 1, i, i, {kUp}, {restitution}, 1e-9, 1e-9});
    const double lost =
        ImpactSolver().solve(bodies, points, [](const PairBounce& /*bounce*/) {}).dissipated;
    EXPECT_NEAR(lost, restitution == 1 ? 0 : 0.375, 1e-7);
    EXPECT_TRUE(near(bodies[3].velocity.linear, restitution == 1 ? kUp : kUp / 4.0, 1e-7));
  }
}

// Elastic bounces with friction often cannot be solved together without making energy.
TEST(ImpactSolver, GivesTheSameBounceWhateverTheOrderOfItsPoints) {
  for_all(100, [] {
    const SolverBody cube{{any::vector(1) - 2.0 * kUp, any::vector(2), 1}, Mat3(6)};
    const PairMaterial material{1, any::number(0.1, 1)};
    std::vector<TouchingPoint> points;
    for (const Vec2& corner : {Vec2(-0.5, -0.1), Vec2(-0.5, 0.4), Vec2(0.2, 0.5), Vec2(0.1, -0.3)})
      points.push_back({1, 0, 0, {kUp, {corner.x, -0.5, corner.y}}, material});
    const auto bounced = [&cube](std::vector<TouchingPoint> in_order) {
      std::vector bodies{SolverBody(), cube};
      ImpactSolver().bounce_in_waves(bodies, in_order, 1, [](const PairBounce& /*bounce*/) {});
      return bodies[1].velocity;
    };
    const BodyVelocity<double> first = bounced(points);
    const BodyVelocity<double> second = bounced({points.rbegin(), points.rend()});
    require_at_most(distance(first.linear, second.linear) + distance(first.angular, second.angular),
                    1e-7, "the difference");
  });
}

/// A manifold of one point, at a's centre.
PackedManifold point_between(std::uint32_t a, std::uint32_t b, float gap = 0) {
  return {.a = a, .b = b, .points = {{{{}, gap}}}, .count = 1};
}

void set_particle(BatchSolver& batches, std::uint32_t body, const Vec3& velocity) {
  batches.set_body(body, {velocity}, {velocity}, {1, Mat3(0)}, 1);
}

TEST(BatchSolver, AgreesWithTheConvergedSolver) {
  ConstraintProblem problem = column_of({1, 2, 1, 3, 1});
  problem.bodies.back().velocity.linear.x = 0.8;
  BatchSolver batches;
  batches.reset(problem.bodies.size() - 1);
  for (std::uint32_t top = 1; top < problem.bodies.size(); ++top) {
    const Twist velocity{problem.bodies[top].velocity.linear};
    batches.set_body(top, velocity, velocity, problem.bodies[top].mass(), 1);
    PackedManifold& face =
        batches.manifolds().emplace_back(PackedManifold{.offset = kUp,
                                                        .friction = 0.5,
                                                        .static_friction = 0.5,
                                                        .restitution_threshold = 9,
                                                        .a = top,
                                                        .b = top - 1});
    for (const float x : {-0.5F, 0.5F})
      for (const float z : {-0.5F, 0.5F}) {
        face.forces[face.count] = 0.1F;
        face.points[face.count++] = {{x, -0.5, z}, 0};
      }
  }
  batches.solve(1, {400, 1e-7});
  double work = 0;
  ConstraintSolver().solve(problem, {1e-9}, work);
  for (std::uint32_t i = 1; i < problem.bodies.size(); ++i)
    EXPECT_TRUE(near(batches.velocity(i).linear, problem.bodies[i].velocity.linear, 0.02));
}

TEST(BatchSolver, HalvesSolvedApartStillStopAColumn) {
  BatchSolver batches;
  batches.reset(6, 4);
  for (std::uint32_t top = 1; top <= 6; ++top) {
    batches.set_body(top, {}, {-kUp}, {1, Mat3(0)}, 1);
    batches.manifolds().push_back(point_between(top, top - 1));
  }
  batches.solve(0.5, {400, 1e-7});
  for (std::uint32_t top = 1; top <= 6; ++top) {
    EXPECT_TRUE(near(batches.velocity(top).linear, Vec3(0), 1e-4));
    EXPECT_NEAR(batches.manifolds()[top].normal_force(), 2 * (7 - top), 2e-3);
  }
}

TEST(BatchSolver, ClosesAGapThenReboundsAndPartsAnOverlapWithoutSpeed) {
  BatchSolver batches;
  batches.reset(2);
  set_particle(batches, 1, -3.0 * kUp);
  set_particle(batches, 2, {});
  batches.manifolds().emplace_back(point_between(1, 0, 1)).restitution = 0.5;
  batches.manifolds().push_back(point_between(2, 0, -1));
  const BatchSolver::Outcome outcome = batches.solve(1, {8, 1e-6});
  EXPECT_TRUE(near(batches.travel(1).linear, -kUp, 1e-6));
  EXPECT_TRUE(near(batches.velocity(1).linear, 1.5 * kUp, 1e-6));
  EXPECT_NEAR(outcome.loss, (3 * 3 - 1.5 * 1.5) / 2, 1e-5);
  ASSERT_EQ(outcome.impacts.size(), 1U);
  EXPECT_NEAR(outcome.impacts[0].impulse, 4.5, 1e-6);
  EXPECT_EQ(batches.velocity(2).linear, Vec3(0));
  EXPECT_GT(batches.travel(2).linear.y, 0.5);
}

}  // namespace
}  // namespace carom
