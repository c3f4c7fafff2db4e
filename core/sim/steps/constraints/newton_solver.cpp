// Semismooth Newton on the augmented Lagrangian. Each step minimises ½‖v − v*‖²_M + ‖γ‖²/2ρ, where
// γ = Π(λ − ρ(u + s·n)), and then λ ← γ. With De Saxcé and Feng's (1998) s = μ|uₜ|, its fixed point
// is Coulomb's law. The Hessian M + ρ·JᵀΠ′J stays definite however redundant the rows are.
//   v*  the free velocities      u  J·v − target      Π  the projection onto the friction cone
//   ρ   the penalty              n  the normal row    μ  friction

#include "core/sim/steps/constraints/newton_solver.hpp"

#include <algorithm>

#include "core/sim/steps/tolerances.hpp"

namespace carom {
namespace {

using Vec4 = glm::dvec4;

constexpr int kMaxIterations = 100;
constexpr int kMaxInnerSteps = 8;
/// Redundant rows whose targets disagree a little leave an error that falls more slowly than this.
constexpr double kStalledShare = 0.8;
constexpr std::size_t kMaxNodes = 1500;
constexpr std::size_t kMaxProducts = 60'000;
// ρ, in masses of all the bodies.
constexpr double kFirstPenalty = 0.1;
constexpr double kLastPenalty = 1e4;
constexpr double kPenaltyGrowth = 4;

/// Π, with torsion clamped to a bound that follows λ.
Vec4 project(const Vec4& z, double friction, double last_normal) {
  const double torsion = std::clamp(z.w, -friction * last_normal, friction * last_normal);
  const double slip = std::sqrt(z.y * z.y + z.z * z.z);
  if (friction * slip <= -z.x) return {0, 0, 0, torsion};
  if (slip <= friction * z.x) return {z.x, z.y, z.z, torsion};
  const double normal = (z.x + friction * slip) / (1 + friction * friction);
  const double share = friction * normal / slip;
  return {normal, share * z.y, share * z.z, torsion};
}

Vec4 row_velocities(const Constraint& constraint,
                    std::span<const BodyVelocity<double>> velocities) {
  Vec4 result;
  for (int i = 0; i < 4; ++i)
    result[i] = constraint.rows[i].velocity(velocities[constraint.a], velocities[constraint.b]);
  return result;
}

/// Jᵀ·weights, on a and on b.
std::array<Vector6, 2> wrenches(const Constraint& constraint, const Vec4& weights) {
  Vec3 linear;
  Vec3 on_a;
  Vec3 on_b;
  for (int i = 0; i < 4; ++i) {
    linear += weights[i] * constraint.rows[i].linear;
    on_a += weights[i] * constraint.rows[i].angular_a;
    on_b -= weights[i] * constraint.rows[i].angular_b;
  }
  return {{{linear.x, linear.y, linear.z, on_a.x, on_a.y, on_a.z},
           {-linear.x, -linear.y, -linear.z, on_b.x, on_b.y, on_b.z}}};
}

std::array<Vector6, 2> wrenches(const BoundedRow& row, double weight) {
  const auto six = [&](const Vec3& linear, const Vec3& angular) {
    return Vector6{weight * linear.x,  weight * linear.y,  weight * linear.z,
                   weight * angular.x, weight * angular.y, weight * angular.z};
  };
  return {six(row.linear, row.angular_a), six(row.deflection - row.linear, -row.angular_b)};
}

void add_outer_product(Block6& block, double weight, const Vector6& left, const Vector6& right) {
  for (int i = 0; i < 6; ++i)
    for (int j = 0; j < 6; ++j) block[i][j] += weight * left[i] * right[j];
}

/// Where a rising function, negative at 0, comes near zero in (0, 1]: false position, Illinois's
/// way.
template <class Slope>
double line_search(const Slope& slope) {
  const double first = slope(0.0);
  std::array<Vec2, 2> ends{Vec2(0, first), Vec2(1, slope(1.0))};
  double at = 1;
  double value = ends[1].y;
  if (value <= 0 || !(first < 0)) return 1;
  for (int round = 0, last_side = -1; round < 40 && std::abs(value) > -kLineSearchTolerance * first;
       ++round) {
    at = round % 4 == 3 ? (ends[0].x + ends[1].x) / 2
                        : glm::mix(ends[0].x, ends[1].x, ends[0].y / (ends[0].y - ends[1].y));
    value = slope(at);
    const int side = value > 0 ? 1 : 0;
    ends[side] = {at, value};
    if (std::exchange(last_side, side) == side) ends[1 - side].y /= 2;
  }
  return at;
}

}  // namespace

bool NewtonSolver::prepare(const ConstraintProblem& problem) {
  nodes_.clear();
  node_of_.clear();
  velocities_.clear();
  for (const SolverBody& body : problem.bodies) {
    node_of_.push_back(body.is_dynamic() ? static_cast<std::uint32_t>(nodes_.size()) : kFixed);
    if (body.is_dynamic())
      nodes_.push_back(
          {static_cast<std::uint32_t>(velocities_.size()), 1 / body.velocity.inverse_mass,
           body.can_turn() ? inverse(body.inverse_inertia / body.inverse_inertia[0][0]) /
                                 body.inverse_inertia[0][0]
                           : Mat3(0)});
    velocities_.push_back(body.velocity);
  }
  edges_.clear();
  const auto add_edge = [&](const auto& each) {
    if (node_of_[each.a] != kFixed && node_of_[each.b] != kFixed)
      edges_.push_back({node_of_[each.a], node_of_[each.b]});
  };
  std::ranges::for_each(problem.constraints, add_edge);
  std::ranges::for_each(problem.rows, add_edge);
  if (nodes_.size() > kMaxNodes || !hessian_.analyse(nodes_.size(), edges_, kMaxProducts))
    return false;
  multipliers_.clear();
  for (const Constraint& each : problem.constraints) {
    Multiplier& multiplier = multipliers_.emplace_back();
    for (int i = 0; i < 4; ++i) multiplier.lambda[i] = each.rows[i].impulse;
    multiplier.lambda.x = std::max(multiplier.lambda.x, 0.0);
    multiplier.coupling = coupling_of(each.a, each.b);
  }
  row_multipliers_.clear();
  for (const BoundedRow& row : problem.rows)
    row_multipliers_.push_back({.lambda = row.impulse, .coupling = coupling_of(row.a, row.b)});
  steps_.assign(velocities_.size(), {});
  descent_.resize(nodes_.size());
  return true;
}

std::uint32_t NewtonSolver::coupling_of(std::uint32_t a, std::uint32_t b) const {
  return node_of_[a] != kFixed && node_of_[b] != kFixed
             ? hessian_.block_of(node_of_[a], node_of_[b])
             : 0;
}

double NewtonSolver::bounded_impulse(const ConstraintProblem& problem, std::size_t row,
                                     double along) const {
  const BoundedRow& own = problem.rows[row];
  const RowMultiplier& multiplier = row_multipliers_[row];
  const Interval bounds = own.bounds_for(own.contact ? multipliers_[*own.contact].lambda.x : 0);
  return std::clamp(multiplier.lambda - penalty_ * (multiplier.error + along * multiplier.step),
                    bounds.low, bounds.high);
}

void NewtonSolver::add_to_descent(const std::array<std::uint32_t, 2>& bodies,
                                  const std::array<Vector6, 2>& wrench) {
  for (std::size_t side = 0; side < 2; ++side)
    if (const std::uint32_t node = node_of_[bodies[side]]; node != kFixed)
      std::ranges::transform(descent_[node], wrench[side], descent_[node].begin(), std::plus());
}

/// λ − ρ(u + s·n), some way along the step.
NewtonSolver::Vec4 NewtonSolver::trial_impulse(const Multiplier& multiplier, double along) const {
  return multiplier.lambda - penalty_ * (multiplier.error + along * multiplier.step +
                                         Vec4(multiplier.slip_term, 0, 0, 0));
}

void NewtonSolver::measure_errors(const ConstraintProblem& problem) {
  for (std::size_t i = 0; i < multipliers_.size(); ++i) {
    const auto& rows = problem.constraints[i].rows;
    multipliers_[i].error = row_velocities(problem.constraints[i], velocities_) -
                            Vec4(rows[0].target, rows[1].target, rows[2].target, rows[3].target);
  }
  for (std::size_t i = 0; i < row_multipliers_.size(); ++i) {
    const BoundedRow& row = problem.rows[i];
    row_multipliers_[i].error = row.velocity(velocities_[row.a], velocities_[row.b]) - row.target;
  }
}

/// Returns its energy, as a share of that of γ − λ.
double NewtonSolver::find_gradient(const ConstraintProblem& problem,
                                   std::span<const BodyVelocity<double>> free) {
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    const Node& node = nodes_[i];
    const Vec3 linear = node.mass * (free[node.body].linear - velocities_[node.body].linear);
    const Vec3 angular = node.inertia * (free[node.body].angular - velocities_[node.body].angular);
    descent_[i] = {linear.x, linear.y, linear.z, angular.x, angular.y, angular.z};
  }
  double pending = 0;
  for (std::size_t i = 0; i < multipliers_.size(); ++i) {
    const Constraint& constraint = problem.constraints[i];
    const Multiplier& multiplier = multipliers_[i];
    const Vec4 gamma = project(trial_impulse(multiplier), constraint.friction, multiplier.lambda.x);
    pending += dot(gamma - multiplier.lambda, gamma - multiplier.lambda) *
               constraint.rows[0].inverse_effective_mass;
    add_to_descent({constraint.a, constraint.b}, wrenches(constraint, gamma));
  }
  for (std::size_t i = 0; i < row_multipliers_.size(); ++i) {
    const BoundedRow& row = problem.rows[i];
    const double gamma = bounded_impulse(problem, i);
    pending += squared(gamma - row_multipliers_[i].lambda) * row.inverse_effective_mass;
    add_to_descent({row.a, row.b}, wrenches(row, gamma));
  }
  double energy = 0;
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    const Vec3 angular(descent_[i][3], descent_[i][4], descent_[i][5]);
    energy += squared(Vec3(descent_[i][0], descent_[i][1], descent_[i][2])) / nodes_[i].mass +
              dot(angular, problem.bodies[nodes_[i].body].inverse_inertia * angular);
  }
  return energy == 0 ? 0 : energy / pending;
}

