// Times of impact by conservative advancement (Mirtich, 1996): bound how fast the gap along the
// current normal can shrink, go on for as long as that is safe, and measure again.
//   ω  the fastest spin      r  the radius of a bounding sphere

#include "core/sim/steps/collision/time_of_impact.hpp"

#include "core/geometry/tolerances.hpp"
#include "core/sim/steps/tolerances.hpp"

namespace carom {
namespace {

constexpr int kMaxAdvances = 20'000;

/// One part of a body at some time in its flight.
struct SweptPart {
  Convex shape;
  Path path;
  Vec3 spin;          ///< zero unless its shape turns
  double radius = 0;  ///< likewise

  SweptPart(const BodyState& body, const Part& part, const Vec3& shift, double time)
      : shape{part, {{}, body.axes}} {
    const double seconds = body.is_awake ? time - body.since : 0;
    path = body.motion.path.from(seconds);
    shape.pose.position = path.position + shift;
    if (!body.shape_turns()) return;
    const Quat orientation =
        seconds == 0 ? body.motion.orientation : body.orientation_after(seconds);
    if (seconds != 0) shape.pose.axes = to_matrix(orientation);
    radius = body.collider.radius;
    spin = body.inertia.angular_velocity(
        body.motion.angular_momentum + seconds * body.motion.torque, orientation);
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

/// Bounds on what turning does to any point of a body, until some time.
struct RotationBounds {
  double sweep = 0;  ///< how far it goes
  /// Its acceleration: ω²r, as much again from any precession, and what the torque adds.
  double turn_acceleration = 0;

  RotationBounds(const BodyState& body, double until) {
    if (!body.shape_turns()) return;
    const double seconds = until - body.since;
    const double spin = body.top_spin(seconds);
    sweep = spin * body.collider.radius * seconds;
    turn_acceleration = ((body.inertia.is_round() ? 1 : 2) * spin * spin +
                         length(body.motion.torque) * largest(body.inertia.inverse_moments)) *
                        body.collider.radius;
  }
};

/// How long the gap along a fixed normal surely takes to shrink from `gap` by `allowance`. Each
/// pair of vertices bounds it by a parabola; their minimum is concave, so the search closes in from
/// the right.
double safe_time(const SweptPart& a, const SweptPart& b, const Vec3& normal, double gap,
                 double allowance, double turn_acceleration, double horizon) {
  const Path apart = a.path - b.path;
  if (turn_acceleration == 0)
    return time_to_close(allowance, dot(apart.velocity, normal), dot(apart.acceleration, normal));
  const double bend = std::min(0.0, dot(apart.acceleration, normal) - turn_acceleration);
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
class ConservativeAdvancement {
 public:
  ConservativeAdvancement(const World& world, Pair& pair, double turn_acceleration,
                          double min_closing, ManifoldBuilder& manifolds)
      : a_(world.bodies[pair.a]),
        b_(world.bodies[pair.b]),
        pair_(pair),
        min_closing_(min_closing),
        touching_(touching_gap(a_, b_)),

        turn_acceleration_(turn_acceleration),
        manifolds_(manifolds) {}

  double between(const Part& of_a, const Part& of_b, double time, double until, double horizon) {
    Vec3 normal = a_.collider.is_convex() && b_.collider.is_convex() ? pair_.normal : Vec3(0);
    SimplexCache cache;
    for (int round = 0; round < kMaxAdvances && time <= until; ++round) {
      const SweptPart a(a_, of_a, Vec3(0), time);
      const SweptPart b(b_, of_b, pair_.shift, time);
      if (const double wait = quick_wait(a, b, normal, until - time, horizon - time); wait > 0) {
        time += wait;
        continue;
      }
      const ContactPoint nearest = turn_acceleration_ > 0
                                       ? separation(a.shape, b.shape, normal, cache)
                                       : separation(a.shape, b.shape, normal);
      normal = nearest.normal;
      pair_.normal = round == 0 || turn_acceleration_ > 0 ? normal : pair_.normal;
      const bool is_touching = nearest.gap <= touching_;
      if (is_touching && closing(a, b, nearest) > min_closing_) return time;

      double wait = safe_time(a, b, normal, nearest.gap,
                              is_touching && turn_acceleration_ > 0 ? touching_ : nearest.gap,
                              turn_acceleration_, horizon - time);
      if (is_touching && turn_acceleration_ == 0 &&
          !(dot(a.path.velocity - b.path.velocity, normal) > min_closing_))
        wait = safe_time(a, b, normal, nearest.gap, touching_, 0, horizon - time);
      time = std::max(time + wait, std::nextafter(time, kNever));
    }
    return time;  // a search that will not end is left to the manifold
  }

 private:
  /// How long the last normal alone proves safe, if that is a good share of what is left; else 0.
  double quick_wait(const SweptPart& a, const SweptPart& b, const Vec3& normal, double left,
                    double horizon) const {
    if (b.shape.is(Part::Kind::HalfSpace) || turn_acceleration_ == 0) return 0;
    const Vec3 axis = normal == Vec3(0)
                          ? unit_or(a.shape.pose.position - b.shape.pose.position, Vec3(0, 1, 0))
                          : normal;
    const double gap = gap_along(a.shape, b.shape, axis);
    const double wait =
        gap > 100 * touching_ ? safe_time(a, b, axis, gap, gap, turn_acceleration_, horizon) : 0;
    return wait > 0.2 * left ? wait : 0;
  }

  double closing(const SweptPart& a, const SweptPart& b, const ContactPoint& nearest) {
    const auto closing_at = [&](const Vec3& point, const Vec3& normal) {
      return dot(b.velocity_at(point) - a.velocity_at(point), normal);
    };
    if (turn_acceleration_ == 0 || a.shape.is(Part::Kind::Sphere) || b.shape.is(Part::Kind::Sphere))
      return closing_at(nearest.position, nearest.normal);
    Vec3 axis = nearest.normal;
    const std::span<const ManifoldPoint> points =
        manifolds_.build(a.shape, b.shape, {touching_, touching_}, axis);
    double fastest = points.empty() ? closing_at(nearest.position, nearest.normal) : -kInfinity;
    for (const ManifoldPoint& point : points)
      fastest = std::max(fastest, closing_at(a.shape.pose.position + point.arm, point.normal));
    return fastest;
  }

  const BodyState& a_;
  const BodyState& b_;
  Pair& pair_;
  double min_closing_;
  double touching_;

  double turn_acceleration_;
  ManifoldBuilder& manifolds_;
};

/// Two balls, in closed form. Those that graze too slowly to count are left to the general search.
std::optional<double> between_balls(const Path& apart, double reach, double horizon,
                                    double min_closing) {
  const double time = time_to_reach(apart, reach, horizon);
  if (time > horizon) return kNever;
  const Path then = apart.from(time);
  return -dot(then.position, then.velocity) > min_closing * length(then.position)
             ? std::optional(time)
             : std::nullopt;
}

}  // namespace

double touching_gap(const BodyState& a, const BodyState& b) {
  const bool is_loose = !b.collider.is_half_space() && (a.shape_turns() || b.shape_turns());
  return (is_loose ? kLooseTouchingGap : kTouchingGap) *
             std::min(a.collider.size(), b.collider.size()) +
         kPositionRoundoff * largest(abs(a.motion.path.position));
}

double time_of_impact(const World& world, Pair& pair, const SearchWindow& window,
                      double min_closing, ManifoldBuilder& manifolds) {
  const BodyState& a = world.bodies[pair.a];
  const BodyState& b = world.bodies[pair.b];

  const double from = window.from;
  const double horizon = window.horizon - from;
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
            between_balls(apart, a.collider.radius + b.collider.radius, horizon, min_closing))
      return from + *time;

  const RotationBounds bounds_a(a, window.horizon);
  const RotationBounds bounds_b(b, window.horizon);
  const double reach = travel + bounds_a.sweep + bounds_b.sweep;

  ConservativeAdvancement search(
      world, pair, bounds_a.turn_acceleration + bounds_b.turn_acceleration, min_closing, manifolds);
  if (a.collider.is_convex() && b.collider.is_convex())
    return search.between(whole_part(a.collider), whole_part(b.collider), from, window.until,
                          window.horizon);
  double earliest = kNever;
  for_each_near_pair(
      {a.collider, {path_a.position, a.axes}}, {b.collider, {path_b.position, b.axes}},
      reach + touching_gap(a, b), [&](const Part& of_a, const Part& of_b) {
        earliest = std::min(
            earliest,
            search.between(of_a, of_b, from, std::min(window.until, earliest), window.horizon));
      });
  return earliest;
}

}  // namespace carom
