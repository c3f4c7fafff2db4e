#include "core/sim/events/event_solver.hpp"

#include "core/scene/solids.hpp"
#include "core/sim/forces.hpp"
#include "core/sim/impact.hpp"
#include "core/sim/plane_hits.hpp"

namespace carom {
namespace {

/// A ball whose hops under gravity are shorter than this, in seconds, has come to rest.
constexpr double kShortestHop = 1e-5;
/// Collisions are in quick succession when the gap closed between them is under this many radii.
constexpr double kBurstGap = 1e-3;
/// The clock restarts from zero about this often, in seconds, so that times keep their digits.
constexpr double kEpochLength = 16;

}  // namespace

EventSolver::EventSolver(const Frame& from)
    : box_(from.scene.box),
      contact_(from.scene.contact),
      gravity_(uniform_gravity(from.scene)),
      outlooks_(from.scene.balls.size()),
      grid_(from.scene),
      queue_(from.scene.balls.size()),
      watchdog_(from.scene.balls.size(), 20'000'000, 1e-8),
      tally_(from.tally) {
  for (const Plane& plane : from.scene.planes) planes_.push_back({pose_of(plane), plane.size});
  flights_.reserve(outlooks_.size());
  records_.reserve(outlooks_.size());
  if (contact_.restitution < 1) bursts_.resize(outlooks_.size());
  for (const Ball& ball : from.scene.balls) {
    flights_.push_back({ball.position, velocity_of(ball), 0, ball.radius});
    records_.push_back({ball.locked ? 0 : 1 / ball.mass});
  }
  for (Index ball = 0; ball < flights_.size(); ++ball) predict(ball);
}

Progress EventSolver::advance(double time, Budget& budget) {
  for (; epoch_ + queue_.earliest().time <= time; ++budget.spent) {
    if (budget.is_spent()) return Progress::OutOfBudget;
    now_ = queue_.earliest().time;
    watchdog_.count_event(epoch_ + now_);
    if (!commit(queue_.earliest().ball)) return Progress::NeedsSteps;
    if (++events_this_epoch_ > flights_.size() && now_ > kEpochLength) rebase_clock();
  }
  return Progress::Reached;
}

/// Returns false, with the event not done, if it is the start of a lasting contact.
bool EventSolver::commit(Index ball) {
  const Outlook outlook = outlooks_[ball];
  if (outlook.pair_time <= outlook.border_time) {
    if (records_[outlook.partner].collisions == outlook.partner_collisions)
      return hit_ball(ball, outlook.partner);
    predict(ball);
    return true;
  }
  if (outlook.border == Border::Cell) {
    cross_cell(ball, outlook.side);
    return true;
  }
  if (outlook.border == Border::Plane)
    return hit_surface(ball,
                       normal_from_plane(planes_[outlook.plane].pose, planes_[outlook.plane].size,
                                         path_at(ball, now_).position));
  return hit_surface(ball, axis_vector(outlook.side.axis, -outlook.side.direction));
}

bool EventSolver::hit_ball(Index a, Index b) {
  const Path apart = path_at(a, now_) - path_at(b, now_);
  const Vec3 normal =
      unit_or(box_.walls == Walls::Wrap ? nearest_image(apart.position, box_.size) : apart.position,
              Vec3(1, 0, 0));
  const double closing = std::max(0.0, -dot(apart.velocity, normal));
  if (is_locked(b) && is_resting(closing, normal)) return false;
  const double restitution =
      std::max(restitution_for(a, closing), is_locked(b) ? 0 : restitution_for(b, closing));
  catch_up(a);
  if (!is_locked(b)) catch_up(b);
  Vec3& va = flights_[a].velocity;
  Vec3& vb = flights_[b].velocity;
  Impact impact{
      time(), {a, va}, {b, vb}, flights_[a].position - flights_[a].radius * normal, normal};
  if (contact_.rule == ContactRule::Mirror) {
    if (!is_locked(b))
      tally_.momentum_made -=
          2 * dot(va / records_[a].inverse_mass + vb / records_[b].inverse_mass, normal) * normal;
    va = mirrored(va, normal);
    vb = mirrored(vb, normal);
  } else {
    const Bounce result =
        bounce(closing, records_[a].inverse_mass + records_[b].inverse_mass, restitution);
    va += result.impulse * records_[a].inverse_mass * normal;
    vb -= result.impulse * records_[b].inverse_mass * normal;
    tally_.dissipated += result.dissipated;
  }
  impact.a.after = va;
  impact.b.after = vb;
  impact.impulse = dot(va - impact.a.before, normal) / records_[a].inverse_mass;
  impacts_.add(impact);
  ++tally_.pair_impacts;
  predict(a);
  predict(b);
  return true;
}

bool EventSolver::hit_surface(Index ball, const Vec3& normal) {
  const double closing = std::max(0.0, -dot(path_at(ball, now_).velocity, normal));
  if (is_resting(closing, normal)) return false;
  const Bounce result = bounce(closing, 1, restitution_for(ball, closing));
  catch_up(ball);
  Flight& flight = flights_[ball];
  const Vec3 before = std::exchange(flight.velocity, flight.velocity + result.impulse * normal);
  const double impulse = result.impulse / records_[ball].inverse_mass;
  impacts_.add({time(),
                {ball, before, flight.velocity},
                {},
                flight.position - flight.radius * normal,
                normal,
                impulse});
  if (outlooks_[ball].border == Border::Wall) tally_.wall_impulse += impulse;
  tally_.dissipated += result.dissipated / records_[ball].inverse_mass;
  ++tally_.wall_impacts;
  predict(ball);
  return true;
}

void EventSolver::cross_cell(Index ball, CellGrid::Side side) {
  if (grid_.cross(ball, side)) {
    const Path path = path_at(ball, now_);
    const Vec3 jump = axis_vector(side.axis, -side.direction * box_.size[side.axis]);
    flights_[ball] = {path.position + jump, path.velocity, now_, flights_[ball].radius};
    tally_.input -= dot(gravity_, jump) / records_[ball].inverse_mass;
  }
  predict(ball, side);
}

double EventSolver::restitution_for(Index ball, double closing) {
  if (contact_.restitution == 1) return 1;
  const bool is_quick = closing * (now_ - flights_[ball].since) < kBurstGap * flights_[ball].radius;
  Burst& burst = bursts_[ball];
  if (!is_quick) burst = {};
  burst.add(closing);
  return closing < burst.spent_speed() || burst.is_endless()
             ? 1
             : contact_.restitution;  // elastic impacts always end
}

bool EventSolver::is_resting(double closing, const Vec3& normal) const {
  return 2 * closing < -dot(gravity_, normal) * kShortestHop;
}

/// Starts a new path for a ball that is about to collide, making predictions against it stale.
void EventSolver::catch_up(Index ball) {
  const Path path = path_at(ball, now_);
  flights_[ball] = {path.position, path.velocity, now_, flights_[ball].radius};
  ++records_[ball].collisions;
}

void EventSolver::rebase_clock() {
  const double shift = std::floor(now_);
  epoch_ += shift;
  now_ -= shift;
  events_this_epoch_ = 0;
  for (Index ball = 0; ball < flights_.size(); ++ball) {
    Outlook& outlook = outlooks_[ball];
    flights_[ball].since -= shift;
    outlook.pair_time -= shift;
    outlook.border_time -= shift;
    queue_.schedule(ball, std::min(outlook.pair_time, outlook.border_time));
  }
}

void EventSolver::sample(double time, Frame& frame) const {
  frame.tally = tally_;
  impacts_.write_to(frame);
  std::vector<Ball>& balls = frame.scene.balls.edit();
  for (Index i = 0; i < balls.size(); ++i) {
    if (is_locked(i)) continue;
    const Path path = path_at(i, time - epoch_);
    Ball& ball = balls[i];
    ball.position = box_.walls == Walls::Wrap
                        ? clamp(path.position, -box_.size / 2.0, box_.size / 2.0)
                        : path.position;
    ball.velocity = path.velocity;
    if (ball.spin != Vec3(0))
      ball.rotation = to_angles(from_rotation_vector(ball.spin * (kDegree * time)) *
                                from_angles(ball.rotation));
  }
}

}  // namespace carom