void NewtonSolver::add_curvature(const std::array<std::uint32_t, 2>& bodies, std::uint32_t coupling,
                                 const std::array<Vector6, 2>& wrench, double weight) {
  const std::uint32_t a = node_of_[bodies[0]];
  const std::uint32_t b = node_of_[bodies[1]];
  const auto& [on_a, on_b] = wrench;
  weight *= penalty_;
  if (a != kFixed) add_outer_product(hessian_.block(hessian_.block_of(a, a)), weight, on_a, on_a);
  if (b != kFixed) add_outer_product(hessian_.block(hessian_.block_of(b, b)), weight, on_b, on_b);
  if (a == kFixed || b == kFixed) return;
  const bool is_a_first = hessian_.has_rows_of(a, b);
  add_outer_product(hessian_.block(coupling), weight, is_a_first ? on_a : on_b,
                    is_a_first ? on_b : on_a);
}

bool NewtonSolver::factor_hessian(const ConstraintProblem& problem) {
  hessian_.clear();
  for (std::uint32_t i = 0; i < nodes_.size(); ++i) {
    Block6& block = hessian_.block(hessian_.block_of(i, i));
    const Mat3& inertia = problem.bodies[nodes_[i].body].can_turn() ? nodes_[i].inertia : Mat3(1);
    for (int row = 0; row < 3; ++row) {
      block[row][row] = nodes_[i].mass;
      for (int column = 0; column < 3; ++column) block[3 + row][3 + column] = inertia[column][row];
    }
  }
  add_contact_curvatures(problem);
  for (std::size_t i = 0; i < row_multipliers_.size(); ++i) {
    const BoundedRow& row = problem.rows[i];
    const RowMultiplier& multiplier = row_multipliers_[i];
    if (bounded_impulse(problem, i) == multiplier.lambda - penalty_ * multiplier.error)
      add_curvature({row.a, row.b}, multiplier.coupling, wrenches(row, 1), 1);
  }
  return hessian_.factor();
}

