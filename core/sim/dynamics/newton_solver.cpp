// Semismooth Newton on the augmented Lagrangian. Each round minimises ½‖v − v*‖²_M plus the penalty
// whose force is γ = Π(λ − ρ·u), and then λ ← γ. Friction's bounds are held through a round, which
// keeps it convex, and then follow the normal impulses; Anderson's method hastens that. The Hessian
// M + ρ·JᵀΠ′J stays definite however redundant the rows are.
//   v*  the free velocities      u  J·v − target      Π  the projection into the bounds
//   ρ   the penalty              μ  friction

#include "core/sim/dynamics/newton_solver.hpp"

#include <algorithm>

#include "core/sim/dynamics/constants.hpp"

namespace carom {
namespace {

using Vec4 = glm::dvec4;

constexpr int kMaxIterations = 100;
constexpr int kMaxInnerSteps = 8;
/// The multipliers are renewed once the gradient has this share of the energy of their change.
constexpr double kInnerTolerance = 0.1;
/// A line search ends once the slope is this share of the first.
constexpr double kLineSearchTolerance = 0.01;
/// Redundant rows whose targets disagree a little leave an error that falls more slowly than this.
constexpr double kStalledShare = 0.8;
constexpr std::size_t kMaxNodes = 1500;
constexpr std::size_t kMaxProducts = 60'000;
// ρ, in masses of all the bodies.
constexpr double kFirstPenalty = 0.3;
constexpr double kLastPenalty = 1e7;
constexpr double kPenaltyGrowth = 6;

/// Π, for a bound on friction and on torsion.
Vec4 project(const Vec4& z, double bound) {
  const double slip = std::sqrt(z.y * z.y + z.z * z.z);
  const double share = slip > bound ? bound / slip : 1;
  return {std::max(z.x, 0.0), share * z.y, share * z.z, std::clamp(z.w, -bound, bound)};
}

Vec4 row_velocities(const Constraint& constraint,
                    std::span<const BodyVelocity<double>> velocities) {
  Vec4 result;
  for (int i = 0; i < 4; ++i)
    result[i] = constraint.rows[i].velocity(velocities[constraint.a], velocities[constraint.b]);
  return result;
}

BodyWrench wrench_of(const RowTerm& term, double weight) {
  const Vec3 force = weight * term.linear;
  const Vec3 torque = weight * term.angular;
  return {term.body, {force.x, force.y, force.z, torque.x, torque.y, torque.z}};
}

/// Jᵀ·weights, on a and on b.
std::array<BodyWrench, 2> wrenches(const Constraint& constraint, const Vec4& weights) {
  Vec3 linear;
  Vec3 on_a;
  Vec3 on_b;
  for (int i = 0; i < 4; ++i) {
    linear += weights[i] * constraint.rows[i].linear;
    on_a += weights[i] * constraint.rows[i].angular_a;
    on_b -= weights[i] * constraint.rows[i].angular_b;
  }
  return {wrench_of({constraint.a, linear, on_a}, 1), wrench_of({constraint.b, -linear, on_b}, 1)};
}

auto reader_of(std::span<const BodyVelocity<double>> velocities) {
  return [velocities](std::uint32_t body) -> const auto& {
    return velocities[body];
  };
}

// The copies tell the compiler that the block is neither vector, so that it takes pairs at once.
void add_outer_product(Block6& block, double weight, Vector6 left, Vector6 right) {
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
  for (const Constraint& each : problem.constraints)
    if (node_of_[each.a] != kFixed && node_of_[each.b] != kFixed)
      edges_.push_back({node_of_[each.a], node_of_[each.b]});
  for (const BoundedRow& row : problem.rows.all) {
    const std::span<const BoundedRows::Term> terms = problem.rows.terms_of(row);
    for (std::size_t i = 0; i < terms.size(); ++i)
      for (std::size_t j = 0; j < i; ++j)
        edges_.push_back({node_of_[terms[i].body], node_of_[terms[j].body]});
  }
  if (nodes_.size() > kMaxNodes || !hessian_.analyse(nodes_.size(), edges_, kMaxProducts))
    return false;
  multipliers_.clear();
  for (const Constraint& each : problem.constraints) {
    Multiplier& multiplier = multipliers_.emplace_back();
    for (int i = 0; i < 4; ++i) multiplier.lambda[i] = each.rows[i].impulse;
    multiplier.load = multiplier.lambda.x = std::max(multiplier.lambda.x, 0.0);
  }
  row_multipliers_.clear();
  for (const BoundedRow& row : problem.rows.all) row_multipliers_.push_back({row.impulse});
  steps_.assign(velocities_.size(), {});
  descent_.resize(nodes_.size());
  return true;
}

double NewtonSolver::bounded_impulse(const ConstraintProblem& problem, std::size_t row,
                                     double along) const {
  const BoundedRow& own = problem.rows.all[row];
  const RowMultiplier& multiplier = row_multipliers_[row];
  const Interval bounds = own.bounds_for(own.contact ? multipliers_[*own.contact].load : 0);
  return std::clamp(multiplier.lambda - penalty_ * (multiplier.error + along * multiplier.step),
                    bounds.low, bounds.high);
}

void NewtonSolver::add_to_descent(const BodyWrench& each) {
  if (const std::uint32_t node = node_of_[each.body]; node != kFixed)
    std::ranges::transform(descent_[node], each.wrench, descent_[node].begin(), std::plus());
}

/// λ − ρ·u, some way along the step.
NewtonSolver::Vec4 NewtonSolver::trial_impulse(const Multiplier& multiplier, double along) const {
  return multiplier.lambda - penalty_ * (multiplier.error + along * multiplier.step);
}

void NewtonSolver::measure_errors(const ConstraintProblem& problem) {
  for (std::size_t i = 0; i < multipliers_.size(); ++i) {
    const auto& rows = problem.constraints[i].rows;
    multipliers_[i].error = row_velocities(problem.constraints[i], velocities_) -
                            Vec4(rows[0].target, rows[1].target, rows[2].target, rows[3].target);
  }
  for (std::size_t i = 0; i < row_multipliers_.size(); ++i) {
    const BoundedRow& row = problem.rows.all[i];
    row_multipliers_[i].error = problem.rows.velocity(row, reader_of(velocities_)) - row.target;
  }
}

/// Returns its energy, as a share of that of γ − λ.
[[gnu::flatten]] double NewtonSolver::find_gradient(const ConstraintProblem& problem,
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
    const Vec4 gamma = project(trial_impulse(multiplier), constraint.friction * multiplier.load);
    pending += dot(gamma - multiplier.lambda, gamma - multiplier.lambda) *
               constraint.rows[0].inverse_effective_mass;
    if (gamma == Vec4(0)) continue;
    for (const BodyWrench& each : wrenches(constraint, gamma)) add_to_descent(each);
  }
  for (std::size_t i = 0; i < row_multipliers_.size(); ++i) {
    const BoundedRow& row = problem.rows.all[i];
    const double gamma = bounded_impulse(problem, i);
    pending += squared(gamma - row_multipliers_[i].lambda) * row.inverse_mass;
    for (const RowTerm& term : problem.rows.terms_of(row)) add_to_descent(wrench_of(term, gamma));
  }
  double energy = 0;
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    const Vec3 angular(descent_[i][3], descent_[i][4], descent_[i][5]);
    energy += squared(Vec3(descent_[i][0], descent_[i][1], descent_[i][2])) / nodes_[i].mass +
              dot(angular, problem.bodies[nodes_[i].body].inverse_inertia * angular);
  }
  gradient_energy_ = energy;
  return energy == 0 ? 0 : energy / pending;
}

