#include "core/sim/steps/islands/island.hpp"

#include "core/geometry/tolerances.hpp"
#include "core/sim/steps/collision/time_of_impact.hpp"
#include "core/sim/steps/tolerances.hpp"

namespace carom {
namespace {

/// An old point gives its force to a new one up to this share of size away.
constexpr double kMatchReach = 0.5;
/// A hop that turning alone would end within this many radians is no bounce.
constexpr double kShortestTurnOfHop = 0.02;

/// The gap within which a pair's points are touching.
double band_of(const StepState& state, const Pair& pair) {
  const BodyState& a = state.world.bodies[pair.a];
  const BodyState& b = state.world.bodies[pair.b];
  const double share = pair.is_resting                                              ? kRestingBand
                       : a.collider.is_round() || a.collider.is(SolidForm::Spheres) ? kSphereBand
                                                                                    : kHullBand;
  return std::max(share * state.size_of(pair), 1.5 * touching_gap(a, b));
}

}  // namespace

SolverBody solver_body_of(const BodyState& body) {
  if (!body.is_dynamic()) return {{body.motion.path.velocity}};
  const Mat3 inverse_inertia = body.inertia.inverse_tensor(body.motion.orientation);
  return {{body.motion.path.velocity, inverse_inertia * body.motion.angular_momentum,
           body.inverse_mass},
          inverse_inertia,
          body.is_planar};
}

ManifoldQuery query_for(const BodyState& a, const BodyState& b, const Vec3& shift, double margin,
                        double precision) {
  ManifoldQuery query{.margin = margin, .precision = precision};
  if (a.collider.is_ball() || b.collider.solid == nullptr)
    return query;  // only two hulls can have a seam
  const Vec3 spin_b = b.spin();
  query.velocity = a.motion.path.velocity - b.motion.path.velocity -
                   cross(spin_b, a.motion.path.position - b.motion.path.position - shift);
  query.spin = a.spin() - spin_b;
  return query;
}

void Island::clear(StepState& state) {
  ++state.visit;
  members.clear();
  bodies.clear();
  pairs.clear();
  points.clear();
  mechanisms.clear();
  dynamic_count = 0;
  touches_crowd = false;
}

void Island::add_member(StepState& state, BodyIndex index) {
  BodyState& body = state.world.bodies[index];
  if (std::exchange(body.visit, state.visit) == state.visit) return;
  state.world.advance(body, state.now);
  if (body.is_asleep()) std::tie(body.is_awake, body.quiet_time) = std::pair(true, 0);
  body.slot = static_cast<std::uint32_t>(members.size());
  members.push_back(index);
  bodies.push_back(solver_body_of(body));
  dynamic_count += body.is_dynamic() ? 1 : 0;
}

void Island::add_joints(StepState& state, std::uint32_t mechanism) {
  if (std::ranges::count(mechanisms, mechanism) > 0) return;
  mechanisms.push_back(mechanism);
  for (const JointedBody& part : state.world.mechanisms[mechanism].bodies)
    if (part.is_dynamic()) add_member(state, *part.object);
}

void Island::add_ground(StepState& state) {
  if (!mechanisms.empty()) bodies.emplace_back();
  for (const std::uint32_t index : mechanisms)
    state.world.load(state.world.mechanisms[index], state.now);
}

void Island::add_pair(StepState& state, PairIndex index) {
  Pair& pair = state.current(index);
  pair.visit = state.visit;
  add_member(state, pair.a);
  add_member(state, pair.b);
  pairs.push_back(index);
  add_points(state, index);
}

bool Island::is_touching(StepState& state, Pair& pair) {
  const BodyState& a = state.world.bodies[pair.a];
  const BodyState& b = state.world.bodies[pair.b];
  const Vec3 centre = a.path_at(state.now).position;
  const Vec3 other = b.path_at(state.now).position + pair.shift;
  const double band = band_of(state, pair);
  const double rough = b.collider.is_half_space() ? dot(centre - other, b.axes[2])
                                                  : distance(centre, other) - b.collider.radius;
  if (rough - a.collider.radius > band) return false;
  state.work += kWorkPerManifold / 4;
  return !manifolds
              .build(a.place_at(state.now, {}), b.place_at(state.now, pair.shift),
                     query_for(a, b, pair.shift, band, band), pair.normal)
              .empty();
}

void Island::gather(StepState& state, BodyIndex seed, std::optional<PairIndex> cause) {
  clear(state);
  add_member(state, seed);
  if (cause) add_pair(state, *cause);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows on the way
  for (std::size_t next = 0; next < members.size(); ++next) {
    if (!state.world.bodies[members[next]].is_dynamic()) continue;
    if (const std::optional<std::uint32_t> mechanism = state.world.bodies[members[next]].mechanism)
      add_joints(state, *mechanism);
    for (const Neighbour& neighbour : state.pairs.of(members[next])) {
      Pair& pair = state.current(neighbour.pair);
      if (std::exchange(pair.visit, state.visit) == state.visit || pair.is_ignored ||
          (!pair.is_resting && !is_touching(state, pair)))
        continue;
      if (state.world.bodies[neighbour.body].is_in_crowd)
        touches_crowd = true;
      else
        add_pair(state, neighbour.pair);
    }
  }
  add_ground(state);
}

void Island::gather_pair(StepState& state, PairIndex index) {
  clear(state);
  add_pair(state, index);
  for (const BodyIndex end : {state.pairs[index].a, state.pairs[index].b})
    if (const std::optional<std::uint32_t> mechanism = state.world.bodies[end].mechanism;
        mechanism && !state.world.bodies[end].is_in_crowd)
      add_joints(state, *mechanism);
  add_ground(state);
}

// The margin takes in every point that could touch before the pair is next looked at.
void Island::add_points(StepState& state, PairIndex index) {
  Pair& pair = state.pairs[index];
  const BodyState& a = state.world.bodies[pair.a];
  const BodyState& b = state.world.bodies[pair.b];
  const double band = band_of(state, pair);
  const double size = state.size_of(pair);
  const double seconds = state.substep.nominal;
  const double stride =
      seconds *
      (distance(a.motion.path.velocity, b.motion.path.velocity) + a.rim_speed() + b.rim_speed() +
       4 * seconds * (length(a.load.acceleration) + length(b.load.acceleration)));
  const double margin =
      band + std::min(2 * stride, std::min(a.collider.radius, b.collider.radius) / 2);
  const std::size_t first = points.size();
  for (const ManifoldPoint& at : manifolds.build(
           a.place(), b.place(pair.shift),
           query_for(a, b, pair.shift, margin, std::max(band, kRestingBand * size)), pair.normal))
    points.push_back({index, a.slot, b.slot, at, arm_from_b(at, a, b, pair.shift), at.gap <= band});
  match_points(
      std::as_const(state.contacts).of(pair), std::span(points).subspan(first),
      kMatchReach * std::min(a.collider.radius, b.collider.radius),
      [](const Point& point) { return point.at.arm; },
      [](Point& point, const CachedPoint& old) {
        point.force += old.force;
        point.torsion += old.torsion;
        point.was_active = point.was_active || old.is_active;
      });
  state.work += kWorkPerManifold;
}

void Island::renew_points(StepState& state) {
  points.clear();
  for (const PairIndex index : pairs) add_points(state, index);
}

Vec3 Island::spin_rate(const StepState& state, std::uint32_t slot, const Vec3& torque) const {
  const BodyState& body = state.world.bodies[members[slot]];
  return bodies[slot].inverse_inertia *
         (body.inertia.is_round()
              ? torque
              : torque + cross(body.motion.angular_momentum, bodies[slot].velocity.angular));
}

double Island::gap_acceleration(const StepState& state, const Point& point) const {
  const auto of = [&](std::uint32_t slot, const Vec3& arm) {
    const Motion& motion = state.world.bodies[members[slot]].motion;
    return motion.path.acceleration + cross(spin_rate(state, slot, motion.torque), arm);
  };
  return dot(of(point.a, point.at.arm) - of(point.b, point.arm_b), point.at.normal) +
         point.motion.bend;
}

/// The speed of a hop that would last a few substeps.
double Island::resting_speed(const StepState& state, const Point& point) const {
  const Pair& pair = state.pairs[point.pair];
  const double seconds = state.substep.nominal;
  const double spin =
      length(bodies[point.a].velocity.angular) + length(bodies[point.b].velocity.angular);
  const double whirl = std::max(-point.motion.bend, 0.0);
  const double speed = 2 * (seconds * std::max(point.pressing - whirl, 0.0) +
                            (whirl > 0 ? whirl * std::min(seconds, kShortestTurnOfHop / spin) : 0));
  if (state.world.material_of(pair.a, pair.b).restitution == 1) return kElasticShare * speed;
  return std::max(speed, pair.collapse_guard.spent_speed());
}

void Island::measure_points(const StepState& state) {
  double fastest = 0;
  for (std::size_t i = 0; i < members.size(); ++i)
    if (const BodyState& body = state.world.bodies[members[i]]; body.is_awake)
      fastest = std::max(fastest, length(bodies[i].velocity.linear) +
                                      length(bodies[i].velocity.angular) * body.collider.radius +
                                      state.substep.nominal * length(body.load.acceleration));
  for (Point& point : points) {
    const SolverBody& a = bodies[point.a];
    const SolverBody& b = bodies[point.b];
    point.motion = motion_of(point.at, point.arm_b, a, b);
    point.pressing =
        dot(point.force, point.at.normal) * (a.velocity.inverse_mass + b.velocity.inverse_mass) -
        gap_acceleration(state, point);
    point.resting_speed = resting_speed(state, point) + kClosingNoise * fastest;
  }
}

}  // namespace carom
