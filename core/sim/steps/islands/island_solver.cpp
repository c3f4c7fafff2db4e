#include "core/sim/steps/islands/island_solver.hpp"

#include "core/sim/steps/tolerances.hpp"

namespace carom {
namespace {

/// A larger island is never solved to convergence if it may be merged.
constexpr std::size_t kLargestIsland = 500;
/// What an impact is expected to cost, for each point of its island.
constexpr double kWorkPerStruckPoint = 20;
/// A kinematic body can crush another against a wall; after this many impacts it passes through.
constexpr int kMaxDrivenImpacts = 3;

double restitution_in(const StepState& state, const Island& island) {
  double least = 1;
  for (const PairIndex index : island.pairs)
    least = std::min(
        least, state.world.material_of(state.pairs[index].a, state.pairs[index].b).restitution);
  return least;
}

bool is_driven(const World& world, const Pair& pair) {
  return world.bodies[pair.a].type == MotionType::Kinematic ||
         world.bodies[pair.b].type == MotionType::Kinematic;
}

}  // namespace

bool IslandSolver::is_too_costly(const StepState& state) const {
  const double budget = Clusters::budget(state.world, island_.dynamic_count,
                                         restitution_in(state, island_), state.substep.nominal);
  const auto is_struck = [](const Island::Point& point) {
    return point.is_touching && !point.was_active && -point.motion.opening > point.resting_speed;
  };
  if (budget == kInfinity ||
      kWorkPerStruckPoint * static_cast<double>(island_.points.size()) < budget)
    return false;
  return island_.dynamic_count > kLargestIsland || std::ranges::any_of(island_.points, is_struck);
}

/// The blow that led to it is still exact.
bool IslandSolver::join_crowd(StepState& state, std::optional<PairIndex> cause) {
  for (const BodyIndex member : island_.members)
    state.world.bodies[member].joins_crowd = state.world.bodies[member].is_dynamic();
  if (!cause) return true;
  std::erase_if(island_.points, [&](const Island::Point& point) { return point.pair != *cause; });
  solve_impacts(state);
  state.pairs[*cause].is_ignored = true;
  for (const PairIndex index : island_.pairs) state.pairs[index].review_time = kNever;
  return true;
}

void IslandSolver::record(StepState& state, const PairBounce& bounce) const {
  const TouchingPoint& point = touching_[bounce.point];
  Pair& pair = state.pairs[point.pair];
  World& world = state.world;
  pair.collapse_guard.add(bounce.closing);
  ++(pair.b < world.object_count ? world.tally.pair_impacts : world.tally.wall_impacts);
  state.impacts.add({state.start + state.now,
                     {with_id(pair.a), bounce.before[0], bounce.after[0]},
                     {with_id(pair.b), bounce.before[1], bounce.after[1]},
                     world.bodies[pair.a].motion.path.position + bounce.arm,
                     point.geometry.normal,
                     bounce.impulse});
}

void IslandSolver::book_impulses(StepState& state) const {
  World& world = state.world;
  for (const TouchingPoint& point : touching_) {
    Pair& pair = state.pairs[point.pair];
    if (world.is_wall(pair.b))
      world.tally.wall_impulses.add(point.geometry.normal,
                                    dot(point.impulse, point.geometry.normal));
    if (!is_driven(world, pair)) continue;
    const BodyState& a = world.bodies[pair.a];
    world.tally.input +=
        dot(point.impulse,
            a.is_dynamic() ? world.bodies[pair.b].motion.path.velocity : -a.motion.path.velocity);
    pair.is_ignored = point.bounces_left == 0;
  }
}

/// Gathers the joints' rows, and returns whether a rope or a limit is being run into.
bool IslandSolver::find_jerks(const StepState& state) {
  joint_rows_.clear();
  least_jerk_ = 0;
  for (const std::uint32_t index : island_.mechanisms) {
    const Mechanism& mechanism = state.world.mechanisms[index];
    if (touching_.empty() && !mechanism.has(JointRow::Kind::Stop)) continue;
    add_rigid_rows(state, mechanism, island_.bodies, joint_rows_);
    least_jerk_ = std::max(least_jerk_, slow_speed(state, mechanism) / 2);
  }
  return std::ranges::any_of(joint_rows_, [&](const BoundedRow& row) {
    return row.bounds.low == 0 && -row.velocity(island_.bodies[row.a].velocity,
                                                island_.bodies[row.b].velocity) > least_jerk_;
  });
}

/// Where nothing touches, the mechanisms' own matrices solve it directly, however nearly ropes pull
/// against each other.
void IslandSolver::stop_jerks(StepState& state) {
  World& world = state.world;
  for (const std::uint32_t index : island_.mechanisms) {
    Mechanism& mechanism = world.mechanisms[index];
    world.load(mechanism, state.now);
    world.tally.dissipated += mechanism.stop_jerks(2 * kShortestStop * state.substep.nominal);
    state.work += mechanism.work_per_solve();
    for (const JointedBody& part : mechanism.bodies) {
      if (!part.is_dynamic()) continue;
      BodyVelocity<double>& velocity = island_.bodies[world.bodies[*part.object].slot].velocity;
      std::tie(velocity.linear, velocity.angular) = std::pair(part.velocity, part.spin);
    }
  }
  take_velocities(world);
}

/// Returns whether any velocity changed.
bool IslandSolver::solve_impacts(StepState& state) {
  World& world = state.world;
  touching_.clear();
  bool is_closing = false;
  for (const Island::Point& point : island_.points) {
    if (!point.is_touching) continue;
    const Pair& pair = state.pairs[point.pair];
    // A resting force can take up what closes so slowly that it sinks by less than the slop.
    const double resting =
        point.resting_speed + (point.was_active ? 2 * std::abs(point.motion.opening) : 0);
    const double least = kSlop * state.size_of(pair) / (4 * state.substep.nominal);
    TouchingPoint& added =
        touching_.emplace_back(TouchingPoint{point.a,
                                             point.b,
                                             point.pair,
                                             {point.at.normal, point.at.arm, point.arm_b},
                                             world.material_of(pair.a, pair.b),
                                             resting,
                                             least});
    if (is_driven(world, pair))
      added.bounces_left =
          std::max(0, kMaxDrivenImpacts - static_cast<int>(pair.collapse_guard.impacts));
    // Mirroring its own velocity would never take a ball out of a carried one's way, and would
    // break a joint.
    if ((is_driven(world, pair) || !island_.mechanisms.empty()) &&
        added.material.rule == ContactRule::Mirror)
      added.material.rule = ContactRule::Impulse;
    is_closing = is_closing || -point.motion.opening > std::min(resting, least);
  }
  if (!find_jerks(state) && !is_closing) return false;
  if (touching_.empty()) {
    stop_jerks(state);
    return true;
  }
  const bool is_heated = world.materials.has_heat() && leave_hot_walls(state);
  const ImpactSolver::Outcome outcome = impacts_.solve(
      island_.bodies, touching_, [&](const PairBounce& bounce) { record(state, bounce); },
      joint_rows_, least_jerk_);
  state.work += outcome.work;
  world.tally.dissipated += outcome.dissipated;
  world.tally.momentum_made += outcome.momentum_made;
  book_impulses(state);
  take_velocities(world);
  return outcome.has_changed || is_heated;
}

void IslandSolver::take_velocities(World& world) {
  for (std::size_t i = 0; i < island_.members.size(); ++i) {
    BodyState& body = world.bodies[island_.members[i]];
    if (!body.is_dynamic()) continue;
    const BodyVelocity<double>& after = island_.bodies[i].velocity;
    const Vec3 spin_change = after.angular - body.spin();
    if (body.mechanism || length(spin_change) * body.collider.radius >
                              kSpinNoise * distance(after.linear, body.motion.path.velocity))
      body.motion.angular_momentum +=
          body.inertia.angular_momentum_from(spin_change, body.motion.orientation);
    body.motion.path.velocity = after.linear;
    island_.bodies[i].velocity.angular = body.spin();
  }
}

bool IslandSolver::solve(StepState& state, BodyIndex seed, std::optional<PairIndex> cause) {
  const double work_before = state.work;
  island_.gather(state, seed, cause);
  for (const BodyIndex member : island_.members) {
    state.world.bodies[member].version += state.world.bodies[member].is_dynamic() ? 1 : 0;
    state.world.bodies[member].is_smooth = false;
  }
  island_.measure_points(state);
  if ((island_.touches_crowd && !cause) || is_too_costly(state)) return join_crowd(state, cause);
  if (!cause) part_overlaps(state);
  const bool is_struck = solve_impacts(state);
  if (is_struck) {
    const auto is_slow = [&](const Island::Point& point) {
      return point.is_touching &&
             motion_of(point.at, point.arm_b, island_.bodies[point.a], island_.bodies[point.b])
                     .opening <= point.resting_speed;
    };
    if (std::ranges::any_of(island_.points, is_slow)) island_.renew_points(state);
    island_.measure_points(state);
  }
  solve_resting(state, cause, is_struck);

  return count_work(state, state.work - work_before + kWorkPerEvent, is_struck);
}

/// Adds the island's work to its cluster if it is crowded. Returns whether a crowd should begin
/// now.
bool IslandSolver::count_work(StepState& state, double work, bool is_struck) {
  World& world = state.world;
  const double restitution = restitution_in(state, island_);
  if (Clusters::budget(world, world.object_count, restitution, state.substep.nominal) == kInfinity)
    return false;
  nearby_.clear();
  std::ranges::copy_if(island_.members, std::back_inserter(nearby_),
                       [&](BodyIndex i) { return world.bodies[i].is_dynamic(); });

  bool is_by_crowd = false;
  for (std::size_t i = 0; i < island_.dynamic_count; ++i) {
    const BodyState& body = world.bodies[nearby_[i]];
    for (const Neighbour& next : state.pairs.of(nearby_[i])) {
      const BodyState& other = world.bodies[next.body];
      if (!other.is_dynamic() || other.visit == state.visit ||
          std::ranges::find(std::span(nearby_).subspan(island_.dynamic_count), next.body) !=
              std::span(nearby_).end() ||
          !are_near({body.motion.path.position, body.collider.radius},
                    {other.path_at(state.now).position + state.pairs.shift_of(world, next),
                     other.collider.radius}))
        continue;

      nearby_.push_back(next.body);
      is_by_crowd = is_by_crowd || other.is_in_crowd;
    }
  }
  if (nearby_.size() < Clusters::kFewestNear) return false;
  const BodyIndex first = nearby_[0];
  for (const BodyIndex body : nearby_) state.clusters.join(first, body);
  for (std::size_t i = 0; is_by_crowd && is_struck && i < island_.dynamic_count; ++i)
    world.bodies[nearby_[i]].joins_crowd = true;
  Clusters::Totals& totals = state.clusters.of(first);
  totals.work += work;
  totals.has_impacts = totals.has_impacts || is_struck;
  if (!totals.has_impacts ||
      totals.work < Clusters::budget(world, totals.bodies, restitution, state.substep.nominal))
    return false;
  for (BodyIndex i = 0; i < world.object_count; ++i)
    if (world.bodies[i].is_awake && state.clusters.root(i) == state.clusters.root(first))
      world.bodies[i].joins_crowd = true;
  totals.work = 0;
  return !world.has_crowd;
}

void IslandSolver::strike_crowd(StepState& state, PairIndex pair) {
  island_.gather_pair(state, pair);
  for (const BodyIndex member : island_.members) state.world.bodies[member].is_smooth = false;
  island_.measure_points(state);
  join_crowd(state, pair);
}

}  // namespace carom