// Π′ is 0 apart and 1 in the cone. On its side it is a projection onto the cone's edge, and a share
// of one across the slip.
void NewtonSolver::add_contact_curvatures(const ConstraintProblem& problem) {
  for (std::size_t i = 0; i < multipliers_.size(); ++i) {
    const Constraint& constraint = problem.constraints[i];
    const auto add = [&](const Vec4& direction, double weight) {
      add_curvature({constraint.a, constraint.b}, multipliers_[i].coupling,
                    wrenches(constraint, direction), weight);
    };
    const Vec4 z = trial_impulse(multipliers_[i]);
    const double mu = constraint.friction;
    const double slip = std::sqrt(z.y * z.y + z.z * z.z);
    if (constraint.rows[3].effective_mass > 0 && std::abs(z.w) < mu * multipliers_[i].lambda.x)
      add({0, 0, 0, 1}, 1);
    if (mu * slip <= -z.x) continue;
    if (mu == 0 || slip <= mu * z.x) {
      for (int row = 0; row < (mu == 0 ? 1 : 3); ++row) add(glm::dmat4(1)[row], 1);
      continue;
    }
    add({1, mu * z.y / slip, mu * z.z / slip, 0}, 1 / (1 + mu * mu));
    add({0, -z.z / slip, z.y / slip, 0}, mu * (z.x + mu * slip) / ((1 + mu * mu) * slip));
  }
}

