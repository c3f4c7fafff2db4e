// A body that joints or contacts hold does not give way to a soft body as a free one would. If it
// were taken to, the force on it would lag by many steps, and shake. So its mobility is that which
// its active rows leave it:  M⁻¹ − M⁻¹·Jᵀ·(J·M⁻¹·Jᵀ)⁻¹·J·M⁻¹.

#include "core/sim/steps/obstacles.hpp"

#include "core/sim/dynamics/constraint_row.hpp"

namespace carom {
namespace {

/// A contact or a stop may let go within the step, and a force that counted on it would then fling
/// the body. So a body keeps these shares of the freedom to move and to turn that it would have.
constexpr double kFreeMoving = 0.01;
constexpr double kFreeTurning = 0.2;
/// A load that is many times a body's own weight clamps it. While it is nearly still it keeps as
/// little as this share of that freedom, or else the force would lag and keep the load shaking.
constexpr double kLeastLooseness = 0.01;
/// It keeps all of it at this share of the speed of a fall through its own radius, or once it
/// accelerates as much as a fall does.
constexpr double kStirringSpeed = 0.15;
/// One that bears on something movable keeps no more of it than a body would that was this many
/// times lighter than that. With more, it would seem to give way, and the two would rattle.
constexpr double kLargestMassRatio = 300;

/// The share of those freedoms that it keeps.
double looseness_of(const StepState& state, BodyIndex index) {
  const BodyState& body = state.world.bodies[index];
  const double pull = length(body.steady);
  if (pull == 0 || body.pressed.linear == Vec3(0)) return 1;
  const auto [rigid, rates] = motion_now(state, index);
  const double speed = length(rigid.velocity) + length(rigid.spin) * body.collider.radius;
  const double stir = std::max(speed / (kStirringSpeed * std::sqrt(pull * body.collider.radius)),
                               length(rates.linear) / pull);
  return std::clamp(std::max(squared(stir), body.mass * pull / length(body.pressed.linear)),
                    kLeastLooseness, 1.0);
}

/// As if nothing held it.
Obstacle free_obstacle(const StepState& state, BodyIndex index, double seconds) {
  const BodyState& body = state.world.bodies[index];
  if (!body.can_move) return {index, body.place()};
  const RigidBody rigid = motion_now(state, index).body;
  Obstacle obstacle{
      .index = index,
      .place = {body.collider,
                {rigid.pose.position + seconds / 2 * rigid.velocity,
                 to_matrix(from_rotation_vector(seconds / 2 * rigid.spin) * rigid.orientation)}},
      .first = rigid.twist(),
      .last = {rigid.velocity + seconds * body.steady, rigid.spin + seconds * rigid.spin_rate({})},
      .inverse_mass = rigid.inverse_mass,
      .mobility = Mat3(rigid.inverse_mass),
      .inverse_inertia = rigid.inverse_inertia,
      .rim_speed = body.collider.is_round() ? 0 : length(rigid.spin) * body.collider.radius,
      .can_roll = body.can_roll()};
  if (state.world.is_planar) {
    obstacle.mobility[2] = Vec3(0);
    obstacle.inverse_inertia = Mat3(Vec3(0), Vec3(0), about_z(rigid.inverse_inertia[2]));
  }
  return obstacle;
}

bool is_loaded(const StepState& state, const Neighbour& neighbour) {
  const Pair& pair = state.pairs[neighbour.pair];
  return pair.is_lasting &&
         std::ranges::any_of(state.contacts.of(pair), [](const CachedPoint& point) {
           return dot(point.force, point.normal) > 0;
         });
}

/// A body's path tells best how it would move, once the last step's push is taken off. But one that
/// is much shorter than the step, or is a heap's, says nothing of the acceleration through it.
void follow_path(const StepState& state, const Islands& islands, double seconds, Obstacle& obstacle,
                 bool is_held) {
  const BodyState& body = state.world.bodies[obstacle.index];
  if (!body.can_move) return;
  const RunningIsland* island = islands.of(obstacle.index);
  const bool is_known = (island == nullptr || !island->is_heap() || island->is_asleep) &&
                        body.until - body.since >= seconds / 2;
  if (is_held && !is_known) return;
  const auto [rigid, of_path] = motion_now(state, obstacle.index);
  const Twist rates = is_known ? of_path
                               : Twist{body.is_dynamic() ? body.load.acceleration : Vec3(0),
                                       rigid.spin_rate(body.load.torque)};
  const Twist pressed = obstacle.response_to(body.pressed.linear, body.pressed.angular);
  obstacle.last = {rigid.velocity + seconds * (rates.linear - pressed.linear),
                   rigid.spin + seconds * (rates.angular - pressed.angular)};
}

}  // namespace

MotionNow motion_now(const StepState& state, BodyIndex index) {
  const BodyState& body = state.world.bodies[index];
  const RigidBody rigid = body.rigid_at(state.now);
  return {rigid,
          {body.path_at(std::min(state.now, body.until)).acceleration,
           body.curve.turns ? body.curve.output->vector_rate_at(
                                  body.curve.first + BodyNumbers::kSpin, state.now - body.since)
                            : rigid.spin_rate(body.motion.torque)}};
}

/// A loaded point holds along its normal, and across that too while it sticks. The neighbour is
/// taken to be free of all else.
void ObstacleFinder::add_contact_rows(const StepState& state, BodyIndex member,
                                      const Neighbour& neighbour, double seconds) {
  constexpr double kSticking = 0.9;  // of the limit of friction
  const Pair& pair = state.pairs[neighbour.pair];
  auto known =
      std::ranges::find(slots_, neighbour.body, &std::pair<BodyIndex, std::uint32_t>::first);
  if (known == slots_.end()) {
    known = slots_.emplace(known, neighbour.body, system_.bodies.size());
    const auto [other, rates] = state.world.bodies[neighbour.body].can_move
                                    ? motion_now(state, neighbour.body)
                                    : MotionNow();
    system_.bodies.push_back(other);
    twists_.push_back(
        {other.velocity + seconds * rates.linear, other.spin + seconds * rates.angular});
  } else if (known->second < system_.members().size() && neighbour.body < member) {
    return;  // they were added from the other side
  }
  const double friction = state.world.material_of(pair.a, pair.b).friction;
  for (CachedPoint point : state.contacts.of(pair)) {
    const double load = dot(point.force, point.normal);
    if (!(load > 0)) continue;
    if (pair.a != member) std::swap(point.arm_a, point.arm_b);
    const auto [first, second] = tangents_of<double>(point.normal);
    const std::array directions{point.normal, first, second};
    const bool sticks = length(across(point.force, point.normal)) < kSticking * friction * load;
    for (const Vec3& direction : std::span(directions).first(sticks ? 3 : 1)) {
      active_.push_back(system_.rows.size());
      system_.rows.add({}, {system_.slot_of(member), direction, cross(point.arm_a, direction)},
                       {known->second, -direction, -cross(point.arm_b, direction)});
    }
  }
}

/// Leaves in `twists_` the velocities that the bodies would end the step with, were there no rows.
void ObstacleFinder::load(const StepState& state, std::span<const BodyIndex> members,
                          double seconds) {
  system_.load_under_way(state, members);
  system_.load_joint_forces(state.world, amounts_);
  const Rows& rows = system_.rows;
  active_.clear();
  for (std::uint32_t i = 0; i < rows.size(); ++i)
    if (rows[i].is(Row::Kind::Equality)) active_.push_back(i);
  equalities_ = active_.size();
  for (std::uint32_t i = 0; i < rows.size(); ++i)
    if ((rows[i].is(Row::Kind::Stop) && amounts_[i] > 0) ||
        (rows[i].is(Row::Kind::Motor) && std::abs(amounts_[i]) < rows.effort_of(i, amounts_)))
      active_.push_back(i);
  slots_.clear();
  twists_.assign(system_.bodies.size(), {});
  for (std::uint32_t i = 0; i < members.size(); ++i) {
    const RigidBody& body = system_.bodies[i];
    slots_.emplace_back(members[i], i);
    twists_[i] = {body.velocity + seconds * state.world.bodies[members[i]].steady,
                  body.spin + seconds * body.spin_rate({})};
  }
  for (const BodyIndex member : members)
    for (const Neighbour& next : state.pairs.of(member))
      if (is_loaded(state, next)) add_contact_rows(state, member, next, seconds);
}

/// Takes from `twists_` whatever would break the rows. `time_rates` is 1 if they are velocities,
/// and 0 if they are changes.
void ObstacleFinder::keep_active_rows(double time_rates) {
  amounts_.resize(system_.rows.size());
  system_.solve(
      [&](std::uint32_t row) {
        return -system_.along(row, twists_) - time_rates * system_.rows[row].time_rate;
      },
      amounts_);
  for (const std::uint32_t row : active_) system_.respond(row, amounts_[row], twists_);
}

/// What the active rows leave of a free obstacle's mobility.
Obstacle ObstacleFinder::held(const Obstacle& free) {
  const std::uint32_t slot = system_.slot_of(free.index);
  const auto response_to = [&](const Vec3& linear, const Vec3& moment) {
    twists_.assign(system_.bodies.size(), {});
    twists_[slot] = free.response_to(linear, moment);
    keep_active_rows(0);
    return twists_[slot];
  };
  Obstacle obstacle = free;
  for (int axis = 0; axis < 3; ++axis) {
    obstacle.mobility[axis] = response_to(axis_vector(axis, 1), {}).linear;
    const Twist turned = response_to({}, axis_vector(axis, 1));
    obstacle.coupling[axis] = turned.linear;
    obstacle.inverse_inertia[axis] = turned.angular;
  }
  return obstacle;
}

/// For the obstacles among some bodies, which come with all that they are jointed to.
void ObstacleFinder::hold(const StepState& state, std::span<const BodyIndex> members,
                          std::span<Obstacle* const> obstacles, double seconds) {
  load(state, members, seconds);
  system_.activate(active_);
  keep_active_rows(1);
  for (Obstacle* obstacle : obstacles) obstacle->last = twists_[system_.slot_of(obstacle->index)];
  free_.clear();
  for (Obstacle* obstacle : obstacles) *obstacle = held(free_.emplace_back(*obstacle));
  if (equalities_ == active_.size()) return;
  active_.resize(equalities_);
  system_.activate(active_);
  double heaviest = 0;
  for (const RigidBody& neighbour : std::span(system_.bodies).subspan(members.size()))
    if (neighbour.is_dynamic()) heaviest = std::max(heaviest, 1 / neighbour.inverse_mass);
  for (std::size_t i = 0; i < obstacles.size(); ++i) {
    const Obstacle loose = held(free_[i]);
    const double looseness = looseness_of(state, loose.index) /
                             std::max(heaviest * loose.inverse_mass / kLargestMassRatio, 1.0);
    obstacles[i]->may_let_go = true;
    obstacles[i]->mobility += looseness * kFreeMoving * loose.mobility;
    // The geometric mean keeps the whole mobility positive semidefinite.
    obstacles[i]->coupling += looseness * std::sqrt(kFreeMoving * kFreeTurning) * loose.coupling;
    obstacles[i]->inverse_inertia += looseness * kFreeTurning * loose.inverse_inertia;
  }
}

std::vector<Obstacle> ObstacleFinder::find(const StepState& state, const Islands& islands,
                                           std::span<const BodyIndex> bodies, double seconds) {
  const World& world = state.world;
  std::vector<Obstacle> obstacles;
  for (const BodyIndex index : bodies) obstacles.push_back(free_obstacle(state, index, seconds));
  std::vector<Obstacle*> jointed;
  for (Obstacle& obstacle : obstacles) {
    if (obstacle.inverse_mass > 0 && world.is_jointed(obstacle.index)) {
      jointed.push_back(&obstacle);
      continue;
    }
    const bool is_held =
        obstacle.inverse_mass > 0 &&
        std::ranges::any_of(state.pairs.of(obstacle.index),
                            [&](const Neighbour& next) { return is_loaded(state, next); });
    if (is_held) hold(state, std::array{obstacle.index}, std::array{&obstacle}, seconds);
    follow_path(state, islands, seconds, obstacle, is_held);
  }
  while (!jointed.empty()) {
    const std::optional<std::uint32_t> group = world.bodies[jointed.back()->index].group;
    const auto first = std::partition(jointed.begin(), jointed.end(), [&](const Obstacle* each) {
      return world.bodies[each->index].group != group;
    });
    const std::span own(first, jointed.end());
    hold(state, (*world.groups)[*group].members, own, seconds);
    for (Obstacle* each : own) follow_path(state, islands, seconds, *each, true);
    jointed.erase(first, jointed.end());
  }
  return obstacles;
}

}  // namespace carom
