#include "core/sim/events/event_solver.hpp"
#include "core/sim/impact.hpp"
#include "core/sim/plane_hits.hpp"
namespace carom {

void EventSolver::predict(Index ball, CellGrid::Side crossed) {
  if (is_locked(ball)) return;
  Outlook& outlook = outlooks_[ball];
  const Path path = path_at(ball, now_);
  if (crossed.direction == 0) outlook.pair_time = kNever;
  predict_border(ball, path);
  if (gravity_ == Vec3(0))
    predict_pair<false>(ball, path, crossed);
  else
    predict_pair<true>(ball, path, crossed);
  queue_.schedule(ball, std::min(outlook.pair_time, outlook.border_time));
}

void EventSolver::predict_border(Index ball, const Path& path) {
  Outlook& outlook = outlooks_[ball];
  double soonest = kNever;
  for (std::int8_t axis = 0; axis < 3; ++axis) {
    const double wall =
        box_.walls == Walls::Solid ? box_.size[axis] / 2 - flights_[ball].radius : kInfinity;
    for (const std::int8_t direction : {std::int8_t{-1}, std::int8_t{1}}) {
      const double rate = -direction * path.velocity[axis];
      const double pull = -direction * path.acceleration[axis];
      if (rate >= 0 && pull >= 0) continue;
      const double face = direction * grid_.face(ball, axis, direction);
      const double limit = std::min(wall, face);
      if (limit == kInfinity) continue;
      const double time = time_to_close(limit - direction * path.position[axis], rate, pull);
      if (time >= soonest) continue;
      soonest = time;
      outlook.border = wall <= face ? Border::Wall : Border::Cell;
      outlook.side = {axis, direction};
    }
  }
  for (std::size_t i = 0; i < planes_.size(); ++i) {
    const double time =
        time_to_plane(planes_[i].pose, planes_[i].size, path, flights_[ball].radius);
    if (time >= soonest) continue;
    soonest = time;
    outlook.border = Border::Plane;
    outlook.plane = static_cast<std::uint16_t>(i);
  }
  outlook.border_time = now_ + soonest;
}

// Free balls fall alike, so gravity bends the relative path only against a locked ball.
template <bool Falling>
void EventSolver::predict_pair(Index ball, const Path& path, CellGrid::Side crossed) {
  if (!contact_.pairs) return;
  Outlook& outlook = outlooks_[ball];
  const double radius = flights_[ball].radius;
  grid_.for_each_neighbour(ball, crossed, [&](Index other, const Vec3& shift) {
    const Flight& flight = flights_[other];
    const Path theirs =
        Falling ? path_at(other, now_)
                : Path{flight.position + (now_ - flight.since) * flight.velocity, flight.velocity};
    const Vec3 q = path.position - (theirs.position + shift);
    const Vec3 v = path.velocity - theirs.velocity;
    const double reach = radius + flight.radius;
    const bool is_bent = Falling && is_locked(other);
    const double time =
        now_ + (is_bent ? time_to_reach(Path{q, v, gravity_}, reach) : time_to_reach(q, v, reach));
    if (time >= outlook.pair_time) return;
    const double noise =
        squared(kSpeedNoise) * squared(q) * (squared(path.velocity) + squared(theirs.velocity));
    if (!is_bent && squared(dot(q, v)) <= noise) return;
    outlook.pair_time = time;
    outlook.partner = other;
    outlook.partner_collisions = records_[other].collisions;
  });
}

}  // namespace carom
