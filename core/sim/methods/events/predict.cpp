// Times of impact for hard spheres: the first root of |q + vt + ½at²| = r, where q, v and a are the
// relative position, velocity and acceleration, and r is the sum of the radii.

#include "core/sim/methods/events/predict.hpp"

#include "core/sim/impact.hpp"
#include "core/sim/plane_hits.hpp"
namespace carom {

void EventSolver::predict_border(Index ball, const Path& path) {
  BallEvents& events = ball_events_[ball];
  double soonest = kNever;
  for (std::int8_t axis = 0; axis < 3; ++axis) {
    const double wall =
        box_.walls == Walls::Solid ? box_.size[axis] / 2 - balls_[ball].radius : kInfinity;
    for (const std::int8_t direction : {std::int8_t{-1}, std::int8_t{1}}) {
      const double rate = -direction * path.velocity[axis];
      const double pull = -direction * path.acceleration[axis];
      if (rate >= 0 && pull >= 0) continue;
      const double face = direction * grid_.face(ball, axis, direction > 0);
      const double limit = std::min(wall, face);
      if (limit == kInfinity) continue;
      const double time = time_to_close(limit - direction * path.position[axis], rate, pull);
      if (time >= soonest) continue;
      soonest = time;
      events.border = wall <= face ? Border::Wall : Border::Cell;
      events.side = {axis, direction};
    }
  }
  events.border_time = now_ + soonest;
}

void EventSolver::predict_planes(Index ball, const Path& path) {
  BallEvents& events = ball_events_[ball];
  for (std::size_t i = 0; i < planes_.size(); ++i) {
    const double time =
        now_ + time_to_plane(planes_[i].pose, planes_[i].size, path, balls_[ball].radius);
    touching_ += gap_to_plane(planes_[i].pose, planes_[i].size, path.position,
                              balls_[ball].radius) <= kSameInstantGap * balls_[ball].radius
                     ? 1
                     : 0;
    if (time >= events.border_time) continue;
    events.border_time = time;
    events.border = Border::Plane;
    events.plane = static_cast<std::uint32_t>(i);
  }
}

// Free balls fall alike, so gravity bends the relative path only against a locked ball.
void EventSolver::predict_pair(Index ball, const Path& path, CellGrid::Side crossed) {
  if (!pairs_collide_) return;
  BallEvents& events = ball_events_[ball];
  const double radius = balls_[ball].radius;
  for_each_neighbour(ball, crossed, [&](Index other, const Vec3& shift) {
    const Path theirs = path_at(other, now_);
    const Vec3 q = path.position - (theirs.position + shift);
    const Vec3 v = path.velocity - theirs.velocity;
    const double reach = radius + balls_[other].radius;
    const bool is_bent = falls_ && is_static(other);
    const double time =
        now_ + (is_bent ? time_to_reach(Path{q, v, gravity_}, reach) : time_to_reach(q, v, reach));
    ++pair_tests_;
    touching_ += squared(q) <= (1 + 2 * kSameInstantGap) * squared(reach) ? 1 : 0;
    if (time >= events.pair_time) return;
    if (!is_bent && is_only_rounding(q, path.velocity, theirs.velocity)) return;
    events.pair_time = time;
    events.partner = other;
    events.partner_collisions = collisions_[other];
  });
}

}  // namespace carom
