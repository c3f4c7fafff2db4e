#include "core/sim/steps/collision/flight.hpp"

#include <cassert>
#include <tuple>

#include "core/base/simd.hpp"
#include "core/sim/impact.hpp"
#include "core/sim/steps/collision/impact_queue.hpp"
#include "core/sim/steps/collision/time_of_impact.hpp"
#include "core/sim/steps/constraints/impulses.hpp"
#include "core/sim/steps/tolerances.hpp"

namespace carom {
namespace {

class Flight {
 public:
  Flight(World& world, BroadPhase& pairs, const Substep& substep, double start, FlightLog& log)
      : world_(world),
        pairs_(pairs),
        substep_(substep),
        start_(start),
        log_(log),
        queue_(substep.length, world.object_count) {}

  void run() {
    for (BodyIndex i = 0; i < world_.object_count; ++i) {
      if (world_.bodies[i].is_awake)
        predict_around(
            i, [&](BodyIndex other) { return other > i || !world_.bodies[other].is_awake; });
    }
    const auto holds = [&](const FlightEvent& event) {
      return world_.bodies[event.a].version == event.version_a &&
             world_.bodies[event.b].version == event.version_b;
    };
    for (; const std::optional<FlightEvent> event = queue_.next(holds); ++log_.events) {
      assert(event->time <= substep_.length);
      now_ = event->time;
      log_.watchdog.count_event(start_ + now_);
      if (event->pair == FlightEvent::kEscape)
        escape(event->a);
      else
        meet(pairs_[event->pair]);
    }
  }

 private:
  void schedule(double time, BodyIndex a, BodyIndex b, PairIndex pair) {
    if (time <= substep_.length)
      queue_.add({time, a, b, pair, world_.bodies[a].version, world_.bodies[b].version});
  }

  void predict(PairIndex index) {
    Pair& pair = pairs_[index];
    const BodyState& a = world_.bodies[pair.a];
    const BodyState& b = world_.bodies[pair.b];
    if (a.collider.is_ball() && b.collider.is_ball() && pair.is_resting) return;

    // A carried ball can crush another against a wall; it then passes through instead.
    if (is_carried(pair) && pair.collapse_guard.impacts > 2) return;
    const double noise =
        kSpeedNoise * (largest(abs(a.motion.path.velocity)) + largest(abs(b.motion.path.velocity)));
    schedule(time_of_impact(world_, pair, now_, substep_.length,
                            pair.is_resting ? pair.resting_speed : noise),
             pair.a, pair.b, index);
  }

  void predict_escape(BodyIndex index) {
    const BodyState& body = world_.bodies[index];
    const Path& path = body.motion.path;
    schedule(body.since + time_to_close(pairs_.slack(world_, index), -length(path.velocity),
                                        -length(path.acceleration)),
             index, index, FlightEvent::kEscape);
  }

  /// Predicts an awake body's escape, and its impacts on the neighbours that are wanted.
  template <class Wanted>
  void predict_around(BodyIndex index, const Wanted& is_wanted) {
    const BoundingSphereFilter filter(world_.bodies[index], now_, substep_.length);
    for (const Neighbour& next : pairs_.of(index)) {
      prefetch_line(&world_.bodies[next.body]);
      prefetch_line(&world_.bodies[next.body].motion.path.acceleration);
    }
    for (const Neighbour& next : pairs_.of(index))
      if (is_wanted(next.body) && (next.body >= world_.object_count ||
                                   filter.may_meet(world_.bodies[next.body], shift_of(next))))
        predict(next.pair);
    predict_escape(index);
  }

  Vec3 shift_of(const Neighbour& neighbour) const {
    if (world_.box.walls != Walls::Wrap) return {};  // and the pair need not be fetched
    const Pair& pair = pairs_[neighbour.pair];
    return pair.b == neighbour.body ? pair.shift : -pair.shift;
  }

  /// After the paths of one or two bodies have changed.
  void predict_again(BodyIndex a, BodyIndex b) {
    const auto has_changed = [&](BodyIndex i) {
      return world_.bodies[i].is_awake && (world_.bodies[i].is_dynamic() || a == b);
    };
    for (const BodyIndex i : {a, b})
      if (has_changed(i)) ++world_.bodies[i].version;
    if (has_changed(a)) predict_around(a, [](BodyIndex /*other*/) { return true; });
    if (a != b && has_changed(b))
      predict_around(b, [&](BodyIndex other) { return other != a || !has_changed(a); });
  }

