#include "core/sim/steps/collision/time_of_impact.hpp"

#include "core/sim/steps/constraints/impulses.hpp"

namespace carom {
namespace {

/// How far a lasting contact may sink between checks, as a share of size.
constexpr double kLastingSink = 5e-4;
constexpr int kMostAdvances = 20'000;

/// One part of a mover at some time in its flight.
struct Flyer {
  Convex shape;
  Path path;
  Vec3 spin;          ///< zero unless its shape turns
  double radius = 0;  ///< likewise

  Flyer(const Mover& mover, const Part& part, const Vec3& shift, double time)
      : shape{part, {{}, mover.axes}} {
    const double seconds = mover.is_awake ? time - mover.since : 0;
    path = mover.motion.path.from(seconds);
    shape.pose.position = path.position + shift;
    if (!mover.shape_turns()) return;
    const Quat orientation =
        seconds == 0 ? mover.motion.orientation : mover.orientation_after(seconds);
    if (seconds != 0) shape.pose.axes = to_matrix(orientation);
    radius = mover.collider.radius;
    spin =
        mover.inertia.spin_from(mover.motion.momentum + seconds * mover.motion.torque, orientation);
  }

  Vec3 velocity_at(const Vec3& point) const {
    return path.velocity + cross(spin, point - shape.pose.position);
  }
  /// The fastest that turning moves any corner along a direction.
  double top_rate(const Vec3& direction) const { return length(cross(direction, spin)) * radius; }
  /// The arm that is furthest along `direction` after `seconds`, were it to move on straight.
  Vec3 leading_arm(const Vec3& direction, double seconds) const {
    return shape.support_arm(direction + seconds * cross(direction, spin));
  }
};

/// Bounds on what turning does to any point of a mover, until some time.
struct Turning {
  double sweep = 0;  ///< how far it goes
  /// Its acceleration: ω²r, as much again from any precession, and what the torque adds.
  double swerve = 0;

  Turning(const Mover& mover, double until) {
    if (!mover.shape_turns()) return;
    const double seconds = until - mover.since;
    const double spin = mover.top_spin(seconds);
    sweep = spin * mover.collider.radius * seconds;
    swerve = ((mover.inertia.is_round() ? 1 : 2) * spin * spin +
              length(mover.motion.torque) * largest(mover.inertia.inverse_moments)) *
             mover.collider.radius;
  }
};

/// How long the gap along a fixed normal surely takes to shrink from `gap` by `allowance`. Each
/// pair of vertices bounds it by a parabola; their minimum is concave, so the search closes in from
/// the right.
double safe_time(const Flyer& a, const Flyer& b, const Vec3& normal, double gap, double allowance,
                 double swerve, double horizon) {
  const Path apart = a.path - b.path;
  if (swerve == 0)
    return time_to_close(allowance, dot(apart.velocity, normal), dot(apart.acceleration, normal));
  const double bend = std::min(0.0, dot(apart.acceleration, normal) - swerve);
  const double level = gap + a.shape.part.sphere.radius + b.shape.part.sphere.radius -
                       dot(a.shape.pose.position - b.shape.pose.position, normal);
  const double steepest = dot(apart.velocity, normal) - a.top_rate(normal) - b.top_rate(normal);
  if (allowance + horizon * (std::min(steepest, 0.0) + horizon / 2 * bend) > 0) return kNever;
  double time = kNever;
  for (int round = 0; round < 32; ++round) {
    const Vec3 arm_a = a.leading_arm(-normal, std::min(time, horizon));
    const Vec3 arm_b = b.leading_arm(normal, std::min(time, horizon));
    const double rate = dot(apart.velocity + cross(a.spin, arm_a) - cross(b.spin, arm_b), normal);
    const double sooner = time_to_close(dot(arm_a - arm_b, normal) - level + allowance, rate, bend);
    if (sooner >= std::min(time, horizon)) return std::min(time, sooner);
    time = sooner;
  }
  return time;
}

/// Conservative advancement: go on for as long as is surely safe, look again, and repeat.
class Search {
 public:
  Search(const World& world, Pair& pair, double swerve, double least_closing)
      : a_(world.movers[pair.a]),
        b_(world.movers[pair.b]),
        pair_(pair),
        least_closing_(least_closing),
        touching_(touching_gap(a_, b_)),
        sink_(pair.is_lasting ? kLastingSink * std::min(a_.collider.size(), b_.collider.size())
                              : touching_),
        swerve_(swerve) {}

