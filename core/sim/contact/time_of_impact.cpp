// Times of impact by conservative advancement (Mirtich, 1996): bound how fast the gap along the
// current normal can shrink, go on for as long as that is safe, and measure again.
// `departure` bounds the acceleration of any point of the two, beside that of their centres now.

#include "core/sim/contact/time_of_impact.hpp"

#include "core/geometry/tolerances.hpp"
#include "core/sim/contact/constants.hpp"

namespace carom {
namespace {

constexpr int kMaxAdvances = 2000;
/// Hulls stop at this share of their touching gap, where the next search can still follow their
/// nearest corners. Within that gap they take at most so many more advances to get there.
constexpr double kStoppingShare = 0.25;
constexpr int kMostRefinements = 3;

/// A hollow solid is searched by its convex hull while that overlaps by no more than this share of
/// size.
constexpr double kHullOverlap = 1e-3;

/// A primitive in the frame of its body.
struct BodyPart {
  Part part;
  std::optional<Pose> frame;  ///< unless it is the body's own
};

bool is_envelope(const Convex& shape) {
  return shape.is(Part::Kind::Hull) && shape.part.hull->form == SolidForm::Facets;
}

BodyPart part_in(const Convex& piece, const Placed& body) {
  if (piece.pose.position == body.pose.position && piece.pose.axes == body.pose.axes)
    return {piece.part};
  return {piece.part, body.pose.to_local(piece.pose)};
}

/// One part of a body at some time in its flight.
struct SweptPart {
  Convex shape;
  Vec3 offset;  ///< from the body's centre to the shape's
  Path path;
  Vec3 spin;          ///< zero unless its shape turns
  double radius = 0;  ///< zero for a half-space

  SweptPart(const BodyState& body, const BodyPart& of, const Vec3& shift, double time)
      : shape{of.part, {{}, body.axes}},
        radius(body.collider.is_half_space() ? 0 : body.collider.radius) {
    follow(body, shift, time);
    if (!of.frame) return;
    offset = shape.pose.axes * of.frame->position;
    shape.pose = shape.pose.to_world(*of.frame);
  }

  void follow(const BodyState& body, const Vec3& shift, double time) {
    path = body.path_at(time);
    shape.pose.position = path.position + shift;
    if (!body.shape_turns()) return;
    const Quat orientation = body.orientation_at(time);
    if (time != body.since) shape.pose.axes = to_matrix(orientation);
    spin = body.spin_at(time, orientation);
  }

  Vec3 velocity_at(const Vec3& point) const {
    return path.velocity + cross(spin, point - shape.pose.position + offset);
  }
};

/// A direction n + t ṅ, along which a gap is measured.
struct MovingAxis {
  Vec3 normal;
  Vec3 rate;

  /// Its rate as a part that spins sees it.
  Vec3 rate_for(const SweptPart& part) const { return rate + cross(normal, part.spin); }
};

/// The normal turns so as to stay square to the edges or the face that are nearest. Along a fixed
/// one their far corners would seem to close, and the search would crawl.
MovingAxis axis_along(const SweptPart& a, const SweptPart& b, const Vec3& normal,
                      const SimplexCache& nearest) {
  constexpr double kFastestTurn = 4;  // times their spins; it is faster between parallel edges
  if (nearest.count < 2) return {normal};
  std::array<Vec3, 2> edges;
  std::array<double, 2> tilts{};
  for (int i = 1; i < nearest.count; ++i) {
    const Vec3 of_a = a.shape.arm_to(nearest.corners[i][0]) - a.shape.arm_to(nearest.corners[0][0]);
    const Vec3 of_b = b.shape.arm_to(nearest.corners[i][1]) - b.shape.arm_to(nearest.corners[0][1]);
    edges[i - 1] = of_a - of_b;
    tilts[i - 1] = dot(cross(b.spin, of_b) - cross(a.spin, of_a), normal);
  }
  const Vec3 rate = nearest.count == 2 ? tilts[0] / squared(edges[0]) * edges[0]
                                       : cross(tilts[0] * edges[1] - tilts[1] * edges[0], normal) /
                                             dot(cross(edges[0], edges[1]), normal);
  const bool is_slow = squared(rate) <= squared(kFastestTurn) * (squared(a.spin) + squared(b.spin));
  return {normal, is_slow ? rate : Vec3(0)};
}

/// Bounds on how any point of a body departs from its centre's parabola, within a window. It does
/// so by turning, and by following a curve.
struct Departure {
  double distance = 0;
  double acceleration = 0;