  void escape(BodyIndex index) {
    world_.advance(world_.bodies[index], now_);
    world_.wrap(world_.bodies[index]);
    pairs_.refit(world_, index, substep_.nominal);
    predict_again(index, index);
  }

  void meet(Pair& pair) {
    BodyState& a = world_.bodies[pair.a];
    BodyState& b = world_.bodies[pair.b];
    for (BodyState* body : {&a, &b}) {
      world_.wake(*body);
      world_.advance(*body, now_);
    }
    SolverBody solver_a(a);
    SolverBody solver_b(b);
    const BodyPair body_pair{solver_a, solver_b};
    const double closing = find_points(pair, body_pair);
    const double slow = std::max(resting_speed(world_, pair, substep_.nominal),
                                 is_elastic(pair) ? 0 : pair.collapse_guard.spent_speed());
    if (closing > slow) {
      pair.collapse_guard.add(closing);
      bounce(pair, body_pair);
    } else {
      press(pair, body_pair);
      pair.resting_speed = std::max(
          slow, pair.is_resting ? 2 * pair.resting_speed : 0);  // doubling ends any dispute over it
      pair.is_resting = pair.may_overlap = true;
    }
    predict_again(pair.a, pair.b);
  }

  /// Returns the fastest closing speed among them.
  double find_points(Pair& pair, const BodyPair& body_pair) {
    const BodyState& a = world_.bodies[pair.a];
    const BodyState& b = world_.bodies[pair.b];
    const double band =
        std::max(1.5 * touching_gap(a, b),
                 kImpactManifoldBand * std::min(a.collider.size(), b.collider.size()));
    find_manifold(a.place(), b.place(pair.shift), band, pair.normal, manifold_);
    if (!a.inertia.can_turn() && !b.inertia.can_turn() && a.collider.is_convex() &&
        b.collider.is_convex() && manifold_.size() > 1)
      manifold_.resize(1);
    points_.clear();
    double closing = -kInfinity;
    for (const ContactPoint& point : manifold_)
      closing = std::max(closing, body_pair.closing(points_.emplace_back(
                                      constraint_point_at(point, world_, pair, body_pair))));
    return closing;
  }

  void bounce(Pair& pair, const BodyPair& body_pair) {
    const bool is_collapsing = pair.collapse_guard.is_endless();  // elastic impacts always end
    if (material_of(pair).rule == ContactRule::Mirror && !is_carried(pair))
      mirror(pair, body_pair);
    else
      world_.tally.dissipated +=
          collide(body_pair, points_, is_collapsing ? 1 : material_of(pair).restitution,
                  is_collapsing ? 0 : material_of(pair).friction);
    record(pair, body_pair);
    take_velocities(pair, body_pair);
    const bool is_crush =
        !is_elastic(pair) && pair.collapse_guard.is_long() &&
        now_ - last_bounce_ < kSameImpact * substep_.nominal;  // one contact, not many impacts
    last_bounce_ = now_;
    if (!is_crush)
      ++(world_.static_collider_at(pair.b) != nullptr ? world_.tally.wall_impacts
                                                      : world_.tally.pair_impacts);
    for (const BodyIndex body : {pair.a, pair.b}) let_go(body);
  }

  void record(const Pair& pair, const BodyPair& body_pair) {
    const BodyState& a = world_.bodies[pair.a];
    Vec3 middle;
    for (const ContactPoint& point : manifold_)
      middle += point.position / static_cast<double>(manifold_.size());
    const Vec3& normal = points_[0].normal;
    log_.impacts.add(
        {start_ + now_,
         {with_id(pair.a), a.motion.path.velocity, body_pair.a.velocity},
         {with_id(pair.b), world_.bodies[pair.b].motion.path.velocity, body_pair.b.velocity},
         middle,
         normal,
         a.is_dynamic()
             ? a.mass * dot(body_pair.a.velocity - a.motion.path.velocity, normal)
             : world_.bodies[pair.b].mass *
                   dot(world_.bodies[pair.b].motion.path.velocity - body_pair.b.velocity, normal)});
  }

