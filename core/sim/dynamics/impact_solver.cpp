// Impacts in waves, after Smith et al.'s generalized reflections (2012): all the points that are
// closing bounce together, which keeps a scene's symmetry, and what that sets closing bounces next,
// which passes a blow along a cradle. Whatever is left closing too slowly to bounce is stopped.

#include "core/sim/dynamics/impact_solver.hpp"

#include "core/sim/dynamics/constants.hpp"
#include "core/sim/impact.hpp"

namespace carom {
namespace {

constexpr std::uint32_t kNoSlot = ~0U;
/// Inelastic waves need never end. After this many, and two for each body, the rest are plastic.
constexpr std::size_t kMaxInelasticWaves = 200;
/// Elastic ones end unless something is jammed.
constexpr std::size_t kMaxElasticWaves = 100'000;
constexpr int kMaxFrictionSweeps = 50;

double closing_at(std::span<const SolverBody> bodies, const TouchingPoint& point) {
  const ContactGeometry& at = point.geometry;
  return dot(bodies[point.b].velocity_at(at.arm_b) - bodies[point.a].velocity_at(at.arm_a),
             at.normal);
}

}  // namespace

/// The points that close fast enough to bounce. Under the mirror rule, only the first pair.
void ImpactSolver::choose(std::span<const SolverBody> bodies,
                          std::span<const TouchingPoint> points) {
  chosen_.clear();
  fastest_ = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const double closing = closing_at(bodies, points[i]);
    if (!(closing > points[i].resting_speed) || points[i].bounces_left == 0) continue;
    if (points[i].material.rule == ContactRule::Mirror) return chosen_.assign(1, i);
    chosen_.push_back(i);
    fastest_ = std::max(fastest_, closing);
  }
  outcome_.work += kWorkPerRow * static_cast<double>(points.size());
}

void ImpactSolver::mirror(std::span<SolverBody> bodies, TouchingPoint& point) {
  BodyVelocity<double>& a = bodies[point.a].velocity;
  BodyVelocity<double>& b = bodies[point.b].velocity;
  const Vec3& normal = point.geometry.normal;
  if (a.inverse_mass > 0 && b.inverse_mass > 0)
    outcome_.momentum_made -=
        2 * dot(a.linear / a.inverse_mass + b.linear / b.inverse_mass, normal) * normal;
  bounces_[0].impulse = a.inverse_mass > 0 ? -2 * dot(a.linear, normal) / a.inverse_mass
                                           : 2 * dot(b.linear, normal) / b.inverse_mass;
  a.linear = mirrored(a.linear, normal);
  b.linear = mirrored(b.linear, normal);
}

std::uint32_t ImpactSolver::slot_of(std::span<const SolverBody> bodies, std::uint32_t body) {
  if (slots_[body] != kNoSlot) return slots_[body];
  members_.push_back(body);
  problem_.bodies.push_back(bodies[body]);
  return slots_[body] = static_cast<std::uint32_t>(members_.size() - 1);
}

void ImpactSolver::gather(std::span<const SolverBody> bodies, std::span<const TouchingPoint> points,
                          bool has_friction) {
  for (const std::uint32_t member : members_) slots_[member] = kNoSlot;
  slots_.resize(std::max(slots_.size(), bodies.size()), kNoSlot);
  members_.clear();
  problem_.bodies.clear();
  problem_.clear_rows();
  for (const std::size_t i : chosen_) {
    const TouchingPoint& point = points[i];
    const std::array slots{slot_of(bodies, point.a), slot_of(bodies, point.b)};
    problem_.add(slots[0], slots[1], point.geometry, has_friction ? point.material.friction : 0);
  }
  problem_.rows = joints_;
  for (RowTerm& term : problem_.rows.terms) term.body = slot_of(bodies, term.body);
}

void ImpactSolver::scatter(std::span<SolverBody> bodies, std::span<TouchingPoint> points) {
  const auto earlier = [&](std::uint32_t slot) { return bodies[members_[slot]].velocity; };
  for (const BoundedRow& row : problem_.rows.all)
    if (row.is_driven)
      outcome_.input +=
          row.impulse * (problem_.rows.velocity(row, earlier) + problem_.velocity_of(row)) / 2;
  for (std::size_t i = 0; i < members_.size(); ++i)
    bodies[members_[i]].velocity = problem_.bodies[i].velocity;
  for (std::size_t i = 0; i < chosen_.size(); ++i)
    points[chosen_[i]].impulse += problem_.constraints[i].impulse();
}

