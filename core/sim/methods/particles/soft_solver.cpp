#include "core/sim/methods/particles/soft_solver.hpp"

#include "core/sim/dynamics/constraint_row.hpp"
#include "core/sim/methods/particles/constants.hpp"

namespace carom {

void SoftSolver::begin(SoftState& soft, std::span<Obstacle> obstacles, double tolerance) {
  std::tie(soft_, obstacles_, tolerance_) = std::tuple(&soft, obstacles, tolerance);
  contacts.clear();
  brakes_.clear();
  prepared_ = clock_ = 0;
  is_jammed_ = false;
  zones_.reset();
  bridges_.begin(soft, obstacles);
}

Vec3 SoftSolver::velocity_of(const SoftContact& contact) const {
  Vec3 sum = contact.obstacle != SoftContact::kNone
                 ? -obstacles_[contact.obstacle].last.at(contact.arm)
                 : Vec3(0);
  for (std::uint32_t i = 0; i < contact.count; ++i)
    sum += contact.weights[i] * soft_->after[contact.vertices[i]];
  return sum;
}

void SoftSolver::prepare(std::uint32_t index) {
  // A point that can hardly move, beside a pin or across a planar scene, gets no wild impulse.
  constexpr double kLeastMobility = 0.05;
  constexpr double kRounding = 1e-9;  // what joints leave of a free body's inverse mass
  SoftContact& contact = contacts[index];
  double own = 0;
  double most_inverse = 0;
  for (std::uint32_t i = 0; i < contact.count; ++i) {
    own += squared(contact.weights[i]) * soft_->inverse_masses[contact.vertices[i]];
    most_inverse = std::max(most_inverse, soft_->inverse_masses[contact.vertices[i]]);
  }
  Vec2 inverse(own * squared(soft_->freedom * contact.normal), own);
  const Obstacle* obstacle =
      contact.obstacle != SoftContact::kNone ? &obstacles_[contact.obstacle] : nullptr;
  double along_normal = 0;
  if (obstacle != nullptr && obstacle->inverse_mass > 0) {
    // The trace bounds it in any direction along the surface, or in any at all for a pin.
    const Vec3 normal = contact.is_pin ? Vec3(0, 1, 0) : contact.normal;
    along_normal = obstacle->inverse_mass_along(contact.arm, normal);
    (contact.is_pin ? inverse.y : inverse.x) += along_normal;
    for (const Vec3& tangent : tangents_of<double>(normal))
      inverse.y += obstacle->inverse_mass_along(contact.arm, tangent);
    if (inverse.x > kRounding * obstacle->inverse_mass)
      most_inverse = std::max(most_inverse, std::min(obstacle->inverse_mass, inverse.x));
  }
  if (most_inverse == 0) {
    is_jammed_ |= obstacle != nullptr && obstacle->inverse_mass > 0 && contact.least_opening > 0 &&
                  dot(velocity_of(contact), contact.normal) < -contact.least_opening;
    return;
  }
  contact.normal_mass = 1 / std::max(inverse.x, kLeastMobility * most_inverse);
  contact.tangent_mass = 1 / std::max(inverse.y, kLeastMobility * most_inverse);
  contact.obstacle_share = contact.is_pin || contact.friction > 0
                               ? (inverse.y - own) * contact.tangent_mass
                               : along_normal * contact.normal_mass;
  if (contact.braking_arms != glm::vec2(0)) brakes_.push_back({index});
  constexpr double kTurnedAway = -0.1;  // a cosine; under a bridge it may have had only friction
  if (const Vec3& force = contact.memory.force;
      contact.is_pin || dot(force, contact.normal) > kTurnedAway * length(force))
    apply(contact, soft_->seconds * force);
}

void SoftSolver::apply(SoftContact& contact, const Vec3& impulse) {
  contact.impulse += impulse;
  const Vec3 free = soft_->freedom * impulse;
  const bool is_felt = squared(impulse) > squared(tolerance_ * contact.tangent_mass);
  for (std::uint32_t i = 0; i < contact.count; ++i) {
    const std::uint32_t vertex = contact.vertices[i];
    soft_->after[vertex] += contact.weights[i] * soft_->inverse_masses[vertex] * free;
    if (is_felt) vertex_changed_[vertex] = clock_;
  }
  if (contact.obstacle == SoftContact::kNone || obstacles_[contact.obstacle].inverse_mass == 0)
    return;
  obstacles_[contact.obstacle].push(contact.arm, -impulse);
  // One solve is not exact on something that can turn, so this contact is stale too.
  if (is_felt) obstacle_changed_[contact.obstacle] = clock_ + 1;
}

bool SoftSolver::is_stale(const SoftContact& contact) const {
  std::uint32_t latest =
      contact.obstacle != SoftContact::kNone ? obstacle_changed_[contact.obstacle] : 0;
  for (std::uint32_t i = 0; i < contact.count; ++i)
    latest = std::max(latest, vertex_changed_[contact.vertices[i]]);
  return contact.visited == 0 || latest > contact.visited;
}

void SoftSolver::solve(SoftContact& contact) {
  contact.visited = ++clock_;
  if (contact.is_pin)
    return apply(contact, contact.tangent_mass * (contact.normal - velocity_of(contact)));
  const Vec3 velocity = velocity_of(contact);
  const double opening = dot(velocity, contact.normal);
  const double had = dot(contact.impulse, contact.normal);
  const double pressing =
      std::max(had + contact.normal_mass * (contact.least_opening - opening), 0.0);
  if (pressing + contact.load == 0 && contact.impulse == Vec3(0)) return;
  const double bound = contact.friction * (pressing + contact.load);
  Vec3 friction = contact.impulse - had * contact.normal -
                  contact.tangent_mass * (velocity - opening * contact.normal);
  contact.memory.is_sliding = squared(friction) > squared(bound);
  if (contact.memory.is_sliding) friction *= bound / length(friction);
  apply(contact, pressing * contact.normal + friction - contact.impulse);
}

/// It resists the obstacle's own spin, since a soft surface has no one spin of its own. Returns
/// whether that changed much.
bool SoftSolver::solve(Brake& brake) {
  const SoftContact& contact = contacts[brake.contact];
  Obstacle& obstacle = obstacles_[contact.obstacle];
  const Mat3& inverse = obstacle.inverse_inertia;
  const double trace = inverse[0][0] + inverse[1][1] + inverse[2][2];  // bounds it about any axis
  if (!(trace > 0)) return false;
  const Vec2 limits = Vec2(contact.braking_arms) *
                      std::max(dot(contact.impulse, contact.normal) + contact.load, 0.0);
  const Vec3 wanted = brake.impulse - obstacle.last.angular / trace;
  const Vec3 rolling = across(wanted, contact.normal);
  const Vec3 impulse =
      std::min(length(rolling), limits.x) * unit_or(rolling, Vec3(0)) +
      std::clamp(dot(wanted, contact.normal), -limits.y, limits.y) * contact.normal;
  const Vec3 change = impulse - std::exchange(brake.impulse, impulse);
  obstacle.turn(change);
  if (length(inverse * change) * length(contact.arm) <= tolerance_) return false;
  obstacle_changed_[contact.obstacle] = clock_ + 1;
  return true;
}

/// Returns whether they have converged within so many sweeps. Fixed things come last, so that they
/// win.
bool SoftSolver::sweep(int count) {
  for (int round = 0; round < count; ++round) {
    const std::uint32_t first = clock_;
    for (const std::span<SoftContact> some :
         {std::span(contacts).subspan(first_pair), std::span(contacts).first(first_pair)})
      for (SoftContact& contact : some)
        if (is_stale(contact) || contact.is_bridged) solve(contact);
    bool has_changed = bridges_.sweep(contacts, tolerance_) || clock_ != first;
    for (Brake& brake : brakes_) has_changed = solve(brake) || has_changed;
    if (!has_changed) return true;
  }
  return false;
}

void SoftSolver::solve(int sweeps) {
  if (contacts.empty()) return;
  if (prepared_ == 0) {
    vertex_changed_.assign(soft_->after.size(), 0);
    obstacle_changed_.assign(obstacles_.size(), 0);
  }
  for (++clock_; prepared_ < contacts.size(); ++prepared_)
    prepare(static_cast<std::uint32_t>(prepared_));
  bridges_.build(contacts, tolerance_);
  if (sweep(sweeps)) return;
  for (int round = 0; round < particles::kBalanceRounds && balance_light_obstacles(); ++round)
    if (sweep(particles::kSweepsAfterBalance)) return;
  if (stop_rebound()) sweep(particles::kSweepsAfterBalance);
}

/// The work that the contacts do by parting faster than is allowed.
double SoftSolver::rebound_work() const {
  const double allowed = particles::kReboundTravel * soft_->spacing / soft_->stable_seconds;
  double sum = 0;
  for (const SoftContact& contact : contacts)
    if (!contact.is_pin && contact.impulse != Vec3(0))
      sum += dot(contact.impulse, contact.normal) *
             (dot(velocity_of(contact), contact.normal) - contact.least_opening - allowed);
  return sum;
}

void SoftSolver::scale_impulses(double factor) {
  ++clock_;
  for (SoftContact& contact : contacts)
    if (!contact.is_pin) apply(contact, (factor - 1) * contact.impulse);
}

// Contacts that have not converged build up their force from step to step, as a spring does, and it
// would throw a heavy thing back. A line search finds the share of their impulses that only stops
// it. Velocities are linear in that share, so two points give it. Returns whether it was needed.
bool SoftSolver::stop_rebound() {
  if (std::ranges::none_of(obstacles_, [](const Obstacle& each) { return each.inverse_mass > 0; }))
    return false;
  const double at_whole = rebound_work();
  if (!(at_whole > 0)) return false;
  scale_impulses(0.5);
  const double at_half = 2 * rebound_work();
  scale_impulses(at_half < at_whole ? std::max(2 - at_whole / (at_whole - at_half), 0.0) : 0);
  return true;
}

// A cloth that lands loses its energy in an impact. What the outermost vertices of a solid lose
// so shrinks with its cells, and is the method's error.
SoftWork SoftSolver::finish() {
  SoftWork work;
  for (SoftContact& contact : contacts) {
    contact.memory = {contact.impulse / soft_->seconds, 0, contact.memory.is_sliding};
    if (contact.impulse == Vec3(0)) continue;
    Vec3 velocities = velocity_of(contact);  // at both ends of the step, added up
    for (std::uint32_t i = 0; i < contact.count; ++i)
      velocities += contact.weights[i] * soft_->before[contact.vertices[i]];
    const Vec3 pressing =
        contact.is_pin ? contact.impulse : dot(contact.impulse, contact.normal) * contact.normal;
    if (contact.obstacle != SoftContact::kNone) {
      Obstacle& obstacle = obstacles_[contact.obstacle];
      velocities -= obstacle.first.at(contact.arm);
      work.input += obstacle.book(contact.arm, -contact.impulse, -pressing);
    }
    work.dissipated -=
        dot(contact.is_of_cloth ? contact.impulse : contact.impulse - pressing, velocities) / 2;
  }
  for (const Brake& brake : brakes_) {
    Obstacle& obstacle = obstacles_[contacts[brake.contact].obstacle];
    obstacle.impulse.angular += brake.impulse;
    work.dissipated -= dot(brake.impulse, obstacle.first.angular + obstacle.last.angular) / 2;
  }
  bridges_.finish(contacts, work);
  return work;
}

}  // namespace carom