void NewtonSolver::add_curvature(std::span<const BodyWrench> row, double weight) {
  for (const BodyWrench& left : row)
    for (const BodyWrench& right : row)
      if (const std::uint32_t a = node_of_[left.body], b = node_of_[right.body];
          a != kFixed && b != kFixed && hessian_.has_rows_of(a, b))
        add_outer_product(hessian_.block(hessian_.block_of(a, b)), penalty_ * weight, left.wrench,
                          right.wrench);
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
    const RowMultiplier& multiplier = row_multipliers_[i];
    if (bounded_impulse(problem, i) != multiplier.lambda - penalty_ * multiplier.error) continue;
    wrenches_.clear();
    for (const RowTerm& term : problem.rows.terms_of(problem.rows.all[i]))
      wrenches_.push_back(wrench_of(term, 1));
    add_curvature(wrenches_, 1);
  }
  return hessian_.factor();
}

// Π′ is 1 within the bounds and 0 beyond, but for a share of 1 across a slip.
[[gnu::flatten]] void NewtonSolver::add_contact_curvatures(const ConstraintProblem& problem) {
  for (std::size_t i = 0; i < multipliers_.size(); ++i) {
    const Constraint& constraint = problem.constraints[i];
    const auto add = [&](const ConstraintRow<double>& row, double weight) {
      add_curvature(std::array{wrench_of({constraint.a, row.linear, row.angular_a}, 1),
                               wrench_of({constraint.b, row.linear, row.angular_b}, -1)},
                    weight);
    };
    const auto& [normal, first, second, torsion] = constraint.rows;
    const Vec4 z = trial_impulse(multipliers_[i]);
    const double bound = constraint.friction * multipliers_[i].load;
    if (z.x >= 0) add(normal, 1);
    if (bound == 0) continue;
    if (torsion.effective_mass > 0 && std::abs(z.w) < bound) add(torsion, 1);
    if (const double slip = std::sqrt(z.y * z.y + z.z * z.z); slip > bound) {
      add_curvature(wrenches(constraint, {0, -z.z / slip, z.y / slip, 0}), bound / slip);
    } else {
      add(first, 1);
      add(second, 1);
    }
  }
}