  Departure(const BodyState& body, const SearchWindow& window) {
    const double seconds = window.horizon - window.from;
    acceleration = body.curve.acceleration_rate * seconds;
    distance = acceleration * seconds * seconds / 6;
    if (!body.shape_turns()) return;
    const double spin = body.top_spin(window.horizon);
    distance += spin * body.collider.radius * seconds;
    acceleration += (spin * spin + body.top_spin_rate(window.horizon)) * body.collider.radius;
  }
};

/// How long the gap along an axis surely takes to shrink from `gap` by `allowance`. Each pair of
/// vertices bounds it by a parabola; their minimum is concave, so the search closes in from the
/// right.
double safe_time(const SweptPart& a, const SweptPart& b, const MovingAxis& axis, double gap,
                 double allowance, double departure, double horizon) {
  const Path apart = a.path - b.path;
  const Vec3& normal = axis.normal;
  if (departure == 0)
    return time_to_close(allowance, dot(apart.velocity, normal), dot(apart.acceleration, normal));
  double acceleration = dot(apart.acceleration, normal) - departure;
  if (axis.rate != Vec3(0))
    acceleration +=
        2 * (dot(apart.velocity, axis.rate) - length(cross(axis.rate, a.spin)) * a.radius -
             length(cross(axis.rate, b.spin)) * b.radius) -
        horizon * length(axis.rate) * (length(apart.acceleration) + departure);
  acceleration = std::min(0.0, acceleration);
  const Vec3 centres = a.shape.pose.position - a.offset - b.shape.pose.position + b.offset;
  const double level =
      gap + a.shape.part.sphere.radius + b.shape.part.sphere.radius - dot(centres, normal);
  const double centres_rate = dot(apart.velocity, normal) + dot(centres, axis.rate);
  const Vec3 turn_a = axis.rate_for(a);
  const Vec3 turn_b = axis.rate_for(b);
  const double steepest = centres_rate - length(turn_a) * a.radius - length(turn_b) * b.radius;
  if (allowance + horizon * (std::min(steepest, 0.0) + horizon / 2 * acceleration) > 0)
    return kNever;
  double time = kNever;
  for (int round = 0; round < 32; ++round) {
    const double seconds = std::min(time, horizon);
    const Vec3 arm_a = a.offset + a.shape.support_arm(-normal - seconds * turn_a);
    const Vec3 arm_b = b.offset + b.shape.support_arm(normal + seconds * turn_b);
    const double sooner =
        time_to_close(dot(arm_a - arm_b, normal) - level + allowance,
                      centres_rate + dot(arm_a, turn_a) - dot(arm_b, turn_b), acceleration);
    if (sooner >= seconds) return std::min(time, sooner);
    time = sooner;
  }
  return time;
}

/// The same for a sphere and a hollow solid, which no one normal keeps apart. The gap changes no
/// faster than the sphere moves over the solid, and bends by no more than that speed squared over
/// the distance from the axis.
double safe_time_by_hollow(const SweptPart& sphere, const SweptPart& solid, double rate,
                           double allowance, double departure, double horizon) {
  const Vec3 centre = sphere.shape.pose.position + sphere.shape.arm_to(0);
  const Vec3 arm = centre - solid.shape.pose.position;
  const Vec3& axle = solid.shape.pose.axes[1];
  const double from_axis = length(across(arm, axle));
  const double spin = length(solid.spin);
  const double speed = distance(sphere.velocity_at(centre), solid.velocity_at(centre));
  const double pull = distance(sphere.path.acceleration, solid.path.acceleration) +
                      3 * spin * speed + departure * (1 + length(arm) / solid.shape.size());
  const double bending =
      time_to_close(allowance, rate, -pull - 2 * squared(speed + horizon * pull) / from_axis);
  return std::max(
      time_to_close(allowance, -speed, -pull),
      from_axis > 0 ? std::min(bending, time_to_close(from_axis / 2, -speed, -pull)) : 0);
}

/// The hull of a sheet's thousands of facets takes longer to search than the few that are near.
bool has_quick_hull(const Collider& collider) {
  return collider.solid == nullptr || collider.solid->sheet == nullptr;
}

/// Conservative advancement: go on for as long as is surely safe, look again, and repeat.
class ConservativeAdvancement {
 public:
  ConservativeAdvancement(const World& world, Pair& pair, double departure, double min_closing,
                          ManifoldBuilder& manifolds)
      : a_(world.bodies[pair.a]),
        b_(world.bodies[pair.b]),
        pair_(pair),
        min_closing_(min_closing),
        touching_(touching_gap(a_, b_)),
        arrived_((kStoppingShare + kTouchingGap / kLooseTouchingGap) * touching_),
        departure_(departure),
        manifolds_(manifolds) {}

