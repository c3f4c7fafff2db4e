// Impacts that share a ball at one instant. They are rare, so an impact is first taken alone, and
// is undone if predicting from it finds that either ball touches something else.

#include "core/sim/methods/events/constants.hpp"
#include "core/sim/methods/events/event_solver.hpp"
#include "core/sim/methods/events/predict.hpp"
#include "core/sim/plane_hits.hpp"

namespace carom {
namespace {

/// More balls than this, touching at once, collide pair by pair.
constexpr std::size_t kLargestCluster = 2000;
/// So does what is left after this many waves, and two for each ball.
constexpr std::size_t kMaxWaves = 100;
/// What solving them together leaves of a closing speed, as a share of the speeds.
constexpr double kSolvedNoise = 1e-11;

}  // namespace

/// Adds the points of one ball of the cluster, and the balls that they lead to.
void EventSolver::add_touching(std::uint32_t slot) {
  const Index ball = cluster_.balls[slot];
  const Vec3 centre = path_at(ball, now_).position;
  const double radius = balls_[ball].radius;
  const auto add = [&](std::uint32_t other, const Vec3& normal, const PairMaterial& material,
                       std::optional<Index> locked, bool is_on_wall) {
    const double resting =
        other == 0 ? std::max(-dot(gravity_, normal) * kShortestHop / 2, 0.0) : 0;
    cluster_.points.push_back({slot,
                               other,
                               static_cast<std::uint32_t>(cluster_.points.size()),
                               {normal},
                               material,
                               resting});
    cluster_.locked.push_back(locked);
    cluster_.is_on_wall.push_back(is_on_wall);
  };
  for (int wall = 0; wall < 6 && box_.walls == Walls::Solid; ++wall)
    if (const Vec3 inward = axis_vector(wall / 2, 1 - wall % 2 * 2);
        box_.size[wall / 2] / 2 + dot(centre, inward) <= (1 + kSameInstantGap) * radius)
      add(0, inward, materials_.against(ball_events_[ball].object, SurfaceId::Walls), {}, true);
  for (const auto& [pose, size, surface] : planes_)
    if (gap_to_plane(pose, size, centre, radius) <= kSameInstantGap * radius)
      add(0, normal_from_plane(pose, size, centre),
          materials_.against(ball_events_[ball].object, surface), {}, false);
  if (!pairs_collide_) return;
  for_each_neighbour(ball, {}, [&](Index other, const Vec3& shift) {
    const Vec3 apart = centre - path_at(other, now_).position - shift;
    if (length(apart) > (1 + kSameInstantGap) * (radius + balls_[other].radius)) return;
    const PairMaterial material =
        materials_.between(ball_events_[ball].object, ball_events_[other].object);
    if (is_static(other)) return add(0, unit_or(apart, Vec3(1, 0, 0)), material, other, false);
    const auto [found, is_new] = cluster_.slots.try_emplace(other, cluster_.balls.size());
    if (is_new) cluster_.balls.push_back(other);
    if (found->second > slot)
      add(found->second, unit_or(apart, Vec3(1, 0, 0)), material, {}, false);
  });
}

/// Returns false if the cluster must collide pair by pair.
bool EventSolver::find_cluster(Index seed) {
  cluster_.balls = {seed, seed};
  cluster_.slots = {{seed, 1}};
  cluster_.bodies.assign(1, {});
  cluster_.points.clear();
  cluster_.locked.clear();
  cluster_.is_on_wall.clear();
  double fastest = 0;
  for (std::uint32_t slot = 1; slot < cluster_.balls.size(); ++slot) {
    if (slot > kLargestCluster) return false;
    add_touching(slot);
    const Vec3 velocity = path_at(cluster_.balls[slot], now_).velocity;
    cluster_.bodies.push_back({{velocity, {}, ball_events_[cluster_.balls[slot]].inverse_mass}});
    fastest = std::max(fastest, length(velocity));
  }
  for (TouchingPoint& point : cluster_.points) point.resting_speed += kSolvedNoise * fastest;
  const auto is_collapsing = [&](Index ball) {
    return !collapse_guards_.empty() && collapse_guards_[ball].is_long();
  };
  const auto goes_alone = [](const TouchingPoint& point) {
    return point.material.rule == ContactRule::Mirror ||
           (point.b == 0 && point.material.temperature);
  };
  return std::ranges::none_of(cluster_.balls, is_collapsing) &&
         std::ranges::none_of(cluster_.points, goes_alone);
}

void EventSolver::record(const PairBounce& bounce) {
  const TouchingPoint& point = cluster_.points[bounce.point];
  const Index ball = cluster_.balls[point.a];
  const std::optional<Index> other =
      point.b != 0 ? cluster_.balls[point.b] : cluster_.locked[bounce.point];
  impacts_.add({time(),
                {with_id(ball_events_[ball].object), bounce.before[0], bounce.after[0]},
                {other ? with_id(ball_events_[*other].object) : kNoObject, bounce.before[1],
                 bounce.after[1]},
                path_at(ball, now_).position - balls_[ball].radius * point.geometry.normal,
                point.geometry.normal,
                bounce.impulse});
  ++(other ? tally_.pair_impacts : tally_.wall_impacts);
  if (cluster_.is_on_wall[bounce.point])
    tally_.wall_impulses.add(point.geometry.normal, bounce.impulse);
}

/// Returns false, having changed no ball, if the impact that is due must be taken alone.
bool EventSolver::hit_together(Index seed) {
  if (!find_cluster(seed)) {
    if (cluster_.balls.size() > kLargestCluster) pairwise_at_ = time();
    return false;
  }
  const ImpactSolver::Outcome outcome = cluster_.solver.bounce_in_waves(
      cluster_.bodies, cluster_.points, kMaxWaves + 2 * cluster_.balls.size(),
      [&](const PairBounce& bounce) { record(bounce); });
  if (!outcome.has_changed) return false;
  tally_.dissipated += outcome.dissipated;
  if (!outcome.is_finished) pairwise_at_ = time();
  for (std::size_t slot = 1; slot < cluster_.balls.size(); ++slot) {
    catch_up(cluster_.balls[slot]);
    balls_[cluster_.balls[slot]].velocity = cluster_.bodies[slot].velocity.linear;
  }
  for (const Index ball : std::span(cluster_.balls).subspan(1)) predict(ball);
  return true;
}

}  // namespace carom