  double between(const Part& of_a, const Part& of_b, double time, double until) {
    Vec3 normal = a_.collider.is_convex() && b_.collider.is_convex() ? pair_.normal : Vec3(0);
    Witness witness;
    for (int round = 0; round < kMostAdvances && time <= until; ++round) {
      const Flyer a(a_, of_a, Vec3(0), time);
      const Flyer b(b_, of_b, pair_.shift, time);
      if (const double wait = quick_wait(a, b, normal, until - time); wait > 0) {
        time += wait;
        continue;
      }
      const ContactPoint nearest = swerve_ > 0 ? separation(a.shape, b.shape, normal, witness)
                                               : separation(a.shape, b.shape, normal);
      normal = nearest.normal;
      pair_.normal = round == 0 || swerve_ > 0 ? normal : pair_.normal;
      const bool is_touching = nearest.gap <= touching_;
      if (is_touching && closing(a, b, nearest) > least_closing_) return time;
      pair_.needs_parting = pair_.needs_parting || nearest.gap < -2 * touching_;
      double wait =
          safe_time(a, b, normal, nearest.gap, is_touching && swerve_ > 0 ? sink_ : nearest.gap,
                    swerve_, until - time);
      if (is_touching && swerve_ == 0 &&
          !(dot(a.path.velocity - b.path.velocity, normal) > least_closing_))
        wait = safe_time(a, b, normal, nearest.gap, sink_, 0, until - time);
      time = std::max(time + wait, std::nextafter(time, kNever));
    }
    pair_.needs_parting = pair_.needs_parting || time <= until;
    return kNever;
  }

 private:
  /// How long the last normal alone proves safe, if that is a good share of what is left; else 0.
  double quick_wait(const Flyer& a, const Flyer& b, const Vec3& normal, double horizon) const {
    if (b.shape.is(Part::Kind::HalfSpace) || swerve_ == 0) return 0;
    const Vec3 axis = normal == Vec3(0)
                          ? unit_or(a.shape.pose.position - b.shape.pose.position, Vec3(0, 1, 0))
                          : normal;
    const double gap = gap_along(a.shape, b.shape, axis);
    const double wait =
        gap > 100 * touching_ ? safe_time(a, b, axis, gap, gap, swerve_, horizon) : 0;
    return wait > 0.2 * horizon ? wait : 0;
  }

  double closing(const Flyer& a, const Flyer& b, const ContactPoint& nearest) {
    patch_.assign(1, nearest);
    if (swerve_ > 0) {
      patch_.clear();
      add_patch(a.shape, b.shape, nearest, touching_, patch_);
    }
    double fastest = -kInfinity;
    for (const ContactPoint& point : patch_)
      fastest = std::max(fastest, dot(b.velocity_at(point.position) - a.velocity_at(point.position),
                                      point.normal));
    return fastest;
  }

  const Mover& a_;
  const Mover& b_;
  Pair& pair_;
  double least_closing_;
  double touching_;
  double sink_;
  double swerve_;
  std::vector<ContactPoint> patch_;
};

/// Two balls, in closed form. Those that graze too slowly to count are left to the general search.
std::optional<double> between_balls(const Path& apart, double reach, double horizon,
                                    double least_closing) {
  const double time = time_to_reach(apart, reach, horizon);
  if (time > horizon) return kNever;
  const Path then = apart.from(time);
  return -dot(then.position, then.velocity) > least_closing * length(then.position)
             ? std::optional(time)
             : std::nullopt;
}

}  // namespace

double time_of_impact(const World& world, Pair& pair, double from, double until,
                      double least_closing) {
  const Mover& a = world.movers[pair.a];
  const Mover& b = world.movers[pair.b];

  const bool is_steady_slide =
      a.collider.is_convex() && b.collider.is_convex() && !a.shape_turns() && !b.shape_turns();
  if (pair.is_lasting && is_steady_slide) return kNever;
  const double horizon = until - from;
  const Path path_a = a.path_at(from);
  Path path_b = b.path_at(from);
  path_b.position += pair.shift;
  const Path apart = path_a - path_b;
  const double travel =
      horizon * (length(apart.velocity) + horizon / 2 * length(apart.acceleration));
  const double bounds_gap =
      b.collider.solid != nullptr && !b.shape_turns()
          ? rough_gap({path_a.position, a.collider.radius}, {b.collider, {path_b.position, b.axes}})
      : b.collider.is_half_space() ? dot(apart.position, b.axes[2]) - a.collider.radius
                                   : length(apart.position) - a.collider.radius - b.collider.radius;
  if (bounds_gap > travel + touching_gap(a, b)) return kNever;
  if (b.collider.is_half_space() && bounds_gap > touching_gap(a, b) &&
      time_to_close(bounds_gap - touching_gap(a, b), dot(apart.velocity, b.axes[2]),
                    dot(apart.acceleration, b.axes[2])) > horizon)
    return kNever;
  if (a.collider.is_ball() && b.collider.is_ball())
    if (const std::optional<double> time =
            between_balls(apart, a.collider.radius + b.collider.radius, horizon, least_closing))
      return from + *time;

  const Turning turning_a(a, until);
  const Turning turning_b(b, until);
  const double reach = travel + turning_a.sweep + turning_b.sweep;
  if (pair.is_lasting && reach < kLastingSink * std::min(a.collider.size(), b.collider.size()))
    return kNever;
  Search search(world, pair, turning_a.swerve + turning_b.swerve, least_closing);
  double earliest = kNever;
  for_each_near_pair(
      {a.collider, {path_a.position, a.axes}}, {b.collider, {path_b.position, b.axes}},
      reach + touching_gap(a, b), [&](const Part& of_a, const Part& of_b) {
        earliest = std::min(earliest, search.between(of_a, of_b, from, std::min(until, earliest)));
      });
  return earliest;
}

}  // namespace carom