/// A row's impulse times the mean of its velocity before and after.
double ImpactSolver::work_of(const Constraint& contact, std::size_t row,
                             std::span<const SolverBody> before) const {
  const ConstraintRow<double>& own = contact.rows[row];
  return own.impulse *
         (own.velocity(before[members_[contact.a]].velocity, before[members_[contact.b]].velocity) +
          own.velocity(problem_.bodies[contact.a].velocity, problem_.bodies[contact.b].velocity)) /
         2;
}

double ImpactSolver::energy_lost(std::span<const SolverBody> before) const {
  double lost = 0;
  for (const Constraint& each : problem_.constraints)
    for (std::size_t row = 0; row < each.rows.size(); ++row) lost -= work_of(each, row, before);
  const auto earlier = [&](std::uint32_t slot) { return before[members_[slot]].velocity; };
  for (const BoundedRow& row : problem_.rows.all)
    if (row.bounds.low == 0)
      lost -= row.impulse * (problem_.rows.velocity(row, earlier) + problem_.velocity_of(row)) / 2;
  return lost;
}

/// Newton's and Coulomb's laws at every point at once, so that a box that lands flat and sliding
/// stays flat. Returns false if that would make energy, as it can.
bool ImpactSolver::bounce_with_friction(std::span<const SolverBody> bodies,
                                        std::span<const TouchingPoint> points) {
  gather(bodies, points, true);
  double scale = 0;
  for (std::size_t i = 0; i < chosen_.size(); ++i) {
    const TouchingPoint& point = points[chosen_[i]];
    problem_.constraints[i].rows[Constraint::kNormal].target =
        point.material.restitution * closing_at(bodies, point);
  }
  if (!solver_.solve(problem_, {kImpactTolerance * fastest_, 0}, outcome_.work)) return false;
  for (const Constraint& each : problem_.constraints)
    scale += each.rows[Constraint::kNormal].impulse * fastest_;
  const double lost = energy_lost(bodies);
  if (lost < -kImpactTolerance * scale) return false;
  outcome_.dissipated += std::max(lost, 0.0);
  return true;
}

bool ImpactSolver::has_friction_among(std::span<const TouchingPoint> points) const {
  return std::ranges::any_of(chosen_,
                             [&](std::size_t i) { return points[i].material.friction > 0; });
}

/// Adds friction within the bounds that the normal impulses give. Each round is the mean of what
/// every point would do alone (Jacobi's method), so it takes energy away, and has no order.
void ImpactSolver::slide() {
  const auto count = static_cast<double>(problem_.constraints.size());
  double first = 0;
  for (int round = 0; round < kMaxFrictionSweeps * count; ++round) {
    double changed = 0;
    for (Constraint& each : problem_.constraints) {
      BodyVelocity<double> a = problem_.bodies[each.a].velocity;
      BodyVelocity<double> b = problem_.bodies[each.b].velocity;
      changed += each.solve_friction(a, b, 0);
    }
    for (Constraint& each : problem_.constraints) {
      for (ConstraintRow<double>& row : std::span(each.rows).subspan(1, 2)) {
        row.impulse -= (1 - 1 / count) * row.change;
        row.apply(row.change / count, problem_.bodies[each.a].velocity,
                  problem_.bodies[each.b].velocity);
      }
    }
    first = std::max(first, changed);
    if (changed <= squared(kImpactTolerance) * first) break;
  }
}

