#include "core/sim/steps/collision/flight.hpp"

#include <tuple>

#include "core/base/simd.hpp"
#include "core/sim/impact.hpp"
#include "core/sim/steps/collision/impact_queue.hpp"
#include "core/sim/steps/collision/time_of_impact.hpp"
#include "core/sim/steps/constraints/impulses.hpp"

namespace carom {
namespace {

class Flight {
 public:
  Flight(World& world, Pairs& pairs, const Substep& substep, double start, FlightLog& log)
      : world_(world),
        pairs_(pairs),
        substep_(substep),
        start_(start),
        log_(log),
        agenda_(substep.length, world.object_count) {}

  void run() {
    for (MoverIndex i = 0; i < world_.object_count; ++i) {
      if (world_.movers[i].is_awake)
        predict_around(
            i, [&](MoverIndex other) { return other > i || !world_.movers[other].is_awake; });
    }
    const auto holds = [&](const FlightEvent& event) {
      return world_.movers[event.a].version == event.version_a &&
             world_.movers[event.b].version == event.version_b;
    };
    for (; const std::optional<FlightEvent> event = agenda_.next(holds); ++log_.events) {
      now_ = event->time;
      log_.watchdog.count_event(start_ + now_);
      if (event->pair == FlightEvent::kEscape)
        escape(event->a);
      else
        meet(pairs_[event->pair]);
    }
  }

 private:
  void schedule(double time, MoverIndex a, MoverIndex b, PairIndex pair) {
    if (time <= substep_.length)
      agenda_.add({time, a, b, pair, world_.movers[a].version, world_.movers[b].version});
  }

  void predict(PairIndex index) {
    Pair& pair = pairs_[index];
    const Mover& a = world_.movers[pair.a];
    const Mover& b = world_.movers[pair.b];
    if (pair.b < world_.ball_count && pair.is_lasting) return;

    // A carried ball can crush another against a wall; it then passes through instead.
    if (is_carried(pair) && pair.burst.impacts > 2) return;
    const double noise =
        kSpeedNoise * (largest(abs(a.motion.path.velocity)) + largest(abs(b.motion.path.velocity)));
    schedule(time_of_impact(world_, pair, now_, substep_.length,
                            pair.is_lasting ? pair.lasting_speed : noise),
             pair.a, pair.b, index);
  }

  void predict_escape(MoverIndex index) {
    const Mover& mover = world_.movers[index];
    const Path& path = mover.motion.path;
    schedule(mover.since + time_to_close(pairs_.slack(world_, index), -length(path.velocity),
                                         -length(path.acceleration)),
             index, index, FlightEvent::kEscape);
  }

  /// Predicts an awake mover's escape, and its impacts on the neighbours that are wanted.
  template <class Wanted>
  void predict_around(MoverIndex index, const Wanted& is_wanted) {
    const Sieve sieve(world_.movers[index], now_, substep_.length);
    for (const Neighbour& next : pairs_.of(index)) {
      start_loading(&world_.movers[next.mover]);
      start_loading(&world_.movers[next.mover].motion.path.acceleration);
    }
    for (const Neighbour& next : pairs_.of(index))
      if (is_wanted(next.mover) && (next.mover >= world_.object_count ||
                                    sieve.may_meet(world_.movers[next.mover], shift_of(next))))
        predict(next.pair);
    predict_escape(index);
  }

  Vec3 shift_of(const Neighbour& neighbour) const {
    if (world_.box.walls != Walls::Wrap) return {};  // and the pair need not be fetched
    const Pair& pair = pairs_[neighbour.pair];
    return pair.b == neighbour.mover ? pair.shift : -pair.shift;
  }

  /// After the paths of one or two movers have changed.
  void predict_again(MoverIndex a, MoverIndex b) {
    const auto has_changed = [&](MoverIndex i) {
      return world_.movers[i].is_awake && (world_.movers[i].is_free() || a == b);
    };
    for (const MoverIndex i : {a, b})
      if (has_changed(i)) ++world_.movers[i].version;
    if (has_changed(a)) predict_around(a, [](MoverIndex /*other*/) { return true; });
    if (a != b && has_changed(b))
      predict_around(b, [&](MoverIndex other) { return other != a || !has_changed(a); });
  }

