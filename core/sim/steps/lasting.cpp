#include "core/sim/steps/lasting.hpp"

#include <tuple>

#include "core/sim/impact.hpp"

namespace carom {
namespace {

constexpr std::uint32_t kNoSlot = ~0U;
constexpr int kMostRounds = 24;
/// Rounds end once no speed changes by more than this share of what the load adds in a substep.
constexpr double kSettled = 1e-4;
/// A ball's contact resists twisting as a patch of this many radii would, so that spinning on the
/// spot dies away.
constexpr double kTwistArm = 0.1;

void twist(const Couple& couple, Grip& grip, double amount) {
  couple.a.strike(Vec3(0), amount * grip.normal);
  couple.b.strike(Vec3(0), -amount * grip.normal);
}

void relax_twist(const Couple& couple, Grip& grip, double limit) {
  const double mobility =
      couple.a.mobility(Vec3(0), grip.normal) + couple.b.mobility(Vec3(0), grip.normal);
  if (mobility == 0) return;
  const double total = std::clamp(
      grip.twist - dot(couple.a.spin - couple.b.spin, grip.normal) / mobility, -limit, limit);
  twist(couple, grip, total - std::exchange(grip.twist, total));
}

}  // namespace

void LastingContacts::solve(World& world, Pairs& pairs, const Substep& substep) {
  old_grips_.swap(grips_);
  grips_.clear();
  spans_.clear();
  involved_.clear();
  rigids_.clear();
  slots_.assign(world.movers.size(), kNoSlot);
  const auto is_awake = [&](const Pair& pair) {
    return world.movers[pair.a].is_awake || world.movers[pair.b].is_awake;
  };
  std::vector<Pair*> sleeping;
  for (Pair& pair : pairs.all()) {
    if (pair.is_used() && is_awake(pair))
      find_grips(world, pair, substep);
    else if (pair.is_used())
      sleeping.push_back(&pair);
  }
  for (Pair* pair :
       sleeping) {  // the first pass may have woken them; the rest keep their grips for later
    if (is_awake(*pair)) {
      find_grips(world, *pair, substep);
      continue;
    }
    const auto first = old_grips_.begin() +
                       std::exchange(pair->first_grip, static_cast<std::uint32_t>(grips_.size()));
    for (const Grip& old : std::span(first, pair->grip_count)) {
      Grip& grip = grips_.emplace_back(old);
      grip.push *= substep.length / last_length_;
      grip.rub *= substep.length / last_length_;
    }
  }
  relax(world, substep);
  support(world, substep);
  last_length_ = substep.length;
  wall_force_ = 0;
  for (const Pair& pair : pairs.all())
    for (std::uint32_t i = 0; i < pair.grip_count && world.is_wall(pair.b); ++i)
      wall_force_ += grips_[pair.first_grip + i].push / substep.length;
}

void LastingContacts::find_grips(World& world, Pair& pair, const Substep& substep) {
  const Mover& a = world.movers[pair.a];
  const Mover& b = world.movers[pair.b];
  const double size = std::min(a.collider.size(), b.collider.size());
  const bool is_stuck =
      std::exchange(pair.burst, {}).is_long() && pair.is_lasting && world.contact.restitution < 1;
  patch_.clear();
  const double furthest = a.collider.radius + b.collider.radius + 0.11 * size;
  // Elastic things under no load can only come to press on each other by meeting in flight.
  const bool can_press = pair.is_lasting || pair.needs_parting || world.contact.restitution < 1 ||
                         a.load.acceleration != Vec3(0) || b.load.acceleration != Vec3(0);
  if (can_press &&
      squared(a.motion.path.position - b.motion.path.position - pair.shift) < furthest * furthest) {
    pair.lasting_speed = lasting_speed(world, pair, substep.nominal);
    find_patch(a.place(), b.place(pair.shift),
               std::min(pair.lasting_speed * substep.nominal, 0.1 * size) + touching_gap(a, b),
               pair.normal, patch_);
  }
  const auto first = static_cast<std::uint32_t>(grips_.size());
  pair.needs_parting = !patch_.empty();
  if (!patch_.empty()) {
    Rigid now_a(a);
    Rigid now_b(b);
    for (const ContactPoint& point : patch_) {
      Grip grip = grip_at(point, world, pair, {now_a, now_b});
      if (!is_stuck && std::abs(Couple{now_a, now_b}.closing(grip)) > pair.lasting_speed) continue;
      grip.least_rate = -std::max(0.0, point.gap - touching_gap(a, b)) / substep.length;
      carry_over(pair, grip, size, substep.length / last_length_);
      grips_.push_back(grip);
    }
  }
  pair.first_grip = first;
  pair.grip_count = static_cast<std::uint32_t>(grips_.size()) - first;
  pair.is_lasting = pair.grip_count > 0;
  if (!pair.is_lasting) return;
  world.wake(a);
  world.wake(b);
  spans_.push_back({pair.a, pair.b, first, pair.grip_count, friction_of(world, pair),
                    a.collider.is_ball() ? kTwistArm * size : 0});
}

/// Starts a grip from the old one nearest it, unless a new one has already taken that.
void LastingContacts::carry_over(const Pair& pair, Grip& grip, double size, double scale) {
  const std::span<Grip> olds =
      std::span(old_grips_).subspan(pair.grip_count > 0 ? pair.first_grip : 0, pair.grip_count);
  const auto old = std::ranges::min_element(
      olds, {}, [&](const Grip& each) { return squared(each.arm_a - grip.arm_a); });
  if (old == olds.end() || distance(old->arm_a, grip.arm_a) > 0.2 * size) return;
  grip.push = scale * std::exchange(old->push, 0);
  grip.rub = scale * across(std::exchange(old->rub, Vec3(0)), grip.normal);
  grip.twist = scale * std::exchange(old->twist, 0);
}

Couple LastingContacts::couple_of(const World& world, MoverIndex a, MoverIndex b, double seconds) {
  for (const MoverIndex mover : {a, b}) {
    if (slots_[mover] != kNoSlot) continue;
    slots_[mover] = static_cast<std::uint32_t>(rigids_.size());
    rigids_.emplace_back(world.movers[mover], seconds);
    involved_.push_back(mover);
  }
  return {rigids_[slots_[a]], rigids_[slots_[b]]};
}

void LastingContacts::relax(const World& world, const Substep& substep) {
  double scale = 0;
  for (Span& span : spans_) {
    const Couple couple = couple_of(world, span.a, span.b, substep.length);
    std::tie(span.slot_a, span.slot_b) = std::pair(slots_[span.a], slots_[span.b]);
    if (span.a < world.ball_count && (span.b < world.ball_count || span.b >= world.object_count) &&
        span.count == 1)
      span.of_balls.emplace(couple, world.movers[span.a].collider.radius,
                            span.b < world.ball_count ? world.movers[span.b].collider.radius : 0);
    scale = std::max(scale, length(world.movers[span.a].load.acceleration) * substep.length);
    for (Grip& grip : std::span(grips_).subspan(span.first, span.count)) {
      couple.strike(grip, grip.push * grip.normal + grip.rub);
      twist(couple, grip, grip.twist);
    }
  }
  // A few contacts can afford to converge fully, which is what keeps a stack or a slide exact.
  const int most_rounds =
      std::clamp(static_cast<int>(12'000 / (grips_.size() + 1)), kMostRounds, 1000);
  const double settled = (most_rounds > 8 * kMostRounds ? 1e-4 : 1) * kSettled * scale;
  trends_.assign(grips_.size(), {});
  double last_size = 0;
  for (int round = 1; sweep() > settled && round < most_rounds; ++round) hasten(last_size);
}

/// One round over every grip. Returns the largest change of speed that it made.
double LastingContacts::sweep() {
  double change = 0;
  double of_balls = 0;  // squared
  for (const Span& span : spans_) {
    const Couple couple{rigids_[span.slot_a], rigids_[span.slot_b]};
    for (std::uint32_t i = span.first; i < span.first + span.count; ++i) {
      Grip& grip = grips_[i];
      trends_[i].push = grip.push;
      trends_[i].rub = grip.rub;
      if (span.of_balls) {
        of_balls =
            glm::max(of_balls, span.of_balls->relax(couple, grip, span.friction, span.twist_arm));
        continue;
      }
      change = std::max(change, couple.relax_push(grip));
      if (span.friction == 0) continue;
      change = std::max(change, couple.relax_rub(grip, span.friction));
      if (span.twist_arm > 0) relax_twist(couple, grip, span.friction * span.twist_arm * grip.push);
    }
  }
  return std::max(change, std::sqrt(of_balls));
}

/// Rounds alone creep toward the answer in a tall stack or under a heavy load. This carries the
/// impulses on along their recent trend, as nonlinear conjugate gradients do (Fletcher and Reeves),
/// and starts afresh whenever a round changed more than the one before.
void LastingContacts::hasten(double& last_size) {
  double size = 0;
  for (const Span& span : spans_)
    for (std::uint32_t i = span.first; i < span.first + span.count; ++i)
      size +=
          (squared(grips_[i].push - trends_[i].push) + squared(grips_[i].rub - trends_[i].rub)) /
          grips_[i].mass;
  const double carry = size < last_size ? size / last_size : 0;
  last_size = size;
  for (const Span& span : spans_) {
    const Couple couple{rigids_[span.slot_a], rigids_[span.slot_b]};
    for (std::uint32_t i = span.first; i < span.first + span.count; ++i) {
      Grip& grip = grips_[i];
      Trend& trend = trends_[i];
      const double push = carry * trend.push_step;
      const Vec3 rub = carry * trend.rub_step;
      span.of_balls ? span.of_balls->strike(couple, grip.normal, push, rub, 0)
                    : couple.strike(grip, push * grip.normal + rub);
      trend.push_step = (grip.push += push) - trend.push;
      trend.rub_step = (grip.rub += rub) - trend.rub;
    }
  }
}

void LastingContacts::support(World& world, const Substep& substep) const {
  for (std::size_t slot = 0; slot < involved_.size(); ++slot) {
    Mover& mover = world.movers[involved_[slot]];
    if (!mover.is_free()) continue;
    mover.motion.path.acceleration =
        (rigids_[slot].velocity - mover.motion.path.velocity) / substep.length;
    const Vec3 change = rigids_[slot].momentum - mover.motion.momentum;
    const bool is_noise = length(change) <= 1e-12 * mover.mass * length(mover.load.acceleration) *
                                                substep.length * mover.collider.radius;
    mover.motion.torque = mover.inertia.can_turn() && !is_noise ? change / substep.length : Vec3(0);
  }
}

void LastingContacts::mark(const World& world, const Pairs& pairs, Frame& frame) const {
  const auto id_of = [&](MoverIndex mover) {
    return mover < world.object_count ? object_at(frame.scene, mover).id : kNoId;
  };
  frame.contacts.clear();
  for (const Pair& pair : pairs.all())
    for (const Grip& grip :
         std::span(grips_).subspan(pair.grip_count > 0 ? pair.first_grip : 0, pair.grip_count))
      if (grip.push > 0)
        frame.contacts.push_back(
            {id_of(pair.a), id_of(pair.b), world.movers[pair.a].motion.path.position + grip.arm_a,
             grip.normal, (grip.push * grip.normal + grip.rub) / last_length_, grip.push});
}

}  // namespace carom