/// Finds the impulses that just stop the points closing, and sizes them all together from the
/// restitution, so that energy does not depend on convergence. Friction then takes what it can.
void ImpactSolver::bounce_then_slide(std::span<const SolverBody> bodies,
                                     std::span<const TouchingPoint> points) {
  gather(bodies, points, false);
  std::vector<Constraint>& constraints = problem_.constraints;
  const auto for_each = [&](const auto& visit) {
    for (std::size_t i = 0; i < chosen_.size(); ++i)
      visit(constraints[i], points[chosen_[i]], problem_.bodies[constraints[i].a].velocity,
            problem_.bodies[constraints[i].b].velocity);
  };
  const auto restart = [&] {
    for (std::size_t i = 0; i < members_.size(); ++i)
      problem_.bodies[i].velocity = bodies[members_[i]].velocity;
  };
  // `slide` would break joints.
  const bool has_friction = joints_.all.empty() && has_friction_among(points);
  // Friction's bounds depend on how redundant points share the blow, and sweeps would share it by
  // their order.
  if (constraints.size() > 1 || !joints_.all.empty())
    solver_.solve(problem_, {kImpactTolerance * fastest_, has_friction ? 0 : SolverEffort().sweeps},
                  outcome_.work);
  else
    constraints[0].rows[Constraint::kNormal].impulse =
        fastest_ * constraints[0].rows[Constraint::kNormal].effective_mass;

  for (SolverBody& body : problem_.bodies) body.velocity.linear = body.velocity.angular = {};
  problem_.warm_start();
  double closing = 0;
  double response = 0;
  double restitution = 1;
  for_each([&](Constraint& each, const TouchingPoint& point, auto& a, auto& b) {
    const ConstraintRow<double>& row = each.rows[Constraint::kNormal];
    closing += row.impulse * closing_at(bodies, point);
    response += row.impulse * row.velocity(a, b);
    restitution = std::min(restitution, point.material.restitution);
  });
  const Bounce result = response > 0 ? carom::bounce(closing, response, restitution) : Bounce();
  restart();
  for_each([&](Constraint& each, const TouchingPoint& point, auto& /*a*/, auto& /*b*/) {
    each.rows[Constraint::kNormal].impulse *= result.impulse;
    each.friction = has_friction ? point.material.friction : 0;
  });
  for (BoundedRow& row : problem_.rows.all) row.impulse *= result.impulse;
  problem_.warm_start();
  if (has_friction) slide();
  outcome_.dissipated +=
      has_friction || !joints_.all.empty() ? std::max(energy_lost(bodies), 0.0) : result.dissipated;
}

void ImpactSolver::note_bounces(std::span<const SolverBody> bodies,
                                std::span<const TouchingPoint> points) {
  bounces_.clear();
  double count = 0;
  for (const std::size_t i : chosen_) {
    const TouchingPoint& point = points[i];
    if (bounces_.empty() || points[bounces_.back().point].pair != point.pair) {
      bounces_.push_back(
          {.point = i,
           .before = {bodies[point.a].velocity.linear, bodies[point.b].velocity.linear}});
      count = 0;
    }
    PairBounce& last = bounces_.back();
    last.arm += (point.geometry.arm_a - last.arm) / ++count;
    last.closing = std::max(last.closing, closing_at(bodies, point));
  }
}

void ImpactSolver::bounce(std::span<SolverBody> bodies, std::span<TouchingPoint> points) {
  if (points[chosen_[0]].material.rule == ContactRule::Mirror)
    return mirror(bodies, points[chosen_[0]]);
  const bool is_coupled =
      (chosen_.size() > 1 || !joints_.all.empty()) && has_friction_among(points);
  if (!is_coupled || !bounce_with_friction(bodies, points)) bounce_then_slide(bodies, points);
  scatter(bodies, points);
  auto pair = bounces_.begin();
  for (std::size_t i = 0; i < chosen_.size(); ++i) {
    if (points[chosen_[i]].pair != points[pair->point].pair) ++pair;
    pair->impulse += problem_.constraints[i].rows[Constraint::kNormal].impulse;
    --points[chosen_[i]].bounces_left;
  }
}

/// A plastic impact at every point at once.
void ImpactSolver::stop_closing(std::span<SolverBody> bodies, std::span<TouchingPoint> points) {
  chosen_.clear();
  fastest_ = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (points[i].bounces_left == 0) continue;
    chosen_.push_back(i);
    if (const double closing = closing_at(bodies, points[i]); closing > points[i].least_closing)
      fastest_ = std::max(fastest_, closing);
  }
  fastest_ = std::max(fastest_, fastest_at_stops(bodies));
  stop_chosen(bodies, points);
}

double top_shortfall(const ConstraintProblem& problem, std::span<const TouchingPoint> points) {
  double top = 0;
  const auto read = [&](std::uint32_t body) { return problem.bodies[body].velocity; };
  for (const BoundedRow& row : problem.rows.all)
    top = std::max(top, row.shortfall(problem.rows.velocity(row, read)));
  for (const TouchingPoint& point : points)
    if (point.bounces_left > 0)
      top = std::max(top, closing_at(problem.bodies, point) - 2 * point.least_closing);
  return top;
}

/// The speed at which a joint's stop is being run into, or that a drive has jumped by.
double ImpactSolver::fastest_at_stops(std::span<const SolverBody> bodies) const {
  double fastest = 0;
  const auto read = [&](std::uint32_t body) { return bodies[body].velocity; };
  for (const BoundedRow& row : joints_.all)
    fastest = std::max(fastest, row.shortfall(joints_.velocity(row, read)));
  return fastest > least_closing_ ? fastest : 0;
}