  double between(const BodyPart& of_a, const BodyPart& of_b, double time, double until,
                 double horizon) {
    Vec3 normal = a_.collider.is_convex() && b_.collider.is_convex() ? pair_.normal : Vec3(0);
    SimplexCache cache;
    int refinements = 0;
    for (int round = 0; round < kMaxAdvances && time <= until; ++round) {
      const SweptPart a(a_, of_a, Vec3(0), time);
      const SweptPart b(b_, of_b, pair_.shift, time);
      if (const double wait = quick_wait(a, b, normal, until - time, horizon - time); wait > 0) {
        time += wait;
        continue;
      }
      const ContactPoint nearest = departure_ > 0 ? separation(a.shape, b.shape, normal, cache)
                                                  : separation(a.shape, b.shape, normal);
      normal = nearest.normal;
      pair_.normal = round == 0 || departure_ > 0 ? normal : pair_.normal;
      // Hulls that arrive close in on one exact gap, so that the time does not depend on the way.
      const bool is_arriving = round > 0 && cache.count > 0 && nearest.gap > arrived_ &&
                               (nearest.gap > touching_ || refinements++ < kMostRefinements);
      const bool is_touching = nearest.gap <= touching_ && !is_arriving;
      if (is_touching && closing(a, b, nearest) > min_closing_) return time;
      time = std::max(time + wait_from(a, b, nearest, cache, is_touching, horizon - time),
                      std::nextafter(time, kNever));
    }
    return time;  // a search that will not end makes the two a lasting contact
  }

  /// For bodies that are not both convex, and come no nearer than by `reach` within the window.
  double among_pieces(const SearchWindow& window, double reach) {
    const Placed a = a_.place_at(window.from, {});
    const Placed b = b_.place_at(window.from, pair_.shift);
    double earliest = kNever;
    const auto search = [&](const Convex& of_a, const Convex& of_b, double from) {
      return between(part_in(of_a, a), part_in(of_b, b), from, std::min(window.until, earliest),
                     window.horizon);
    };
    for_each_near_part(a, b, reach + touching_, [&](const Placed& of_a, const Placed& of_b) {
      double from = window.from;
      if (needs_pieces(of_a.collider, of_b.collider) && has_quick_hull(of_a.collider) &&
          has_quick_hull(of_b.collider) &&
          separation(of_a.whole(), of_b.whole(), Vec3(0)).gap >
              -kHullOverlap * std::min(a.collider.size(), b.collider.size())) {
        from = search(of_a.whole(), of_b.whole(), from);
        if (from > std::min(window.until, earliest) || touches_at(from))
          return void(earliest = std::min(earliest, from));
      }
      for_each_near_pair(of_a, of_b, reach + touching_,
                         [&](const Convex& first, const Convex& second) {
                           earliest = std::min(earliest, search(first, second, from));
                         });
    });
    return earliest;
  }

 private:
  double wait_from(const SweptPart& a, const SweptPart& b, const ContactPoint& nearest,
                   const SimplexCache& corners, bool is_touching, double horizon) {
    const auto& [position, normal, gap] = nearest;
    if ((a.shape.is_hollow() && b.shape.is(Part::Kind::Sphere)) ||
        (b.shape.is_hollow() && a.shape.is(Part::Kind::Sphere))) {
      const double by_hollow = safe_time_by_hollow(
          a.shape.is_hollow() ? b : a, a.shape.is_hollow() ? a : b, -closing(a, b, nearest),
          std::max(gap, touching_), departure_, horizon);
      const double hull_gap = gap_along(a.shape, b.shape, normal);
      if (hull_gap < gap - touching_) return by_hollow;
    }
    const bool is_sinking =
        is_touching &&
        (departure_ > 0 || !(dot(a.path.velocity - b.path.velocity, normal) > min_closing_));
    const double allowance = is_sinking          ? touching_
                             : corners.count > 0 ? gap - kStoppingShare * touching_
                                                 : gap;
    return safe_time(a, b, axis_along(a, b, normal, corners), gap, allowance, departure_, horizon);
  }

  /// How long the last normal alone proves safe, if that is a good share of what is left; else 0.
  double quick_wait(const SweptPart& a, const SweptPart& b, const Vec3& normal, double left,
                    double horizon) const {
    if (b.shape.is(Part::Kind::HalfSpace) || departure_ == 0) return 0;
    const Vec3 axis = normal == Vec3(0)
                          ? unit_or(a.shape.pose.position - b.shape.pose.position, Vec3(0, 1, 0))
                          : normal;
    const double gap = gap_along(a.shape, b.shape, axis);
    const double wait =
        gap > 100 * touching_ ? safe_time(a, b, {axis}, gap, gap, departure_, horizon) : 0;
    return wait > 0.2 * left ? wait : 0;
  }

  bool touches_at(double time) {
    Vec3 axis;
    return !manifolds_
                .build(a_.place_at(time, {}), b_.place_at(time, pair_.shift),
                       {1.5 * touching_, touching_}, axis)
                .empty();
  }

