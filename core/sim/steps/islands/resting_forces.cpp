// Resting contacts by the θ-method with θ = ½ (Moreau and Jean): each island gets steady forces
// that leave no contact closing at the end of an interval T, and flies along parabolas under them.

#include "core/geometry/roots.hpp"
#include "core/geometry/tolerances.hpp"
#include "core/sim/steps/islands/island_solver.hpp"
#include "core/sim/steps/smooth/smooth_motion.hpp"
#include "core/sim/steps/tolerances.hpp"

namespace carom {
namespace {

/// The most of an overlap, as a share of size, that is removed in one substep.
constexpr double kMaxCorrection = 0.02;
constexpr int kCorrectionSweeps = 30;
/// A contact is sticking if its friction is under this share of the most that it could be.
constexpr double kStickingShare = 0.999;
/// The tolerance is set by the speed that the load adds in so many seconds, and by the distance
/// that the bodies move, times a rate.
constexpr double kLoadSeconds = 1.0 / 60;
constexpr double kMovingRate = 100;
/// A touch that is more than this many radians away is first looked at a little early, since its
/// time is only that of a parabola.
constexpr double kNearTurn = 0.01;
constexpr double kEarlyShare = 0.9;

}  // namespace

void IslandSolver::part_overlaps(StepState& state) {
  const auto excess = [&](const Island::Point& point) {
    const Pair& pair = state.pairs[point.pair];
    return -point.at.gap - kSlop * state.size_of(pair) -
           kPositionRoundoff * largest(abs(state.world.bodies[pair.a].motion.path.position));
  };
  if (std::ranges::none_of(island_.points,
                           [&](const Island::Point& point) { return excess(point) > 0; }))
    return;
  problem_.bodies = island_.bodies;
  problem_.clear_rows();
  for (const std::uint32_t index : island_.mechanisms)
    add_rigid_rows(state, state.world.mechanisms[index], problem_.bodies, problem_.rows);
  for (SolverBody& body : problem_.bodies) body.velocity.linear = body.velocity.angular = {};
  double deepest = 0;
  for (const Island::Point& point : island_.points) {
    deepest = std::max(deepest, excess(point));
    const double size = state.size_of(state.pairs[point.pair]);
    problem_.add(point.a, point.b, {point.at.normal, point.at.arm, point.arm_b}, 0)
        .rows[Constraint::kNormal]
        .target = excess(point) > 0
                      ? std::min(excess(point) + kSlop * size / 2, kMaxCorrection * size)
                      : std::min(0.0, -point.at.gap);
  }
  solver_.solve(problem_,
                island_.mechanisms.empty() ? SolverEffort{0, kCorrectionSweeps, false}
                                           : SolverEffort{kKickTolerance * deepest},
                state.work);
  for (std::size_t i = 0; i < island_.members.size(); ++i) {
    BodyState& body = state.world.bodies[island_.members[i]];
    if (!body.is_dynamic()) continue;
    body.displace(problem_.bodies[i].velocity.linear, problem_.bodies[i].velocity.angular);
    island_.bodies[i] = solver_body_of(body);
  }
  for (const std::uint32_t index : island_.mechanisms)
    state.world.load(state.world.mechanisms[index], state.now);
  island_.renew_points(state);
  island_.measure_points(state);
}

/// The points that would meet too slowly to bounce. Returns the fastest rate at which anything of
/// their pairs turns.
double IslandSolver::choose_active(const StepState& state) {
  active_.clear();
  double turning = 0;
  for (std::size_t i = 0; i < island_.points.size(); ++i) {
    const Island::Point& point = island_.points[i];
    const double opening = point.motion.opening;
    const double slow =
        point.resting_speed +
        (point.was_active ? kSlop * state.size_of(state.pairs[point.pair]) / state.substep.nominal
                          : 0);
    const bool is_active =
        point.is_touching
            ? opening <= slow
            : point.at.gap <= slow * state.substep.nominal &&
                  squared(opening) + 2 * std::max(point.pressing, 0.0) * point.at.gap <=
                      squared(slow);
    if (!is_active || state.pairs[point.pair].is_ignored) continue;
    active_.push_back(i);
    turning = std::max(turning, length(point.motion.normal_rate));
    for (const std::uint32_t slot : {point.a, point.b})
      if (state.world.bodies[island_.members[slot]].collider.solid != nullptr)
        turning = std::max(turning, length(island_.bodies[slot].velocity.angular));
  }
  return turning;
}

// The rows are those of halfway through, which makes the step second order. A gap may close by
// half, so that it ends at rest, and a normal force never does positive work.
bool IslandSolver::find_forces(StepState& state, double seconds) {
  problem_.bodies = island_.bodies;
  problem_.clear_rows();
  free_.clear();
  static_friction_.clear();
  double scale = 0;
  for (std::uint32_t i = 0; i < island_.members.size(); ++i) {
    const BodyState& body = state.world.bodies[island_.members[i]];
    BodyVelocity<double>& velocity = problem_.bodies[i].velocity;
    if (body.is_dynamic()) {
      velocity.linear += seconds * body.load.acceleration;
      velocity.angular += seconds * island_.spin_rate(state, i, body.load.torque);
      scale = std::max(scale, kLoadSeconds * length(body.load.acceleration) +
                                  kMovingRate * seconds *
                                      (length(velocity.linear) +
                                       length(velocity.angular) * body.collider.radius));
    }
    free_.push_back(velocity);
  }
  free_.resize(problem_.bodies.size());
  joints_.add_rows(state, island_.mechanisms, seconds, problem_);
  for (const BoundedRow& row : problem_.rows) scale = std::max(scale, std::abs(row.target));
  for (const std::size_t i : active_) add_contact(state, island_.points[i], seconds);
  return (active_.empty() && problem_.rows.empty()) ||
         static_friction_.solve(solver_, problem_, free_, kRestingTolerance * scale, state.work);
}

void IslandSolver::add_contact(const StepState& state, const Island::Point& point, double seconds) {
  const Pair& pair = state.pairs[point.pair];
  const ContactMotion& motion = point.motion;
  const double half = seconds / 2;
  const PairMaterial material = state.world.material_of(pair.a, pair.b);
  Constraint& added =
      problem_.add(point.a, point.b,
                   {normalize(point.at.normal + half * motion.normal_rate),
                    point.at.arm + half * motion.arm_rate_a, point.arm_b + half * motion.arm_rate_b,
                    material.twisting_friction * state.twisting_radius(pair)},
                   material.friction);
  static_friction_.note(problem_, material, across(motion.velocity, point.at.normal),
                        kSlop * state.size_of(pair) / state.substep.nominal);
  const double friction = added.friction;
  const double gap = point.is_touching ? 0 : point.at.gap;
  added.rows[Constraint::kNormal].target =
      std::min(0.0, -motion.opening - gap / seconds) - half * motion.bend;
  for (const int row : {1, 2})
    added.rows[row].target = -half * dot(motion.drift, added.rows[row].linear);
  added.guess(
      seconds * (friction > 0 ? point.force
                              : dot(point.force, added.rows[0].linear) * added.rows[0].linear),
      friction > 0 ? seconds * point.torsion : 0);
  if (material.rolling_friction == 0) return;
  const BodyState& a = state.world.bodies[pair.a];
  const BodyState& b = state.world.bodies[pair.b];
  const double radius = std::min(a.rolling_radius(point.at.arm, point.at.normal),
                                 b.rolling_radius(point.arm_b, point.at.normal));
  if (radius < kInfinity)
    add_rolling_friction(problem_, material.rolling_friction, radius, point.at.normal,
                         seconds * (a.is_dynamic() ? a.load.acceleration : -b.load.acceleration));
}

void IslandSolver::apply_forces(StepState& state, double seconds) {
  for (std::size_t i = 0; i < island_.members.size(); ++i) {
    BodyState& body = state.world.bodies[island_.members[i]];
    if (!body.is_dynamic()) continue;
    const Vec3 linear = problem_.bodies[i].velocity.linear - free_[i].linear;
    const Vec3 angular = problem_.bodies[i].velocity.angular - free_[i].angular;
    const bool turns =
        body.mechanism || length(angular) * body.collider.radius > kSpinNoise * length(linear);
    body.motion.path.acceleration = body.load.acceleration + linear / seconds;
    body.motion.torque = body.load.torque + (turns ? body.inertia.angular_momentum_from(
                                                         angular / seconds, body.motion.orientation)
                                                   : Vec3(0));
    body.is_supported = false;
    body.carried_power = 0;
  }
}

void IslandSolver::store_points(StepState& state, double seconds) {
  std::size_t next = 0;
  for (const PairIndex index : island_.pairs) {
    Pair& pair = state.pairs[index];
    BodyState& a = state.world.bodies[pair.a];
    BodyState& b = state.world.bodies[pair.b];
    stored_.clear();
    for (; next < active_.size() && island_.points[active_[next]].pair == index; ++next) {
      const Island::Point& point = island_.points[active_[next]];
      const Constraint& solved = problem_.constraints[next];
      const Vec3 force = solved.impulse() / seconds;
      stored_.push_back({point.at.arm, point.arm_b, point.at.normal, point.at.gap, force,
                         solved.rows[Constraint::kTorsion].impulse / seconds, true,
                         length(across(force, point.at.normal)) <
                             kStickingShare * solved.friction * dot(force, point.at.normal)});
      if (b.type == MotionType::Kinematic) a.carried_power += dot(force, b.motion.path.velocity);
      if (a.type == MotionType::Kinematic) b.carried_power -= dot(force, a.motion.path.velocity);
    }
    state.contacts.store(pair, stored_);
    pair.is_resting = !stored_.empty();
    for (BodyState* body : {&a, &b})
      body->is_supported = body->is_supported || (pair.is_resting && body->is_dynamic());
  }
}

double IslandSolver::time_to_touch(const StepState& state, const Island::Point& point) const {
  const double seconds =
      time_to_close(point.at.gap, point.motion.opening, island_.gap_acceleration(state, point));
  const double spin = length(island_.bodies[point.a].velocity.angular) +
                      length(island_.bodies[point.b].velocity.angular);
  return seconds * spin > kNearTurn ? kEarlyShare * seconds : seconds;
}

/// A mechanism that rests on nothing needs no steady forces.
bool IslandSolver::is_left_to_smooth_motion(StepState& state) {
  if (!active_.empty() || island_.mechanisms.empty()) return false;
  for (const std::uint32_t index : island_.mechanisms)
    if (!SmoothMotion::can_take(state, state.world.mechanisms[index])) return false;
  for (const BodyIndex member : island_.members) {
    BodyState& body = state.world.bodies[member];
    body.is_supported = false;
    if (body.is_dynamic())
      std::tie(body.motion.path.acceleration, body.motion.torque) =
          std::pair(body.load.acceleration, body.load.torque);
  }
  store_points(state, 0);
  return true;
}

void IslandSolver::solve_resting(StepState& state, std::optional<PairIndex> cause, bool is_struck) {
  const auto horizon = [&](double turning) {
    const double usual = std::max(state.substep.length - state.now, state.substep.nominal / 4);
    return turning * usual > kMaxTurn ? usual / std::ceil(turning * usual / kMaxTurn) : usual;
  };
  const double seconds = horizon(choose_active(state));
  if (!cause && is_left_to_smooth_motion(state)) return;
  if (!find_forces(state, seconds) && std::ranges::any_of(island_.members, [&](BodyIndex i) {
        return state.world.bodies[i].type == MotionType::Kinematic;
      })) {
    // Something is being crushed, and no force can help it.
    for (const PairIndex index : island_.pairs)
      for (const BodyIndex end : {state.pairs[index].a, state.pairs[index].b})
        state.pairs[index].is_ignored |= state.world.bodies[end].type == MotionType::Kinematic;
    choose_active(state);
    find_forces(state, seconds);
  }
  const bool had_met = cause && !state.pairs[*cause].is_resting;
  apply_forces(state, seconds);
  store_points(state, seconds);
  joints_.take_forces(state, island_.mechanisms, seconds, problem_);
  const double due = state.now + seconds < state.substep.length * (1 - kSubstepRoundoff)
                         ? state.now + seconds
                         : kNever;
  for (const PairIndex index : island_.pairs) state.pairs[index].review_time = due;
  bool is_parting = false;
  for (std::size_t i = 0, next = 0; i < island_.points.size(); ++i) {
    const Island::Point& point = island_.points[i];
    Pair& pair = state.pairs[point.pair];
    is_parting = is_parting || (point.pair == cause && point.is_touching);
    if (next < active_.size() && active_[next] == i)
      ++next;
    else if (pair.is_resting)
      pair.review_time = std::min(pair.review_time, state.now + time_to_touch(state, point));
  }
  if (!had_met || (is_parting && is_struck) || state.pairs[*cause].is_resting) return;
  // They touch where no face does, as at a seam. Let them go a little further, and look again.
  Pair& pair = state.pairs[*cause];
  const BodyState& a = state.world.bodies[pair.a];
  const BodyState& b = state.world.bodies[pair.b];
  const double speed =
      distance(a.motion.path.velocity, b.motion.path.velocity) + a.rim_speed() + b.rim_speed();
  pair.is_resting = true;
  pair.review_time =
      state.now + std::min(state.substep.nominal / 8, kSlop * state.size_of(pair) / speed);
  for (const BodyIndex end : {pair.a, pair.b})
    state.world.bodies[end].is_supported = state.world.bodies[end].is_dynamic();
}

}  // namespace carom