/// Returns the most that it changed a row's velocity by.
double NewtonSolver::take_step(const ConstraintProblem& problem,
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
    row_multipliers_[i].step = problem.rows.velocity(problem.rows.all[i], reader_of(steps_));
  const double share = line_search([&](double along) {
    double sum = slope + along * curvature;
    for (std::size_t i = 0; i < multipliers_.size(); ++i)
      sum -= dot(multipliers_[i].step,
                 project(trial_impulse(multipliers_[i], along),
                         problem.constraints[i].friction * multipliers_[i].load));
    for (std::size_t i = 0; i < row_multipliers_.size(); ++i)
      sum -= row_multipliers_[i].step * bounded_impulse(problem, i, along);
    return sum;
  });
  for (const Node& node : nodes_) {
    velocities_[node.body].linear += share * steps_[node.body].linear;
    velocities_[node.body].angular += share * steps_[node.body].angular;
  }
  measure_errors(problem);
  double most = 0;
  for (const Multiplier& each : multipliers_) most = std::max(most, length(each.step));
  for (const RowMultiplier& each : row_multipliers_) most = std::max(most, std::abs(each.step));
  return most;
}

/// λ ← γ, and the loads follow.
NewtonSolver::Residuals NewtonSolver::update_multipliers(const ConstraintProblem& problem) {
  double largest_change = 0;
  for (std::size_t i = 0; i < row_multipliers_.size(); ++i) {
    const double gamma = bounded_impulse(problem, i);
    largest_change =
        std::max(largest_change,
                 std::abs(gamma - std::exchange(row_multipliers_[i].lambda, gamma)) / penalty_);
  }
  loads_.clear();
  pressing_.clear();
  bool is_lagging = false;
  double moved = 0;
  for (std::size_t i = 0; i < multipliers_.size(); ++i) {
    Multiplier& multiplier = multipliers_[i];
    const Constraint& constraint = problem.constraints[i];
    const Vec4 gamma = project(trial_impulse(multiplier), constraint.friction * multiplier.load);
    largest_change = std::max(largest_change,
                              distance(gamma, std::exchange(multiplier.lambda, gamma)) / penalty_);
    moved = std::max(
        moved, distance(multiplier.error, std::exchange(multiplier.last_error, multiplier.error)));
    loads_.push_back(multiplier.load);
    pressing_.push_back(gamma.x);
    is_lagging = is_lagging || constraint.friction > 0;
  }
  is_lagging = is_lagging || std::ranges::any_of(problem.rows.all, [](const BoundedRow& row) {
                 return row.contact.has_value();
               });
  if (!is_lagging) return {largest_change};
  acceleration_.next(loads_, pressing_);
  for (std::size_t i = 0; i < multipliers_.size(); ++i)
    multipliers_[i].load = std::max(pressing_[i], 0.0);
  return {largest_change, moved};
}

void NewtonSolver::write_to(ConstraintProblem& problem) const {
  for (const Node& node : nodes_) problem.bodies[node.body].velocity = velocities_[node.body];
  for (std::size_t i = 0; i < multipliers_.size(); ++i)
    for (int row = 0; row < 4; ++row)
      problem.constraints[i].rows[row].impulse = multipliers_[i].lambda[row];
  for (std::size_t i = 0; i < row_multipliers_.size(); ++i)
    problem.rows.all[i].impulse = row_multipliers_[i].lambda;
}

double NewtonSolver::solve(ConstraintProblem& problem, std::span<const BodyVelocity<double>> free,
                           double tolerance, double acceptable, double& work) {
  work += kWorkPerPoint * static_cast<double>(problem.constraints.size());
  if (!prepare(problem)) return kInfinity;
  double mass = 0;
  for (const Node& node : nodes_) mass += node.mass;
  penalty_ = kFirstPenalty * mass;
  measure_errors(problem);
  for (Multiplier& multiplier : multipliers_)
    multiplier.last_error = Vec4(2 * acceptable) + multiplier.error;
  acceleration_.clear();

  double error = kInfinity;
  double least_error = kInfinity;
  Residuals residuals{kInfinity};
  find_gradient(problem, free);
  for (int iteration = 0, inner = 0, stalls = 0;
       iteration < kMaxIterations && error > tolerance && factor_hessian(problem); ++iteration) {
    work += kWorkPerPoint * static_cast<double>(multipliers_.size()) +
            kWorkPerMultiplication * 6 * 6 * 6 * static_cast<double>(hessian_.products());

    const double moved = take_step(problem, free);
    if (find_gradient(problem, free) > kInnerTolerance && moved > tolerance &&
        ++inner < kMaxInnerSteps)
      continue;
    inner = 0;
    const Residuals last = std::exchange(residuals, update_multipliers(problem));
    residuals.dual = std::max(residuals.dual, std::sqrt(gradient_energy_ / mass));
    const double last_error = std::exchange(error, std::max(residuals.primal, residuals.dual));
    if (error < least_error) {
      least_error = error;
      write_to(problem);
    }
    if (least_error <= acceptable && error > kStalledShare * last_error && ++stalls == 2) break;
    // A high penalty makes the loads swing, so it falls again while they are what is unsettled.
    const bool is_settled =
        residuals.dual <= kPenaltyGrowth * std::max(residuals.primal, last.primal);
    penalty_ = std::clamp((is_settled ? kPenaltyGrowth : 0.5) * penalty_, kFirstPenalty * mass,
                          kLastPenalty * mass);
    find_gradient(problem, free);
  }

  return least_error;
}

}  // namespace carom
