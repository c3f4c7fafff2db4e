#include "core/sim/dynamics/impacts.hpp"

#include "core/sim/dynamics/constants.hpp"

namespace carom {
namespace {

/// A carried ball can crush another against a wall; after this many impacts it passes through.
constexpr int kMaxCarriedImpacts = 3;

bool was_struck(const TouchingPoint& point) {
  return point.impulse != Vec3(0);
}

bool has_carried_ball(const World& world, const Pair& pair) {
  return std::ranges::any_of(std::array{pair.a, pair.b}, [&](BodyIndex end) {
    return world.bodies[end].can_move && !world.bodies[end].is_dynamic();
  });
}

}  // namespace

double Impacts::closing_at(const TouchingPoint& point) const {
  const ContactGeometry& at = point.geometry;
  return dot(problem_.bodies[point.b].velocity_at(at.arm_b) -
                 problem_.bodies[point.a].velocity_at(at.arm_a),
             at.normal);
}

// What a loaded point slowly closes at is drift, which need not be stopped.
void Impacts::add_point(const StepState& state, const PointContact& contact, double seconds) {
  const World& world = state.world;
  const Pair& pair = state.pairs[contact.pair];
  const double pressing = dot(contact.force, contact.normal) * (world.bodies[pair.a].inverse_mass +
                                                                world.bodies[pair.b].inverse_mass) -
                          contact.gap_acceleration(accelerations_);
  const PairMaterial material = world.material_of(pair.a, pair.b);
  const double slow =
      still_speed_ + std::max(std::min(resting_speed(pressing, contact.size, seconds),
                                       elastic_resting_speed(world, pair, energy_)),
                              material.restitution < 1 ? pair.collapse_guard.spent_speed() : 0);
  const double drift = contact.is_loaded() ? 2 * std::abs(contact.rates.opening) : 0;
  TouchingPoint& added =
      points_.emplace_back(TouchingPoint{contact.a,
                                         contact.b,
                                         contact.pair,
                                         {contact.normal, contact.arm, contact.arm_b},
                                         material,
                                         slow,
                                         std::min(still_speed_ + drift, slow)});
  const bool is_carried = has_carried_ball(world, pair);
  if (is_carried)
    added.bounces_left =
        std::max(0, kMaxCarriedImpacts - static_cast<int>(pair.collapse_guard.impacts));
  // Mirroring its own velocity would never take a ball out of a carried one's way, and would break
  // a joint.
  if (is_carried || !problem_.rows.all.empty()) added.material.rule = ContactRule::Impulse;
}

bool Impacts::find(StepState& state, IslandSystem& system, const Pace& pace, double seconds) {
  const World& world = state.world;
  still_speed_ = pace.still_speed();
  energy_ = pace.energy;
  system.load_problem(world, problem_);
  system.add_rigid_rows(problem_);
  accelerations_.assign(system.bodies.size(), {});
  for (std::size_t i = 0; i < system.members().size(); ++i) {
    const Motion& motion = world.bodies[system.members()[i]].motion;
    accelerations_[i] = {motion.path.acceleration, system.bodies[i].spin_rate(motion.torque)};
  }
  points_.clear();
  meetings_.clear();
  for (const PairIndex index : system.pairs()) {
    contacts_.clear();
    const bool is_near = system.find_contacts(state, index, 0, contacts_) < kInfinity;
    const std::size_t first = points_.size();
    for (const PointContact& contact : contacts_)
      if (contact.is_touching()) add_point(state, contact, seconds);
    const Pair& pair = state.pairs[index];
    const bool is_rough =
        sector_excess(world.bodies[pair.a].collider, world.bodies[pair.b].collider) > 0;
    meetings_.push_back({first, points_.size() - first,
                         is_near && (is_rough || (pair.is_lasting && points_.size() == first))});
  }
  is_closing_ = std::ranges::any_of(points_,
                                    [&](const TouchingPoint& point) {
                                      return closing_at(point) > point.least_closing;
                                    }) ||
                std::ranges::any_of(problem_.rows.all, [&](const BoundedRow& row) {
                  return row.shortfall(problem_.velocity_of(row)) > still_speed_;
                });
  return std::ranges::any_of(
      points_, [&](const TouchingPoint& point) { return closing_at(point) > point.resting_speed; });
}

void Impacts::record(StepState& state, const PairBounce& bounce) const {
  const TouchingPoint& point = points_[bounce.point];
  Pair& pair = state.pairs[point.pair];
  World& world = state.world;
  pair.collapse_guard.add(bounce.closing);
  ++(pair.b < world.object_count ? world.tally.pair_impacts : world.tally.wall_impacts);
  state.impacts.add({state.time(),
                     {with_id(pair.a), bounce.before[0], bounce.after[0]},
                     {with_id(pair.b), bounce.before[1], bounce.after[1]},
                     world.bodies[pair.a].motion.path.position + bounce.arm,
                     point.geometry.normal,
                     bounce.impulse});
}

void Impacts::book_impulses(StepState& state) const {
  World& world = state.world;
  for (const TouchingPoint& point : points_) {
    Pair& pair = state.pairs[point.pair];
    if (world.is_wall(pair.b))
      world.tally.wall_impulses.add(point.geometry.normal,
                                    dot(point.impulse, point.geometry.normal));
    if (!has_carried_ball(world, pair)) continue;
    const BodyState& a = world.bodies[pair.a];
    world.tally.input +=
        dot(point.impulse,
            a.is_dynamic() ? world.bodies[pair.b].motion.path.velocity : -a.motion.path.velocity);
    pair.is_ignored = point.bounces_left == 0;
  }
}

void Impacts::solve(StepState& state, IslandSystem& system) {
  if (!is_closing_) return;
  World& world = state.world;
  if (world.materials.has_heat()) leave_hot_walls(state, system);
  const bool has_drive = std::ranges::any_of(problem_.rows.all, &BoundedRow::is_driven);
  const double closing = has_drive ? top_shortfall(problem_, points_) : 0;
  const ImpactSolver::Outcome outcome = solver_.solve(
      problem_.bodies, points_, [&](const PairBounce& bounce) { record(state, bounce); },
      problem_.rows, still_speed_);
  if (has_drive && outcome.is_finished &&
      top_shortfall(problem_, points_) > std::max(kJammedShare * closing, still_speed_))
    system.blame_drive(world);
  state.work += outcome.work;
  world.dissipate(outcome.dissipated);
  world.tally.input += outcome.input;
  world.tally.momentum_made += outcome.momentum_made;
  book_impulses(state);
  for (const Meeting& meeting : meetings_) {
    const std::span<const TouchingPoint> points =
        std::span(points_).subspan(meeting.first, meeting.count);
    if (std::ranges::none_of(points, was_struck)) continue;
    const Pair& pair = state.pairs[points[0].pair];
    for (const BodyIndex end : {pair.a, pair.b})
      world.bodies[end].events.impacts += world.bodies[end].can_move ? 1 : 0;
  }
  for (std::size_t i = 0; i < system.members().size(); ++i) {
    RigidBody& body = system.bodies[i];
    const BodyVelocity<double>& after = problem_.bodies[i].velocity;
    if (distance(after.angular, body.spin) * world.bodies[system.members()[i]].collider.radius >
        kSpinNoise * distance(after.linear, body.velocity))
      body.spin = after.angular;
    body.velocity = after.linear;
  }
  system.store(world);
}

bool Impacts::lasts(std::size_t place, bool is_due) const {
  const Meeting& meeting = meetings_[place];
  const std::span<const TouchingPoint> points =
      std::span(points_).subspan(meeting.first, meeting.count);
  const auto stays = [&](const TouchingPoint& point) {
    return -closing_at(point) <= point.resting_speed;
  };
  return meeting.is_too_near || std::ranges::any_of(points, stays) ||
         (is_due && std::ranges::none_of(points, was_struck));
}

}  // namespace carom