void NewtonSolver::take_step(const ConstraintProblem& problem,
                             std::span<const BodyVelocity<double>> free) {
  hessian_.solve(descent_);
  double slope = 0;
  double curvature = 0;
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    const auto& [body, mass, inertia] = nodes_[i];
    const BodyVelocity<double>& step =
        steps_[body] = {{descent_[i][0], descent_[i][1], descent_[i][2]},
                        {descent_[i][3], descent_[i][4], descent_[i][5]}};
    slope += mass * dot(step.linear, velocities_[body].linear - free[body].linear) +
             dot(inertia * step.angular, velocities_[body].angular - free[body].angular);
    curvature += mass * squared(step.linear) + dot(inertia * step.angular, step.angular);
  }
  for (std::size_t i = 0; i < multipliers_.size(); ++i)
    multipliers_[i].step = row_velocities(problem.constraints[i], steps_);
  for (std::size_t i = 0; i < row_multipliers_.size(); ++i)
    row_multipliers_[i].step =
        problem.rows[i].velocity(steps_[problem.rows[i].a], steps_[problem.rows[i].b]);
  const double share = line_search([&](double along) {
    double sum = slope + along * curvature;
    for (std::size_t i = 0; i < multipliers_.size(); ++i)
      sum -= dot(multipliers_[i].step,
                 project(trial_impulse(multipliers_[i], along), problem.constraints[i].friction,
                         multipliers_[i].lambda.x));
    for (std::size_t i = 0; i < row_multipliers_.size(); ++i)
      sum -= row_multipliers_[i].step * bounded_impulse(problem, i, along);
    return sum;
  });
  for (const Node& node : nodes_) {
    velocities_[node.body].linear += share * steps_[node.body].linear;
    velocities_[node.body].angular += share * steps_[node.body].angular;
  }
  measure_errors(problem);
}

/// λ ← γ and s ← μ|uₜ|. Returns the largest change, as a velocity.
double NewtonSolver::update_multipliers(const ConstraintProblem& problem) {
  double largest_change = 0;
  for (std::size_t i = 0; i < multipliers_.size(); ++i) {
    Multiplier& multiplier = multipliers_[i];
    const double friction = problem.constraints[i].friction;
    const Vec4 gamma = project(trial_impulse(multiplier), friction, multiplier.lambda.x);
    multiplier.slip_term = friction * length(Vec2(multiplier.error.y, multiplier.error.z));
    const Vec4 last = std::exchange(multiplier.lambda, gamma);
    const Vec4 next = project(trial_impulse(multiplier), friction, gamma.x);
    largest_change = std::max({largest_change, distance(gamma, last), distance(next, gamma)});
  }
  for (std::size_t i = 0; i < row_multipliers_.size(); ++i) {
    const double gamma = bounded_impulse(problem, i);
    largest_change = std::max(largest_change,
                              std::abs(gamma - std::exchange(row_multipliers_[i].lambda, gamma)));
  }
  return largest_change / penalty_;
}

double NewtonSolver::solve(ConstraintProblem& problem, std::span<const BodyVelocity<double>> free,
                           double tolerance, double acceptable, double& work) {
  work += kWorkPerPoint * static_cast<double>(problem.constraints.size());
  if (!prepare(problem)) return kInfinity;
  double mass = 0;
  for (const Node& node : nodes_) mass += node.mass;
  penalty_ = kFirstPenalty * mass;
  measure_errors(problem);
  for (std::size_t i = 0; i < multipliers_.size(); ++i)
    multipliers_[i].slip_term = problem.constraints[i].friction *
                                length(Vec2(multipliers_[i].error.y, multipliers_[i].error.z));

  double error = kInfinity;
  find_gradient(problem, free);
  for (int iteration = 0, inner = 0;
       iteration < kMaxIterations && error > tolerance && factor_hessian(problem); ++iteration) {
    work += kWorkPerPoint * static_cast<double>(multipliers_.size()) +
            kWorkPerBlockProduct * static_cast<double>(hessian_.products());

    take_step(problem, free);
    if (find_gradient(problem, free) > kInnerTolerance && ++inner < kMaxInnerSteps) continue;
    inner = 0;
    const double last_error = std::exchange(error, update_multipliers(problem));
    if (error <= acceptable && error > kStalledShare * last_error) break;
    penalty_ = std::min(kPenaltyGrowth * penalty_, kLastPenalty * mass);
    find_gradient(problem, free);
  }

  if (!(error <= acceptable)) return error;
  for (const Node& node : nodes_) problem.bodies[node.body].velocity = velocities_[node.body];
  for (std::size_t i = 0; i < multipliers_.size(); ++i)
    for (int row = 0; row < 4; ++row)
      problem.constraints[i].rows[row].impulse = multipliers_[i].lambda[row];
  for (std::size_t i = 0; i < row_multipliers_.size(); ++i)
    problem.rows[i].impulse = row_multipliers_[i].lambda;
  return error;
}

}  // namespace carom
