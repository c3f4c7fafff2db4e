// Event-driven hard spheres (Alder and Wainwright, 1959), with one event queued for each ball and
// stale predictions found by counting collisions (Lubachevsky, 1991).
//   n  the unit normal, from b to a      u  the closing speed, −(v_a − v_b)·n
//   e  restitution                       j  the impulse, (1 + e)·u / (1/m_a + 1/m_b)

#include "core/sim/methods/events/event_solver.hpp"

#include <cassert>
#include <numeric>

#include "core/base/math.hpp"
#include "core/scene/solids.hpp"
#include "core/sim/forces/force_field.hpp"
#include "core/sim/impact.hpp"
#include "core/sim/methods/events/constants.hpp"
#include "core/sim/methods/events/predict.hpp"
#include "core/sim/plane_hits.hpp"

namespace carom {
namespace {

/// The clock restarts from zero about this often, in seconds, so that times keep their digits.
constexpr double kEpochLength = 16;

/// More pair tests than this for each event mean that the balls have left the cells that suited
/// them.
constexpr std::size_t kCrowdedTests = 60;

/// Row by row through blocks of space that hold a few balls each.
std::vector<std::uint32_t> spatial_order(const Scene& scene) {
  std::vector<std::uint32_t> order(scene.balls.size());
  std::iota(order.begin(), order.end(), 0);
  if (order.size() < kFewBalls) return order;
  Bounds bounds;
  for (const Ball& ball : scene.balls) bounds.include(ball.position, ball.radius);
  const double blocks = std::ceil(math::cbrt(static_cast<double>(order.size())) / 4);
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
      materials_(from.scene),
      hot_walls_(from.scene),
      pairs_collide_(from.scene.contact.pairs),
      gravity_(uniform_gravity(from.scene)),
      falls_(gravity_ != Vec3(0)),
      collisions_(from.scene.balls.size()),
      queue_(collisions_.size()),
      watchdog_(collisions_.size(), kJamEvents, kJamInterval * time_scale_of(from.scene)),
      tally_(from.tally) {
  impacts_ = ImpactLog(from);
  const std::vector<Index> order = spatial_order(from.scene);

  for (const auto& [plane, index] : plane_images(from.scene))
    planes_.push_back({pose_of(plane), plane.size, surface_of_plane(index)});
  balls_.reserve(order.size());
  ball_events_.reserve(order.size());
  if (!materials_.is_elastic()) collapse_guards_.resize(order.size());
  for (const Index object : order) {
    const Ball& ball = from.scene.balls[object];
    balls_.push_back({ball.position, velocity_of(ball), 0, ball.radius});
    ball_events_.push_back(
        {.inverse_mass = is_dynamic(from.scene, object) ? 1 / ball.mass : 0, .object = object});
  }
  const std::vector<Sphere> spheres = spheres_now();
  if (!falls_ && pairs_collide_ && NeighbourLists::suit(box_, spheres))
    lists_.emplace(box_, spheres);
  if (!lists_ || lists_->has_overflowed()) {
    review_grid();
    return;
  }
  uses_simd_ = true;
  for (Index ball = 0; ball < balls_.size(); ++ball) predict(ball);
}

std::vector<Sphere> EventSolver::spheres_now() const {
  std::vector<Sphere> spheres;
  spheres.reserve(balls_.size());
  for (Index ball = 0; ball < balls_.size(); ++ball)
    spheres.push_back({path_at(ball, now_).position, balls_[ball].radius});
  return spheres;
}

/// Fits the grid to where the balls are now, if that has changed much, and predicts them all anew.
void EventSolver::review_grid() {
  for (Index ball = 0; lists_ && ball < balls_.size(); ++ball) bring_inside(ball);
  lists_.reset();
  const std::vector<Sphere> spheres = spheres_now();
  const Bounds region = CellGrid::region_for(box_, spheres);
  if (!grid_.covers(region)) {
    grid_ = CellGrid(box_, region, spheres);
    uses_simd_ = !falls_ && pairs_collide_ && grid_.can_gather();
    for (Index ball = 0; ball < balls_.size(); ++ball) predict(ball);
  }
  pair_tests_ = events_since_review_ = 0;
}

Progress EventSolver::advance(double time, Budget& budget) {
  return uses_avx2_ ? run_avx2(time, budget) : run(time, budget);
}

CAROM_AVX2 Progress EventSolver::run_avx2(double time, Budget& budget) {
  return run(time, budget);
}

Progress EventSolver::run(double time, Budget& budget) {
  for (EventQueue::Entry next = queue_.earliest(); epoch_ + next.time <= time;
       next = queue_.earliest()) {
    if (budget.is_spent()) return Progress::OutOfBudget;
    assert(next.time >= now_ && "events come in order");
    ++budget.spent;
    now_ = next.time;
    watchdog_.count_event(epoch_ + now_);
    if (balls_.size() >= kFewBalls) prefetch();
    if (!commit(next.ball)) return Progress::NeedsSteps;
    if (++events_since_review_ > 2 * balls_.size() &&
        pair_tests_ > kCrowdedTests * events_since_review_)
      review_grid();
    if (++events_this_epoch_ > balls_.size() && now_ > kEpochLength) rebase_clock();
  }
  return Progress::Reached;
}

std::size_t EventSolver::bytes() const {
  return balls_.size() * (sizeof(BallState) + sizeof(BallEvents) + sizeof(collisions_[0])) +
         collapse_guards_.size() * sizeof(CollapseGuard) + grid_.bytes() +
         (lists_ ? lists_->bytes() : 0) + queue_.bytes();
}

/// Returns false, with the event not done, if it is the start of a resting contact.
bool EventSolver::commit(Index ball) {
  const BallEvents& events = ball_events_[ball];
  if (meets_ball(ball)) {
    if (collisions_[events.partner] == events.partner_collisions)
      return hit_ball(ball, events.partner);
    predict(ball);
    return true;
  }
  if (events.border == Border::Shell) {
    leave_shell(ball);
    predict(ball);
    return true;
  }
  if (events.border == Border::Cell) {
    cross_cell(ball, events.side);
    return true;
  }
  if (events.border == Border::Plane)
    return hit_surface(ball,
                       normal_from_plane(planes_[events.plane].pose, planes_[events.plane].size,
                                         path_at(ball, now_).position),
                       planes_[events.plane].surface);
  return hit_surface(ball, axis_vector(events.side.axis, -events.side.direction), SurfaceId::Walls);
}

bool EventSolver::hit_ball(Index a, Index b) {
  const Path apart = path_at(a, now_) - path_at(b, now_);
  const Vec3 normal = unit_or(wrapped(box_, apart.position), Vec3(1, 0, 0));
  const double closing = std::max(0.0, -dot(apart.velocity, normal));
  if (is_static(b) && is_resting(closing, normal)) return false;
  const PairMaterial material = materials_.between(ball_events_[a].object, ball_events_[b].object);
  const double restitution = std::max(restitution_for(a, closing, material),
                                      is_static(b) ? 0 : restitution_for(b, closing, material));
  const Vec2 inverse_masses(ball_events_[a].inverse_mass, ball_events_[b].inverse_mass);
  catch_up(a);
  if (!is_static(b)) catch_up(b);
  const std::array before{balls_[a].velocity, balls_[b].velocity};
  const Bounce result = bounce(closing, inverse_masses.x + inverse_masses.y, restitution);
  const bool mirrors = material.rule == ContactRule::Mirror;
  const std::array after{mirrors ? mirrored(before[0], normal)
                                 : before[0] + result.impulse * inverse_masses.x * normal,
                         mirrors ? mirrored(before[1], normal)
                                 : before[1] - result.impulse * inverse_masses.y * normal};
  if (!take_alone(a, b, after, !mirrors)) return true;

  if (mirrors && !is_static(b))
    tally_.momentum_made -=
        2 * dot(before[0] / inverse_masses.x + before[1] / inverse_masses.y, normal) * normal;
  if (!mirrors) tally_.dissipated += result.dissipated;
  impacts_.add({time(),
                {with_id(ball_events_[a].object), before[0], after[0]},
                {with_id(ball_events_[b].object), before[1], after[1]},
                balls_[a].position - balls_[a].radius * normal,
                normal,
                dot(after[0] - before[0], normal) / inverse_masses.x});
  ++tally_.pair_impacts;
  return true;
}

/// Gives one or two balls their velocities after an impact, and predicts them. If either touches
/// something else, it solves all those impacts in its place, and returns false.
bool EventSolver::take_alone(Index a, std::optional<Index> b, std::array<Vec3, 2> velocities,
                             bool may_be_joined) {
  const auto exchange = [&] {
    std::swap(balls_[a].velocity, velocities[0]);
    if (b) std::swap(balls_[*b].velocity, velocities[1]);
  };
  exchange();
  touching_ = 0;
  predict(a);
  if (b) predict(*b);
  if (touching_ <= (b && !is_static(*b) ? 2 : 1) || !may_be_joined || time() == pairwise_at_)
    return true;
  exchange();
  if (hit_together(a)) return false;
  exchange();
  return true;
}

/// The velocity that a hot wall gives a ball. The heat is booked.
Vec3 EventSolver::heated(Index ball, const Vec3& normal, double temperature) {
  const double mass = 1 / ball_events_[ball].inverse_mass;
  const Vec3 after = hot_walls_.emit(normal, temperature, mass);
  tally_.input += mass * (squared(after) - squared(balls_[ball].velocity)) / 2;
  return after;
}

bool EventSolver::hit_surface(Index ball, const Vec3& normal, SurfaceId surface) {
  const double closing = std::max(0.0, -dot(path_at(ball, now_).velocity, normal));
  if (is_resting(closing, normal)) return false;
  const PairMaterial material = materials_.against(ball_events_[ball].object, surface);
  Bounce result = bounce(closing, 1, restitution_for(ball, closing, material));
  catch_up(ball);
  BallState& state = balls_[ball];
  const Vec3 before = state.velocity;
  const Vec3 after = material.temperature ? heated(ball, normal, *material.temperature)
                                          : before + result.impulse * normal;
  if (material.temperature) result = {dot(after - before, normal)};
  if (!take_alone(ball, {}, {after}, !material.temperature)) return true;
  const double impulse = result.impulse / ball_events_[ball].inverse_mass;
  impacts_.add({time(),
                {with_id(ball_events_[ball].object), before, state.velocity},
                {},
                state.position - state.radius * normal,
                normal,
                impulse});
  if (surface == SurfaceId::Walls) tally_.wall_impulses.add(normal, impulse);
  tally_.dissipated += result.dissipated / ball_events_[ball].inverse_mass;
  ++tally_.wall_impacts;
  return true;
}

void EventSolver::cross_cell(Index ball, CellGrid::Side side) {
  if (grid_.cross(ball, side)) {
    const Path path = path_at(ball, now_);
    const Vec3 jump = axis_vector(side.axis, -side.direction * box_.size[side.axis]);
    balls_[ball] = {path.position + jump, path.velocity, now_, balls_[ball].radius};
    tally_.input -= dot(gravity_, jump) / ball_events_[ball].inverse_mass;
  }
  predict(ball, side);
}

/// In its shell, a ball may have gone a little way through a wall that wraps.
void EventSolver::bring_inside(Index ball) {
  const Vec3 position = path_at(ball, now_).position;
  balls_[ball].position += wrapped(box_, position) - position;
}

void EventSolver::leave_shell(Index ball) {
  bring_inside(ball);
  lists_->place(ball, path_at(ball, now_).position);
  if (lists_->has_overflowed()) review_grid();
}

double EventSolver::restitution_for(Index ball, double closing, const PairMaterial& material) {
  if (material.restitution == 1) return 1;
  const bool is_quick = closing * (now_ - balls_[ball].since) < kCollapseGap * balls_[ball].radius;
  CollapseGuard& collapse_guard = collapse_guards_[ball];
  if (!is_quick) collapse_guard = {};
  collapse_guard.add(closing);
  return closing < collapse_guard.spent_speed() || collapse_guard.is_endless()
             ? 1
             : material.restitution;  // elastic impacts always end
}

bool EventSolver::is_resting(double closing, const Vec3& normal) const {
  return 2 * closing < -dot(gravity_, normal) * kShortestHop;
}

/// Starts a new path for a ball that is about to collide, making predictions against it stale.
void EventSolver::catch_up(Index ball) {
  const Path path = path_at(ball, now_);
  balls_[ball] = {path.position, path.velocity, now_, balls_[ball].radius};
  ++collisions_[ball];
}

void EventSolver::rebase_clock() {
  const double shift = std::floor(now_);
  epoch_ += shift;
  now_ -= shift;
  events_this_epoch_ = 0;
  for (Index ball = 0; ball < balls_.size(); ++ball) {
    BallEvents& events = ball_events_[ball];
    balls_[ball].since -= shift;
    events.pair_time -= shift;
    events.border_time -= shift;
  }
  queue_.shift(shift);
}

Path EventSolver::shown_path(Index ball, double time) const {
  Path path = path_at(ball, time - epoch_);
  if (box_.walls == Walls::Wrap)
    path.position = clamp(lists_ ? wrapped(box_, path.position) : path.position, -box_.size / 2.0,
                          box_.size / 2.0);
  return path;
}

void EventSolver::sample(double time, Frame& frame) const {
  frame.tally = tally_;
  hot_walls_.write_to(frame.scene);
  impacts_.write_to(frame, time);
  std::vector<Ball>& balls = frame.scene.balls.edit();
  for (Index i = 0; i < balls.size(); ++i) {
    if (is_static(i)) continue;
    const Path path = shown_path(i, time);
    Ball& ball = balls[ball_events_[i].object];
    std::tie(ball.position, ball.velocity) = std::tie(path.position, path.velocity);
    if (ball.spin != Vec3(0)) turn_to(ball, rotation_after(ball, time), ball.spin.z * time);
  }
}

void EventSolver::sample(double time, ObjectMotions& motions) const {
  motions.spun_seconds = time;
  for (Index i = 0; i < motions.balls.size(); ++i) {
    if (is_static(i)) continue;
    const Path path = shown_path(i, time);
    motions.moves.push_back({ball_events_[i].object, path.position, path.velocity});
  }
}

}  // namespace carom