  void escape(MoverIndex index) {
    world_.advance(world_.movers[index], now_);
    world_.wrap(world_.movers[index]);
    pairs_.anchor(world_, index, substep_.nominal);
    predict_again(index, index);
  }

  void meet(Pair& pair) {
    Mover& a = world_.movers[pair.a];
    Mover& b = world_.movers[pair.b];
    for (Mover* mover : {&a, &b}) {
      world_.wake(*mover);
      world_.advance(*mover, now_);
    }
    Rigid rigid_a(a);
    Rigid rigid_b(b);
    const Couple couple{rigid_a, rigid_b};
    const double closing = find_grips(pair, couple);
    const double slow = std::max(lasting_speed(world_, pair, substep_.nominal),
                                 is_elastic() ? 0 : pair.burst.spent_speed());
    if (closing > slow) {
      pair.burst.add(closing);
      bounce(pair, couple);
    } else {
      press(pair, couple);
      pair.lasting_speed = std::max(
          slow, pair.is_lasting ? 2 * pair.lasting_speed : 0);  // doubling ends any dispute over it
      pair.is_lasting = pair.needs_parting = true;
    }
    predict_again(pair.a, pair.b);
  }

  /// Returns the fastest closing speed among them.
  double find_grips(Pair& pair, const Couple& couple) {
    const Mover& a = world_.movers[pair.a];
    const Mover& b = world_.movers[pair.b];
    const double band =
        std::max(1.5 * touching_gap(a, b), 1e-8 * std::min(a.collider.size(), b.collider.size()));
    find_patch(a.place(), b.place(pair.shift), band, pair.normal, patch_);
    if (!a.inertia.can_turn() && !b.inertia.can_turn() && a.collider.is_convex() &&
        b.collider.is_convex() && patch_.size() > 1)
      patch_.resize(1);
    grips_.clear();
    double closing = -kInfinity;
    for (const ContactPoint& point : patch_)
      closing = std::max(closing,
                         couple.closing(grips_.emplace_back(grip_at(point, world_, pair, couple))));
    return closing;
  }

  void bounce(Pair& pair, const Couple& couple) {
    const bool is_collapsing = pair.burst.is_endless();  // elastic impacts always end
    if (world_.contact.rule == ContactRule::Mirror && pair.b < world_.ball_count &&
        !is_carried(pair))
      mirror(pair, couple);
    else
      world_.tally.dissipated +=
          collide(couple, grips_, is_collapsing ? 1 : world_.contact.restitution,
                  is_collapsing ? 0 : friction_of(world_, pair));
    record(pair, couple);
    take_velocities(pair, couple);
    const bool is_crush =
        !is_elastic() && pair.burst.is_long() &&
        now_ - last_bounce_ < 1e-6 * substep_.nominal;  // one contact, not many impacts
    last_bounce_ = now_;
    if (!is_crush)
      ++(world_.fixture_at(pair.b) != nullptr ? world_.tally.wall_impacts
                                              : world_.tally.pair_impacts);
    for (const MoverIndex mover : {pair.a, pair.b}) let_go(mover);
  }

  void record(const Pair& pair, const Couple& couple) {
    const Mover& a = world_.movers[pair.a];
    Vec3 middle;
    for (const ContactPoint& point : patch_)
      middle += point.position / static_cast<double>(patch_.size());
    const Vec3& normal = grips_[0].normal;
    log_.impacts.add(
        {start_ + now_,
         {pair.a, a.motion.path.velocity, couple.a.velocity},
         {pair.b, world_.movers[pair.b].motion.path.velocity, couple.b.velocity},
         middle,
         normal,
         a.is_free()
             ? a.mass * dot(couple.a.velocity - a.motion.path.velocity, normal)
             : world_.movers[pair.b].mass *
                   dot(world_.movers[pair.b].motion.path.velocity - couple.b.velocity, normal)});
  }

