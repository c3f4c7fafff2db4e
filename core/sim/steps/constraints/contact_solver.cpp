// Sequential impulses (Catto, 2005), which is projected Gauss–Seidel, sped up by non-linear
// conjugate gradients (Silcowitz-Hansen et al., 2010).
//   β  the share of the last search direction that is kept, by Fletcher and Reeves's rule

#include "core/sim/steps/constraints/contact_solver.hpp"

#include "core/sim/steps/tolerances.hpp"

namespace carom {
namespace {

constexpr int kMaxRounds = 24;

/// A ball's contact resists twisting as a manifold of this many radii would, so that spinning on
/// the spot dies away.
constexpr double kTorsionArm = 0.1;

void apply_torsion(const BodyPair& body_pair, const ContactConstraintPoint& row, double amount) {
  body_pair.a.apply_impulse(Vec3(0), amount * row.normal);
  body_pair.b.apply_impulse(Vec3(0), -amount * row.normal);
}

void solve_torsion(const BodyPair& body_pair, ContactConstraintPoint& row, double limit) {
  const double inverse_effective_mass = body_pair.a.inverse_effective_mass(Vec3(0), row.normal) +
                                        body_pair.b.inverse_effective_mass(Vec3(0), row.normal);
  if (inverse_effective_mass == 0) return;
  const double total =
      std::clamp(row.torsion_impulse -
                     dot(body_pair.a.spin - body_pair.b.spin, row.normal) / inverse_effective_mass,
                 -limit, limit);
  apply_torsion(body_pair, row, total - std::exchange(row.torsion_impulse, total));
}

}  // namespace

void ContactSolver::begin(const World& world, double seconds) {
  of_balls_.clear(world.bodies.size() + 1);
  constraints_.clear();
  impulse_histories_.clear();
  solver_bodies_.assign(1, {});
  involved_.clear();
  slots_.assign(world.bodies.size(), 0);
  seconds_ = seconds;
  speed_scale_ = 0;
}

std::uint32_t ContactSolver::slot_of(const World& world, BodyIndex body) {
  if (slots_[body] == 0) {
    slots_[body] = static_cast<std::uint32_t>(solver_bodies_.size());
    solver_bodies_.emplace_back(world.bodies[body], seconds_);
    involved_.push_back(body);
  }
  return slots_[body];
}

void ContactSolver::add(const World& world, const Pair& pair,
                        std::span<const ContactConstraintPoint> points) {
  const Collider& a = world.bodies[pair.a].collider;
  const Collider& b = world.bodies[pair.b].collider;
  const ContactConstraint constraint{slot_of(world, pair.a),
                                     slot_of(world, pair.b),
                                     pair.first_point,
                                     pair.point_count,
                                     world.material_of(pair.a, pair.b).friction,
                                     a.is_ball() ? kTorsionArm * std::min(a.size(), b.size()) : 0};
  speed_scale_ = std::max(speed_scale_, length(world.bodies[pair.a].load.acceleration) * seconds_);
  const BodyPair body_pair{solver_bodies_[constraint.a], solver_bodies_[constraint.b]};
  const bool is_round = a.is_ball() &&
                        (b.is_ball() || world.static_collider_at(pair.b) != nullptr) &&
                        constraint.count == 1;
  for (const ContactConstraintPoint& row : points.subspan(constraint.first, constraint.count)) {
    body_pair.apply_impulse(row, row.normal_impulse * row.normal + row.friction_impulse);
    if (row.torsion_impulse != 0) apply_torsion(body_pair, row, row.torsion_impulse);
    if (!is_round)
      impulse_histories_.push_back(
          {{row.normal_impulse}, {row.friction_impulse}, {row.torsion_impulse}});
  }
  if (is_round)
    of_balls_.add(constraint, points[constraint.first], solver_bodies_,
                  {a.radius, b.is_ball() ? b.radius : 0});
  else
    constraints_.push_back(constraint);
}

// Rounds alone creep toward the answer in a tall stack or under a heavy load. So the impulses are
// carried on along their recent trend, as nonlinear conjugate gradients do (Fletcher and Reeves),
// starting afresh whenever a round changed more than the one before.
void ContactSolver::settle(std::span<ContactConstraintPoint> points) {
  // A few contacts can afford to converge fully, which is what keeps a stack or a slide exact.
  const int most_rounds =
      std::clamp(static_cast<int>(12'000 / (points.size() + 1)), kMaxRounds, 1000);
  const double settled =
      (most_rounds > 8 * kMaxRounds ? kSweepTolerance : 1) * kSweepTolerance * speed_scale_;
  velocity_histories_.clear();
  for (const SolverBody& solver_body : solver_bodies_)
    velocity_histories_.push_back({{{solver_body.velocity}, {solver_body.spin}}});
  double beta = 0;
  double last_size = 0;
  for (int count = 1;; ++count) {
    const Sweep round = sweep(points, beta);
    if (!(round.change > settled) || count == most_rounds) break;
    beta = round.size < last_size ? round.size / last_size : 0;
    last_size = round.size;
    conjugate_gradient_step(points, beta);
  }
  of_balls_.write_to(points);
}

Sweep ContactSolver::sweep(std::span<ContactConstraintPoint> points, double beta) {
  Sweep round = of_balls_.relax(solver_bodies_, beta);
  for (const ContactConstraint& constraint : constraints_) {
    const BodyPair body_pair{solver_bodies_[constraint.a], solver_bodies_[constraint.b]};
    for (ContactConstraintPoint& row : points.subspan(constraint.first, constraint.count)) {
      const double normal_change = body_pair.solve_normal(row);
      const double friction_change =
          constraint.friction > 0 ? body_pair.solve_friction(row, constraint.friction) : 0;
      if (constraint.friction * constraint.torsion_arm > 0)
        solve_torsion(body_pair, row,
                      constraint.friction * constraint.torsion_arm * row.normal_impulse);
      round = {std::max({round.change, normal_change, friction_change}),
               round.size +
                   (normal_change * normal_change + friction_change * friction_change) * row.mass};
    }
  }
  return round;
}

// Speeds are linear in the impulses, so they can be carried on by themselves.
void ContactSolver::conjugate_gradient_step(std::span<ContactConstraintPoint> points, double beta) {
  for (std::size_t i = 0; i < solver_bodies_.size(); ++i) {
    velocity_histories_[i][0].extrapolate(solver_bodies_[i].velocity, beta);
    velocity_histories_[i][1].extrapolate(solver_bodies_[i].spin, beta);
  }
  auto histories = impulse_histories_.begin();
  for (const ContactConstraint& constraint : constraints_) {
    for (ContactConstraintPoint& row : points.subspan(constraint.first, constraint.count)) {
      histories->normal_impulse.extrapolate(row.normal_impulse, beta);
      histories->friction_impulse.extrapolate(row.friction_impulse, beta);
      histories->torsion_impulse.extrapolate(row.torsion_impulse, beta);
      ++histories;
    }
  }
}

void ContactSolver::support(World& world) const {
  for (const BodyIndex index : involved_) {
    BodyState& body = world.bodies[index];
    if (!body.is_dynamic()) continue;
    const SolverBody& held = solver_bodies_[slots_[index]];
    body.motion.path.acceleration = (held.velocity - body.motion.path.velocity) / seconds_;
    const Vec3 change = seconds_ * body.load.torque +
                        body.inertia.angular_momentum_from(
                            held.spin - SolverBody(body, seconds_).spin, body.motion.orientation);
    const bool is_noise = length(change) <= kSupportMomentNoise * body.mass *
                                                length(body.load.acceleration) * seconds_ *
                                                body.collider.radius;
    body.motion.torque = body.inertia.can_turn() && !is_noise ? change / seconds_ : Vec3(0);
  }
}

}  // namespace carom