  PairMaterial material_of(const Pair& pair) const { return world_.material_of(pair.a, pair.b); }
  bool is_elastic(const Pair& pair) const { return material_of(pair).restitution == 1; }

  bool is_carried(const Pair& pair) const {
    const auto carried = [](const BodyState& body) {
      return body.is_awake && body.type == MotionType::Kinematic;
    };
    return carried(world_.bodies[pair.a]) || carried(world_.bodies[pair.b]);
  }

  void mirror(const Pair& pair, const BodyPair& body_pair) {
    const Vec3& normal = points_[0].normal;
    const Vec3 momentum = world_.bodies[pair.a].mass * body_pair.a.velocity +
                          world_.bodies[pair.b].mass * body_pair.b.velocity;
    if (body_pair.a.inverse_mass > 0 && body_pair.b.inverse_mass > 0)
      world_.tally.momentum_made += mirrored(momentum, normal) - momentum;
    body_pair.a.velocity = mirrored(body_pair.a.velocity, normal);
    body_pair.b.velocity = mirrored(body_pair.b.velocity, normal);
  }

  /// A pair that meets too slowly to bounce stops closing, and stops accelerating toward each
  /// other.
  void press(const Pair& pair, const BodyPair& body_pair) {
    world_.tally.dissipated += collide(body_pair, points_, 0, 0);
    take_velocities(pair, body_pair);
    Motion& a = world_.bodies[pair.a].motion;
    Motion& b = world_.bodies[pair.b].motion;
    for (const auto& [solver_body, motion] : {std::tie(body_pair.a, a), std::tie(body_pair.b, b)}) {
      solver_body.velocity = motion.path.acceleration;
      solver_body.angular_momentum = motion.torque;
      solver_body.spin = solver_body.inverse_inertia * motion.torque;
    }
    for (ContactConstraintPoint& row : points_) row.normal_impulse = 0;
    collide(body_pair, points_, 0, 0);
    for (const auto& [solver_body, index] :
         {std::tie(body_pair.a, pair.a), std::tie(body_pair.b, pair.b)}) {
      BodyState& body = world_.bodies[index];
      body.motion.path.acceleration = solver_body.velocity;
      if (body.inertia.can_turn()) body.motion.torque = solver_body.angular_momentum;
    }
  }

  void take_velocities(const Pair& pair, const BodyPair& body_pair) {
    for (const auto& [solver_body, index, other] :
         {std::tie(body_pair.a, pair.a, pair.b), std::tie(body_pair.b, pair.b, pair.a)}) {
      BodyState& body = world_.bodies[index];
      const BodyState& hitter = world_.bodies[other];
      if (!hitter.is_dynamic())
        world_.tally.input += body.mass * dot(solver_body.velocity - body.motion.path.velocity,
                                              hitter.motion.path.velocity);
      if (world_.is_wall(other))
        world_.tally.wall_impulse +=
            body.mass * dot(solver_body.velocity - body.motion.path.velocity, hitter.axes[2]);
      body.motion.path.velocity = solver_body.velocity;
      if (body.inertia.can_turn()) body.motion.angular_momentum = solver_body.angular_momentum;
    }
  }

  /// A body that is hit flies free of its resting contacts, and must meet them anew.
  void let_go(BodyIndex index) {
    BodyState& body = world_.bodies[index];
    if (!body.is_dynamic()) return;
    body.motion.path.acceleration = body.load.acceleration;
    body.motion.torque = body.load.torque;
    for (const Neighbour& next : pairs_.of(index)) pairs_[next.pair].is_resting = false;
  }

  World& world_;
  BroadPhase& pairs_;
  Substep substep_;
  double start_;
  FlightLog& log_;
  double now_ = 0;
  double last_bounce_ = 0;
  ImpactQueue queue_;
  std::vector<ContactPoint> manifold_;
  std::vector<ContactConstraintPoint> points_;
};

}  // namespace

void fly(World& world, BroadPhase& pairs, const Substep& substep, double start, FlightLog& log) {
  log.events = 0;
  if (pairs.is_needed()) Flight(world, pairs, substep, start, log).run();
  for (BodyState& body : world.objects()) {
    world.advance(body, substep.length);
    body.since = 0;
  }
}

}  // namespace carom