/// Whether the last wave met a drive that cannot give way, so that more would be no use.
bool ImpactSolver::is_jammed(std::span<const SolverBody> bodies,
                             std::span<const TouchingPoint> points) const {
  const auto read = [&](std::uint32_t body) { return bodies[body].velocity; };
  const auto is_missed = [&](const BoundedRow& row) {
    return row.is_driven && row.shortfall(joints_.velocity(row, read)) > kJammedShare * fastest_;
  };
  const auto closes = [&](std::size_t i) {
    return closing_at(bodies, points[i]) > kJammedShare * fastest_;
  };
  return std::ranges::any_of(joints_.all, &BoundedRow::is_driven) &&
         (std::ranges::any_of(joints_.all, is_missed) || std::ranges::any_of(chosen_, closes));
}

void ImpactSolver::stop_chosen(std::span<SolverBody> bodies, std::span<TouchingPoint> points) {
  if (fastest_ == 0) return;
  // Friction can leave the solver with no answer, and without it there is always one.
  for (const bool has_friction : {true, false}) {
    gather(bodies, points, has_friction);
    // Friction at several points has many answers, and sweeps would choose by the points' order.
    SolverEffort effort{kImpactTolerance * fastest_};
    if (chosen_.size() > 1 && std::ranges::any_of(problem_.constraints, [](const Constraint& each) {
          return each.friction > 0;
        }))
      effort.sweeps = 0;
    const bool has_converged = solver_.solve(problem_, effort, outcome_.work);
    if (has_converged || energy_lost(bodies) >= 0) break;
  }
  // An elastic point is stopped only because its bounces are too small to follow. That is error.
  double lost = energy_lost(bodies);
  for (std::size_t i = 0; i < chosen_.size(); ++i)
    if (const TouchingPoint& point = points[chosen_[i]]; point.material.restitution == 1)
      lost += work_of(problem_.constraints[i], Constraint::kNormal, bodies);
  outcome_.dissipated += lost > kImpactTolerance * std::abs(energy_lost(bodies)) ? lost : 0;
  outcome_.has_changed = true;
  scatter(bodies, points);
}

void ImpactSolver::take_wave(std::span<SolverBody> bodies, std::span<TouchingPoint> points) {
  note_bounces(bodies, points);
  bounce(bodies, points);
  outcome_.has_changed = true;
  outcome_.work += kWorkPerPoint * static_cast<double>(chosen_.size());
  for (PairBounce& each : bounces_)
    each.after = {bodies[points[each.point].a].velocity.linear,
                  bodies[points[each.point].b].velocity.linear};
}

ImpactSolver::Outcome ImpactSolver::bounce_in_waves(std::span<SolverBody> bodies,
                                                    std::span<TouchingPoint> points,
                                                    std::size_t max_waves,
                                                    const OnBounce& on_bounce) {
  outcome_ = {};
  joints_.clear();
  choose(bodies, points);
  for (std::size_t wave = 0; wave < max_waves && !chosen_.empty(); ++wave) {
    take_wave(bodies, points);
    std::ranges::for_each(bounces_, on_bounce);
    choose(bodies, points);
  }
  outcome_.is_finished = chosen_.empty();
  return outcome_;
}

ImpactSolver::Outcome ImpactSolver::solve(std::span<SolverBody> bodies,
                                          std::span<TouchingPoint> points,
                                          const OnBounce& on_bounce, const BoundedRows& joints,
                                          double least_closing) {
  outcome_ = {};
  std::tie(joints_, least_closing_) = std::tie(joints, least_closing);
  chosen_.clear();
  fastest_ = fastest_at_stops(bodies);
  stop_chosen(bodies, points);
  for (std::size_t wave = 0; wave < kMaxElasticWaves; ++wave) {
    choose(bodies, points);
    if (chosen_.empty()) break;
    const PairMaterial& material = points[chosen_[0]].material;
    const bool is_elastic = material.restitution == 1 || material.rule == ContactRule::Mirror;
    if (!is_elastic &&
        wave > (material.restitution == 0 ? 0 : kMaxInelasticWaves + 2 * bodies.size()))
      break;
    take_wave(bodies, points);
    if (is_jammed(bodies, points)) break;
    if (is_elastic || wave < CollapseGuard::kShortest + bodies.size())
      std::ranges::for_each(bounces_, on_bounce);
  }
  stop_closing(bodies, points);
  return outcome_;
}

}  // namespace carom
