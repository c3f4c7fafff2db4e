#include "core/sim/steps/constraints/impulses.hpp"

#include "core/geometry/tolerances.hpp"
#include "core/sim/impact.hpp"
#include "core/sim/steps/tolerances.hpp"

namespace carom {
namespace {

void stop_closing(const BodyPair& body_pair, std::span<ContactConstraintPoint> points) {
  double first_change = 0;
  for (int round = 0; round < (points.size() > 1 ? 300 : 1); ++round) {
    double change = 0;
    for (ContactConstraintPoint& row : points)
      change = std::max(change, body_pair.solve_normal(row));
    first_change = std::max(first_change, change);
    if (change <= kImpactTolerance * first_change) break;
  }
}

/// Returns the energy that friction takes: its impulse times the mean of the slip before and after.
double apply_friction(const BodyPair& body_pair, std::span<ContactConstraintPoint> points,
                      double friction) {
  double dissipated = 0;

  std::vector<Vec3> slips;
  for (const ContactConstraintPoint& row : points) slips.push_back(body_pair.slip(row));
  double first_change = 0;
  for (int round = 0; round < 8; ++round) {
    double change = 0;
    for (ContactConstraintPoint& row : points)
      change = std::max(change, body_pair.solve_friction(row, friction));
    first_change = std::max(first_change, change);
    if (change <= kImpactTolerance * first_change) break;
  }
  for (std::size_t i = 0; i < points.size(); ++i)
    dissipated -= dot(points[i].friction_impulse, slips[i] + body_pair.slip(points[i])) / 2;
  return dissipated;
}

}  // namespace

double BodyPair::solve_normal(ContactConstraintPoint& row) const {
  const double change = std::max(row.mass * (closing(row) + row.min_velocity), -row.normal_impulse);
  row.normal_impulse += change;
  apply_impulse(row, change * row.normal);
  return std::abs(change) / row.mass;
}

double BodyPair::solve_friction(ContactConstraintPoint& row, double friction) const {
  const Vec3 sliding = across(slip(row), row.normal);
  const double speed = length(sliding);
  Vec3 total = speed > 0
                   ? row.friction_impulse - sliding / inverse_effective_mass(row, sliding / speed)
                   : row.friction_impulse;
  const double limit = friction * row.normal_impulse;
  if (squared(total) > limit * limit) total *= limit / length(total);
  const Vec3 change = total - std::exchange(row.friction_impulse, total);
  apply_impulse(row, change);
  return length(change) / row.mass;
}

ContactConstraintPoint constraint_point_at(const ContactPoint& point, const World& world,
                                           const Pair& pair, const BodyPair& body_pair) {
  const auto arm = [&](const BodyState& body, const Vec3& shift, double side) {
    return body.collider.is_ball() ? side * body.collider.radius * point.normal
                                   : point.position - body.motion.path.position - shift;
  };
  ContactConstraintPoint row{arm(world.bodies[pair.a], Vec3(0), -1),
                             arm(world.bodies[pair.b], pair.shift, 1), point.normal};
  row.mass = 1 / body_pair.inverse_effective_mass(row, row.normal);
  return row;
}

double collide(const BodyPair& body_pair, std::span<ContactConstraintPoint> points,
               double restitution, double friction) {
  SolverBody trial_a = body_pair.a;
  SolverBody trial_b = body_pair.b;
  stop_closing({trial_a, trial_b}, points);
  Vec3 impulse;
  Vec3 moment_a;
  Vec3 moment_b;
  double closing = 0;
  for (const ContactConstraintPoint& row : points) {
    impulse += row.normal_impulse * row.normal;
    moment_a += row.normal_impulse * cross(row.arm_a, row.normal);
    moment_b += row.normal_impulse * cross(row.arm_b, row.normal);
    closing += row.normal_impulse * body_pair.closing(row);
  }
  if (closing <= 0) return 0;
  const Bounce result = bounce(closing,
                               body_pair.a.inverse_effective_mass(impulse, moment_a) +
                                   body_pair.b.inverse_effective_mass(impulse, moment_b),
                               restitution);
  for (ContactConstraintPoint& row : points) row.normal_impulse *= result.impulse;
  // A ball's arm is along the normal, so what it would get here is only rounding.
  const auto real = [&](const Vec3& moment, const Vec3& arm) {
    return length(moment) > kImpactMomentNoise * length(impulse) * length(arm) ? moment : Vec3(0);
  };
  body_pair.a.apply_impulse(result.impulse * impulse,
                            result.impulse * real(moment_a, points[0].arm_a));
  body_pair.b.apply_impulse(-result.impulse * impulse,
                            -result.impulse * real(moment_b, points[0].arm_b));
  return result.dissipated + (friction > 0 ? apply_friction(body_pair, points, friction) : 0);
}

double touching_gap(const BodyState& a, const BodyState& b) {
  const bool is_loose = !b.collider.is_half_space() && (a.shape_turns() || b.shape_turns());
  const double size = std::min(a.collider.size(), b.collider.size());
  return (is_loose ? kLooseTouchingGap : kTouchingGap) * size +
         kPositionRoundoff * largest(abs(a.motion.path.position));
}

double resting_speed(const World& world, const Pair& pair, double substep) {
  double pull = 0;
  double whirl = 0;
  double speed = 0;
  for (const BodyState* body : {&world.bodies[pair.a], &world.bodies[pair.b]}) {
    const double spin = body->shape_turns() ? length(body->spin()) : 0;
    if (body->is_dynamic()) pull = std::max(pull, length(body->load.acceleration));
    if (spin > 0) whirl += spin * spin * body->collider.radius;
    speed +=
        largest(abs(body->motion.path.velocity)) + (spin > 0 ? spin * body->collider.radius : 0);
  }
  const double share = world.material_of(pair.a, pair.b).restitution == 1 ? kElasticShare : 1;
  // RotationBounds presses shapes together too, and they gain this much in crossing the gap of a
  // touch.
  const double chatter =
      whirl == 0 || world.material_of(pair.a, pair.b).restitution == 1
          ? 0
          : std::sqrt(2 * whirl * touching_gap(world.bodies[pair.a], world.bodies[pair.b]));
  return 2 * substep * (share * pull + kElasticShare * kElasticShare * whirl) + 3 * chatter +
         100 * kSpeedNoise * speed;
}

}  // namespace carom
