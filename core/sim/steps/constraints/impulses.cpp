#include "core/sim/steps/constraints/impulses.hpp"

#include "core/sim/impact.hpp"

namespace carom {
namespace {

/// At restitution 1 only this share of the usual lasting speed counts as lasting.
constexpr double kElasticShare = 1e-3;

void stop_closing(const Couple& couple, std::span<Grip> grips) {
  double first_change = 0;
  for (int round = 0; round < (grips.size() > 1 ? 300 : 1); ++round) {
    double change = 0;
    for (Grip& grip : grips) change = std::max(change, couple.relax_push(grip));
    first_change = std::max(first_change, change);
    if (change <= 1e-14 * first_change) break;
  }
}

/// Returns the energy that friction takes: its impulse times the mean of the slip before and after.
double rub(const Couple& couple, std::span<Grip> grips, double friction) {
  double dissipated = 0;

  std::vector<Vec3> slips;
  for (const Grip& grip : grips) slips.push_back(couple.slip(grip));
  double first_change = 0;
  for (int round = 0; round < 8; ++round) {
    double change = 0;
    for (Grip& grip : grips) change = std::max(change, couple.relax_rub(grip, friction));
    first_change = std::max(first_change, change);
    if (change <= 1e-14 * first_change) break;
  }
  for (std::size_t i = 0; i < grips.size(); ++i)
    dissipated -= dot(grips[i].rub, slips[i] + couple.slip(grips[i])) / 2;
  return dissipated;
}

}  // namespace

double Couple::relax_push(Grip& grip) const {
  const double change = std::max(grip.mass * (closing(grip) + grip.least_rate), -grip.push);
  grip.push += change;
  strike(grip, change * grip.normal);
  return std::abs(change) / grip.mass;
}

double Couple::relax_rub(Grip& grip, double friction) const {
  const Vec3 sliding = across(slip(grip), grip.normal);
  const double speed = length(sliding);
  Vec3 total = speed > 0 ? grip.rub - sliding / mobility(grip, sliding / speed) : grip.rub;
  const double limit = friction * grip.push;
  if (squared(total) > limit * limit) total *= limit / length(total);
  const Vec3 change = total - std::exchange(grip.rub, total);
  strike(grip, change);
  return length(change) / grip.mass;
}

Grip grip_at(const ContactPoint& point, const World& world, const Pair& pair,
             const Couple& couple) {
  const auto arm = [&](const Mover& mover, const Vec3& shift, double side) {
    return mover.collider.is_ball() ? side * mover.collider.radius * point.normal
                                    : point.position - mover.motion.path.position - shift;
  };
  Grip grip{arm(world.movers[pair.a], Vec3(0), -1), arm(world.movers[pair.b], pair.shift, 1),
            point.normal};
  grip.mass = 1 / couple.mobility(grip, grip.normal);
  return grip;
}

double collide(const Couple& couple, std::span<Grip> grips, double restitution, double friction) {
  Rigid trial_a = couple.a;
  Rigid trial_b = couple.b;
  stop_closing({trial_a, trial_b}, grips);
  Vec3 impulse;
  Vec3 moment_a;
  Vec3 moment_b;
  double closing = 0;
  for (const Grip& grip : grips) {
    impulse += grip.push * grip.normal;
    moment_a += grip.push * cross(grip.arm_a, grip.normal);
    moment_b += grip.push * cross(grip.arm_b, grip.normal);
    closing += grip.push * couple.closing(grip);
  }
  if (closing <= 0) return 0;
  const Bounce result =
      bounce(closing, couple.a.mobility(impulse, moment_a) + couple.b.mobility(impulse, moment_b),
             restitution);
  for (Grip& grip : grips) grip.push *= result.impulse;
  // A ball's arm is along the normal, so what it would get here is only rounding.
  const auto real = [&](const Vec3& moment, const Vec3& arm) {
    return length(moment) > 1e-13 * length(impulse) * length(arm) ? moment : Vec3(0);
  };
  couple.a.strike(result.impulse * impulse, result.impulse * real(moment_a, grips[0].arm_a));
  couple.b.strike(-result.impulse * impulse, -result.impulse * real(moment_b, grips[0].arm_b));
  return result.dissipated + (friction > 0 ? rub(couple, grips, friction) : 0);
}

// Between two turning shapes the time of impact converges only linearly, so they touch more
// loosely.
double touching_gap(const Mover& a, const Mover& b) {
  const bool is_loose = !b.collider.is_half_space() && (a.shape_turns() || b.shape_turns());
  const double size = std::min(a.collider.size(), b.collider.size());
  return (is_loose ? 2e-5 : 1e-10) * size + 1e-14 * largest(abs(a.motion.path.position));
}

double lasting_speed(const World& world, const Pair& pair, double substep) {
  double pull = 0;
  double whirl = 0;
  double speed = 0;
  for (const Mover* mover : {&world.movers[pair.a], &world.movers[pair.b]}) {
    const double spin = mover->shape_turns() ? length(mover->spin()) : 0;
    if (mover->is_free()) pull = std::max(pull, length(mover->load.acceleration));
    if (spin > 0) whirl += spin * spin * mover->collider.radius;
    speed +=
        largest(abs(mover->motion.path.velocity)) + (spin > 0 ? spin * mover->collider.radius : 0);
  }
  const double share = world.contact.restitution == 1 ? kElasticShare : 1;
  // Turning presses shapes together too, and they gain this much in crossing the gap of a touch.
  const double chatter =
      whirl == 0 || world.contact.restitution == 1
          ? 0
          : std::sqrt(2 * whirl * touching_gap(world.movers[pair.a], world.movers[pair.b]));
  return 2 * substep * (share * pull + kElasticShare * kElasticShare * whirl) + 3 * chatter +
         100 * kSpeedNoise * speed;
}

double friction_of(const World& world, const Pair& pair) {
  const Fixture* fixture = world.fixture_at(pair.b);
  const bool is_mirrored = world.contact.rule == ContactRule::Mirror && pair.b < world.ball_count;
  return fixture != nullptr ? fixture->friction : is_mirrored ? 0 : world.contact.friction;
}

}  // namespace carom