  bool is_elastic() const { return world_.contact.restitution == 1; }

  bool is_carried(const Pair& pair) const {
    const auto carried = [](const Mover& mover) { return mover.is_awake && !mover.is_free(); };
    return carried(world_.movers[pair.a]) || carried(world_.movers[pair.b]);
  }

  void mirror(const Pair& pair, const Couple& couple) {
    const Vec3& normal = grips_[0].normal;
    const Vec3 momentum = world_.movers[pair.a].mass * couple.a.velocity +
                          world_.movers[pair.b].mass * couple.b.velocity;
    if (couple.a.inverse_mass > 0 && couple.b.inverse_mass > 0)
      world_.tally.momentum_made += mirrored(momentum, normal) - momentum;
    couple.a.velocity = mirrored(couple.a.velocity, normal);
    couple.b.velocity = mirrored(couple.b.velocity, normal);
  }

  /// A pair that meets too slowly to bounce stops closing, and stops accelerating toward each
  /// other.
  void press(const Pair& pair, const Couple& couple) {
    world_.tally.dissipated += collide(couple, grips_, 0, 0);
    take_velocities(pair, couple);
    Motion& a = world_.movers[pair.a].motion;
    Motion& b = world_.movers[pair.b].motion;
    for (const auto& [rigid, motion] : {std::tie(couple.a, a), std::tie(couple.b, b)}) {
      rigid.velocity = motion.path.acceleration;
      rigid.momentum = motion.torque;
      rigid.spin = rigid.inverse_inertia * motion.torque;
    }
    for (Grip& grip : grips_) grip.push = 0;
    collide(couple, grips_, 0, 0);
    for (const auto& [rigid, index] : {std::tie(couple.a, pair.a), std::tie(couple.b, pair.b)}) {
      Mover& mover = world_.movers[index];
      mover.motion.path.acceleration = rigid.velocity;
      if (mover.inertia.can_turn()) mover.motion.torque = rigid.momentum;
    }
  }

  void take_velocities(const Pair& pair, const Couple& couple) {
    for (const auto& [rigid, index, other] :
         {std::tie(couple.a, pair.a, pair.b), std::tie(couple.b, pair.b, pair.a)}) {
      Mover& mover = world_.movers[index];
      const Mover& hitter = world_.movers[other];
      if (!hitter.is_free())
        world_.tally.input += mover.mass * dot(rigid.velocity - mover.motion.path.velocity,
                                               hitter.motion.path.velocity);
      if (world_.is_wall(other))
        world_.tally.wall_impulse +=
            mover.mass * dot(rigid.velocity - mover.motion.path.velocity, hitter.axes[2]);
      mover.motion.path.velocity = rigid.velocity;
      if (mover.inertia.can_turn()) mover.motion.momentum = rigid.momentum;
    }
  }

  /// A mover that is hit flies free of its lasting contacts, and must meet them anew.
  void let_go(MoverIndex index) {
    Mover& mover = world_.movers[index];
    if (!mover.is_free()) return;
    mover.motion.path.acceleration = mover.load.acceleration;
    mover.motion.torque = mover.load.torque;
    for (const Neighbour& next : pairs_.of(index)) pairs_[next.pair].is_lasting = false;
  }

  World& world_;
  Pairs& pairs_;
  Substep substep_;
  double start_;
  FlightLog& log_;
  double now_ = 0;
  double last_bounce_ = 0;
  Agenda agenda_;
  std::vector<ContactPoint> patch_;
  std::vector<Grip> grips_;
};

}  // namespace

void fly(World& world, Pairs& pairs, const Substep& substep, double start, FlightLog& log) {
  log.events = 0;
  if (pairs.is_needed()) Flight(world, pairs, substep, start, log).run();
  for (Mover& mover : world.objects()) {
    world.advance(mover, substep.length);
    mover.since = 0;
  }
}

}  // namespace carom
