#pragma once

#include "core/geometry/path.hpp"
#include "core/scene/queries.hpp"
#include "core/sim/impact.hpp"
#include "core/sim/methods/events/cell_grid.hpp"
#include "core/sim/methods/events/event_solver.hpp"

namespace carom {

// What EventSolver does at nearly every event. Only its own files include this.

/// Fewer balls than this fit in the cache, in any order.
inline constexpr std::size_t kFewBalls = 4096;

/// Whether two balls close by no more than rounding could make it seem.
inline bool is_only_rounding(const Vec3& q, const Vec3& ours, const Vec3& theirs) {
  return squared(dot(q, ours - theirs)) <=
         squared(kSpeedNoise) * squared(q) * (squared(ours) + squared(theirs));
}

inline int EventSolver::walls_touched(const Vec3& centre, double radius) const {
  const Vec3 gaps = box_.size / 2.0 - abs(centre) - (1 + kSameInstantGap) * radius;
  return static_cast<int>(gaps.x <= 0) + static_cast<int>(gaps.y <= 0) +
         static_cast<int>(gaps.z <= 0);
}

inline void EventSolver::predict(Index ball, CellGrid::Side crossed) {
  if (is_static(ball)) return;
  BallEvents& events = ball_events_[ball];
  const Path path = path_at(ball, now_);
  if (crossed.direction == 0) events.pair_time = kNever;
  if (lists_)
    predict_shell(ball, path);
  else if (falls_)
    predict_border(ball, path);
  else
    predict_straight_border(ball, path);
  if (!planes_.empty()) predict_planes(ball, path);
  if (crossed.direction == 0 && box_.walls == Walls::Solid)
    touching_ += walls_touched(path.position, balls_[ball].radius);
  if (!uses_simd_ || !predict_pair_simd(ball, path, crossed)) predict_pair(ball, path, crossed);
  queue_.schedule(ball, std::min(events.pair_time, events.border_time));
}

/// Calls visit(other, shift), where `shift` takes the other ball to its image beside this one.
template <class Visit>
void EventSolver::for_each_neighbour(Index ball, CellGrid::Side crossed, const Visit& visit) const {
  if (!lists_) return grid_.for_each_neighbour(ball, crossed, visit);
  for (const Index other : lists_->neighbours(ball)) {
    const Vec3 apart = path_at(ball, now_).position - path_at(other, now_).position;
    visit(other, apart - wrapped(box_, apart));
  }
}

inline void EventSolver::predict_shell(Index ball, const Path& path) {
  BallEvents& events = ball_events_[ball];
  events.border = Border::Shell;
  events.border_time = now_ + lists_->time_to_leave(ball, path.position, path.velocity);
  for (std::int8_t axis = 0; axis < 3 && box_.walls == Walls::Solid; ++axis) {
    const double sign = std::copysign(1.0, path.velocity[axis]);
    const double gap = box_.size[axis] / 2 - balls_[ball].radius - sign * path.position[axis];
    if (!(gap < (events.border_time - now_) * std::abs(path.velocity[axis])) ||
        path.velocity[axis] == 0)
      continue;
    events.border = Border::Wall;
    events.border_time = now_ + std::max(gap, 0.0) / std::abs(path.velocity[axis]);
    events.side = {axis, static_cast<std::int8_t>(sign)};
  }
}

/// Which way a ball goes is a toss-up, so this chooses by arithmetic and not by branches.
inline void EventSolver::predict_straight_border(Index ball, const Path& path) {
  std::array<double, 3> times{};
  std::array<bool, 3> is_wall{};
  for (int axis = 0; axis < 3; ++axis) {
    const double sign = std::copysign(1.0, path.velocity[axis]);
    const double face = sign * grid_.face(ball, axis, !std::signbit(path.velocity[axis]));
    const double wall =
        box_.walls == Walls::Solid ? box_.size[axis] / 2 - balls_[ball].radius : kInfinity;
    const double gap = std::min(wall, face) - sign * path.position[axis];
    is_wall[axis] = wall <= face;
    times[axis] =
        path.velocity[axis] == 0 ? kNever : std::max(gap, 0.0) / std::abs(path.velocity[axis]);
  }
  const int nearer = static_cast<int>(times[1] < times[0]);
  const int axis = nearer + (2 - nearer) * static_cast<int>(times[2] < times[nearer]);
  BallEvents& events = ball_events_[ball];
  events.border_time = now_ + times[axis];
  events.border = is_wall[axis] ? Border::Wall : Border::Cell;
  events.side = {
      static_cast<std::int8_t>(axis),
      static_cast<std::int8_t>(1 - 2 * static_cast<int>(std::signbit(path.velocity[axis])))};
}

/// Returns false, having changed nothing, if the general way is needed.
inline bool EventSolver::predict_pair_simd(Index ball, const Path& path, CellGrid::Side crossed) {
  CellGrid::Gathered gathered;
  const std::optional<std::size_t> count =
      lists_ ? lists_->of(ball).count : grid_.gather(ball, crossed, gathered);
  if (!count) return false;
  if (lists_) std::ranges::copy(lists_->of(ball).balls, gathered.begin());
  std::uint32_t* const others = gathered.data();
  const bool wraps = lists_ ? lists_->of(ball).sees_round_the_box : grid_.sees_round_the_box(ball);
  const PairImpact impact =
      wraps ? earliest_pair_impact<true>(balls_.data(), ball, others, *count, now_, box_.size)
            : earliest_pair_impact<false>(balls_.data(), ball, others, *count, now_, box_.size);
  BallEvents& events = ball_events_[ball];
  const double time = now_ + impact.seconds;
  if (time == now_) {
    const Path theirs = path_at(impact.other, now_);
    const Vec3 q = path.position - theirs.position;
    if (is_only_rounding(wrapped(box_, q), path.velocity, theirs.velocity)) return false;
  }
  touching_ += impact.touching;
  const std::array partners{events.partner, impact.other};
  const std::array counts{events.partner_collisions, collisions_[impact.other]};
  const auto is_sooner = static_cast<std::size_t>(time < events.pair_time);
  events.partner = partners[is_sooner];
  events.partner_collisions = counts[is_sooner];
  events.pair_time = std::min(events.pair_time, time);
  return true;
}

/// Starts loading what the next few events will need, a link of the chain at each.
inline void EventSolver::prefetch() const {
  const auto load = [&](Index ball) {
    prefetch_line(&balls_[ball]);
    prefetch_line(&ball_events_[ball]);
    prefetch_line(&ball_events_[ball].plane);
    prefetch_line(&collisions_[ball]);
    queue_.prefetch(ball);
    lists_ ? lists_->prefetch(ball) : grid_.prefetch_slot(ball);
  };
  load(queue_.upcoming(8));
  const Index soon = queue_.upcoming(5);
  if (meets_ball(soon)) load(ball_events_[soon].partner);
  if (lists_ || balls_.size() < 4 * kFewBalls) return;  // the rest is in the cache already
  grid_.prefetch_cells(soon);
  if (const Index sooner = queue_.upcoming(3); meets_ball(sooner))
    grid_.prefetch_cells(ball_events_[sooner].partner);
  if (!uses_simd_) return;
  const Index next = queue_.upcoming(1);
  const auto load_state = [&](Index other) { prefetch_line(&balls_[other]); };
  if (!meets_ball(next)) return grid_.sweep_beyond(next, ball_events_[next].side, load_state);
  grid_.sweep_around(next, load_state);
}

}  // namespace carom