  double closing(const SweptPart& a, const SweptPart& b, const ContactPoint& nearest) {
    const auto closing_at = [&](const Vec3& point, const Vec3& normal) {
      return dot(b.velocity_at(point) - a.velocity_at(point), normal);
    };
    if (departure_ == 0 || a.shape.is(Part::Kind::Sphere) || b.shape.is(Part::Kind::Sphere) ||
        (!b.shape.is(Part::Kind::HalfSpace) && (is_envelope(a.shape) || is_envelope(b.shape))))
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
  double arrived_;
  double departure_;
  ManifoldBuilder& manifolds_;
};

/// A sphere and a sheet. From afar the gap shrinks no faster than the sphere moves. Near by, each
/// foot's gap bends by no more than that speed squared times a curvature, for a short way.
double time_to_sheet(const BodyState& sphere, double radius, const Placed& surface,
                     const SearchWindow& window, double touching, double min_closing) {
  constexpr double kStride = 0.5;       // of its radius
  constexpr double kMostCurvature = 8;  // times its radius; in a tighter hollow it is wedged
  const Sheet& sheet = *surface.collider.solid->sheet;
  const double tightness = sheet.top_curvature() * radius;
  const double curvature =
      std::min(kMostCurvature, tightness / std::max(1 - (1 + 2 * kStride) * tightness, 0.0)) /
      radius;
  double time = window.from;
  for (int round = 0; round < kMaxAdvances && time <= window.until; ++round) {
    const Path path = sphere.path_at(time);
    const double left = window.horizon - time;
    const double jerk = sphere.curve.acceleration_rate * left;
    const double pull = length(path.acceleration) + jerk;
    const double speed = length(path.velocity);
    const double reach = std::max(left * (speed + left * pull / 2), kStride * radius) + touching;
    const std::vector<SheetFoot> feet =
        sheet.feet_of(path.position - surface.pose.position, radius + reach);
    if (feet.empty()) return kNever;
    const double nearest = std::ranges::min(feet, {}, &SheetFoot::distance).distance - radius;
    double wait = time_to_close(std::max(nearest, kStride * radius), -speed, -pull);
    const double fastest = speed + std::min(wait, left) * pull;
    const double bending = curvature * fastest * (fastest + std::min(wait, left) * pull) + jerk;
    for (const SheetFoot& foot : feet) {
      const double gap = foot.distance - radius;
      const double rate = dot(path.velocity, foot.normal);
      if (gap <= touching && -rate > min_closing) return time;
      if (gap < kStride * radius)
        wait = std::min(wait, time_to_close(std::max(gap, touching), rate, -pull - bending));
    }
    time = std::max(time + wait, std::nextafter(time, kNever));
  }
  return time;
}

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
  const double curving =
      (a.curve.acceleration_rate + b.curve.acceleration_rate) * horizon * horizon * horizon / 6;
  const double travel =
      horizon * (length(apart.velocity) + horizon / 2 * length(apart.acceleration)) + curving;
  const double bounds_gap =
      b.collider.solid != nullptr && !b.shape_turns()
          ? rough_gap({path_a.position, a.collider.radius}, {b.collider, {path_b.position, b.axes}})
      : b.collider.is_half_space() ? dot(apart.position, b.axes[2]) - a.collider.radius
                                   : length(apart.position) - a.collider.radius - b.collider.radius;
  if (bounds_gap > travel + touching_gap(a, b)) return kNever;
  if (b.collider.is_half_space() && bounds_gap > touching_gap(a, b) + curving &&
      time_to_close(bounds_gap - touching_gap(a, b) - curving, dot(apart.velocity, b.axes[2]),
                    dot(apart.acceleration, b.axes[2])) > horizon)
    return kNever;
  if (a.collider.is_ball() && b.collider.is_ball() && curving == 0)
    if (const std::optional<double> time =
            between_balls(apart, a.collider.radius + b.collider.radius, horizon, min_closing))
      return from + *time;

  if (const std::optional<double> radius = radius_on_sheet(a.place(), b.place()))
    return time_to_sheet(a, *radius, b.place(), window, touching_gap(a, b), min_closing);

  const Departure of_a(a, window);
  const Departure of_b(b, window);
  const double reach = travel + of_a.distance + of_b.distance;

  ConservativeAdvancement search(world, pair, of_a.acceleration + of_b.acceleration, min_closing,
                                 manifolds);
  if (a.collider.is_convex() && b.collider.is_convex())
    return search.between({whole_part(a.collider)}, {whole_part(b.collider)}, from, window.until,
                          window.horizon);
  return search.among_pieces(window, reach);
}

}  // namespace carom
