#include "core/sim/events/event_solver.hpp"

#include <numeric>

#include "core/scene/solids.hpp"
#include "core/sim/events/predict.hpp"
#include "core/sim/forces/force_field.hpp"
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

/// Fewer balls than this fit in the cache, in any order.
constexpr std::size_t kFewBalls = 4096;

/// Row by row through blocks of space that hold a few balls each.
std::vector<std::uint32_t> spatial_order(const Scene& scene) {
  std::vector<std::uint32_t> order(scene.balls.size());
  std::iota(order.begin(), order.end(), 0);
  if (order.size() < kFewBalls) return order;
  Bounds bounds;
  for (const Ball& ball : scene.balls) bounds.include(ball.position, ball.radius);
  const double blocks = std::ceil(std::cbrt(static_cast<double>(order.size())) / 4);
  std::vector<std::pair<float, std::uint32_t>> keys;
  for (const std::uint32_t i : order) {
    const Vec3 at = (scene.balls[i].position - bounds.low) / bounds.size();
    keys.emplace_back(std::floor(at.z * blocks) * blocks + std::floor(at.y * blocks) + at.x, i);
  }
  std::ranges::sort(keys);
  std::ranges::transform(keys, order.begin(), [](const auto& key) { return key.second; });
  return order;
}

}  // namespace

EventSolver::EventSolver(const Frame& from)
    : box_(from.scene.box),
      contact_(from.scene.contact),
      gravity_(uniform_gravity(from.scene)),
      falls_(gravity_ != Vec3(0)),
      collisions_(from.scene.balls.size()),
      queue_(collisions_.size()),
      watchdog_(collisions_.size(), 20'000'000, 1e-8),
      tally_(from.tally) {
  const std::vector<Index> order = spatial_order(from.scene);
  grid_ = CellGrid(from.scene, order);
  uses_lanes_ = !falls_ && contact_.pairs && grid_.can_gather();
  for (const Plane& plane : from.scene.planes) planes_.push_back({pose_of(plane), plane.size});
  flights_.reserve(order.size());
  outlooks_.reserve(order.size());
  if (contact_.restitution < 1) bursts_.resize(order.size());
  for (const Index object : order) {
    const Ball& ball = from.scene.balls[object];
    flights_.push_back({ball.position, velocity_of(ball), 0, ball.radius});
    outlooks_.push_back({.inverse_mass = ball.locked ? 0 : 1 / ball.mass, .object = object});
  }
  for (Index ball = 0; ball < flights_.size(); ++ball) predict(ball);
}

Progress EventSolver::advance(double time, Budget& budget) {
  return is_wide_ ? run_wide(time, budget) : run(time, budget);
}

CAROM_WIDE Progress EventSolver::run_wide(double time, Budget& budget) {
  return run(time, budget);
}

Progress EventSolver::run(double time, Budget& budget) {
  for (EventQueue::Entry next = queue_.earliest(); epoch_ + next.time <= time;
       next = queue_.earliest()) {
    if (budget.is_spent()) return Progress::OutOfBudget;
    ++budget.spent;
    now_ = next.time;
    watchdog_.count_event(epoch_ + now_);
    if (flights_.size() >= 4 * kFewBalls) prefetch();
    if (!commit(next.ball)) return Progress::NeedsSteps;
    if (++events_this_epoch_ > flights_.size() && now_ > kEpochLength) rebase_clock();
  }
  return Progress::Reached;
}

std::size_t EventSolver::bytes() const {
  return flights_.size() * (sizeof(BallFlight) + sizeof(Outlook) + sizeof(collisions_[0])) +
         bursts_.size() * sizeof(Burst) + grid_.bytes() + queue_.bytes();
}

/// Returns false, with the event not done, if it is the start of a lasting contact.
bool EventSolver::commit(Index ball) {
  const Outlook& outlook = outlooks_[ball];
  if (meets_ball(ball)) {
    if (collisions_[outlook.partner] == outlook.partner_collisions)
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
  const Vec3 normal = unit_or(wrapped(box_, apart.position), Vec3(1, 0, 0));
  const double closing = std::max(0.0, -dot(apart.velocity, normal));
  if (is_locked(b) && is_resting(closing, normal)) return false;
  const double restitution =
      std::max(restitution_for(a, closing), is_locked(b) ? 0 : restitution_for(b, closing));
  catch_up(a);
  if (!is_locked(b)) catch_up(b);
  Vec3& va = flights_[a].velocity;
  Vec3& vb = flights_[b].velocity;
  Impact& impact = impacts_.add({time(),
                                 {outlooks_[a].object, va},
                                 {outlooks_[b].object, vb},
                                 flights_[a].position - flights_[a].radius * normal,
                                 normal});
  if (contact_.rule == ContactRule::Mirror) {
    if (!is_locked(b))
      tally_.momentum_made -=
          2 * dot(va / outlooks_[a].inverse_mass + vb / outlooks_[b].inverse_mass, normal) * normal;
    va = mirrored(va, normal);
    vb = mirrored(vb, normal);
  } else {
    const Bounce result =
        bounce(closing, outlooks_[a].inverse_mass + outlooks_[b].inverse_mass, restitution);
    va += result.impulse * outlooks_[a].inverse_mass * normal;
    vb -= result.impulse * outlooks_[b].inverse_mass * normal;
    tally_.dissipated += result.dissipated;
  }
  impact.a.after = va;
  impact.b.after = vb;
  impact.impulse = dot(va - impact.a.before, normal) / outlooks_[a].inverse_mass;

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
  BallFlight& flight = flights_[ball];
  const Vec3 before = std::exchange(flight.velocity, flight.velocity + result.impulse * normal);
  const double impulse = result.impulse / outlooks_[ball].inverse_mass;
  impacts_.add({time(),
                {outlooks_[ball].object, before, flight.velocity},
                {},
                flight.position - flight.radius * normal,
                normal,
                impulse});
  if (outlooks_[ball].border == Border::Wall) tally_.wall_impulse += impulse;
  tally_.dissipated += result.dissipated / outlooks_[ball].inverse_mass;
  ++tally_.wall_impacts;
  predict(ball);
  return true;
}

void EventSolver::cross_cell(Index ball, CellGrid::Side side) {
  if (grid_.cross(ball, side)) {
    const Path path = path_at(ball, now_);
    const Vec3 jump = axis_vector(side.axis, -side.direction * box_.size[side.axis]);
    flights_[ball] = {path.position + jump, path.velocity, now_, flights_[ball].radius};
    tally_.input -= dot(gravity_, jump) / outlooks_[ball].inverse_mass;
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
  ++collisions_[ball];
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
  }
  queue_.shift(shift);
}

void EventSolver::sample(double time, Frame& frame) const {
  frame.tally = tally_;
  impacts_.write_to(frame);
  std::vector<Ball>& balls = frame.scene.balls.edit();
  for (Index i = 0; i < balls.size(); ++i) {
    if (is_locked(i)) continue;
    const Path path = path_at(i, time - epoch_);
    Ball& ball = balls[outlooks_[i].object];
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
