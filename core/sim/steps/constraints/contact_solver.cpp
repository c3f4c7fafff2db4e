#include "core/sim/steps/constraints/contact_solver.hpp"

namespace carom {
namespace {

constexpr int kMostRounds = 24;
/// Rounds end once no speed changes by more than this share of what the load adds in a substep.
constexpr double kSettled = 1e-4;
/// A ball's contact resists twisting as a patch of this many radii would, so that spinning on the
/// spot dies away.
constexpr double kTwistArm = 0.1;

void twist(const Couple& couple, const Grip& grip, double amount) {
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

void Relaxation::begin(const World& world, double seconds) {
  of_balls_.clear(world.movers.size() + 1);
  holds_.clear();
  grip_trends_.clear();
  rigids_.assign(1, {});
  involved_.clear();
  slots_.assign(world.movers.size(), 0);
  seconds_ = seconds;
  speed_scale_ = 0;
}

std::uint32_t Relaxation::slot_of(const World& world, MoverIndex mover) {
  if (slots_[mover] == 0) {
    slots_[mover] = static_cast<std::uint32_t>(rigids_.size());
    rigids_.emplace_back(world.movers[mover], seconds_);
    involved_.push_back(mover);
  }
  return slots_[mover];
}

void Relaxation::add(const World& world, const Pair& pair, std::span<const Grip> grips) {
  const Collider& a = world.movers[pair.a].collider;
  const Collider& b = world.movers[pair.b].collider;
  const Hold hold{
      slot_of(world, pair.a),   slot_of(world, pair.b),
      pair.first_grip,          pair.grip_count,
      friction_of(world, pair), a.is_ball() ? kTwistArm * std::min(a.size(), b.size()) : 0};
  speed_scale_ = std::max(speed_scale_, length(world.movers[pair.a].load.acceleration) * seconds_);
  const Couple couple{rigids_[hold.a], rigids_[hold.b]};
  const bool is_round =
      a.is_ball() && (b.is_ball() || world.fixture_at(pair.b) != nullptr) && hold.count == 1;
  for (const Grip& grip : grips.subspan(hold.first, hold.count)) {
    couple.strike(grip, grip.push * grip.normal + grip.rub);
    if (grip.twist != 0) twist(couple, grip, grip.twist);
    if (!is_round) grip_trends_.push_back({{grip.push}, {grip.rub}, {grip.twist}});
  }
  if (is_round)
    of_balls_.add(hold, grips[hold.first], rigids_, {a.radius, b.is_ball() ? b.radius : 0});
  else
    holds_.push_back(hold);
}

// Rounds alone creep toward the answer in a tall stack or under a heavy load. So the impulses are
// carried on along their recent trend, as nonlinear conjugate gradients do (Fletcher and Reeves),
// starting afresh whenever a round changed more than the one before.
void Relaxation::settle(std::span<Grip> grips) {
  // A few contacts can afford to converge fully, which is what keeps a stack or a slide exact.
  const int most_rounds =
      std::clamp(static_cast<int>(12'000 / (grips.size() + 1)), kMostRounds, 1000);
  const double settled = (most_rounds > 8 * kMostRounds ? 1e-4 : 1) * kSettled * speed_scale_;
  rigid_trends_.clear();
  for (const Rigid& rigid : rigids_) rigid_trends_.push_back({{{rigid.velocity}, {rigid.spin}}});
  double carry = 0;
  double last_size = 0;
  for (int count = 1;; ++count) {
    const Round round = sweep(grips, carry);
    if (!(round.change > settled) || count == most_rounds) break;
    carry = round.size < last_size ? round.size / last_size : 0;
    last_size = round.size;
    hasten(grips, carry);
  }
  of_balls_.write_to(grips);
}

Round Relaxation::sweep(std::span<Grip> grips, double carry) {
  Round round = of_balls_.relax(rigids_, carry);
  for (const Hold& hold : holds_) {
    const Couple couple{rigids_[hold.a], rigids_[hold.b]};
    for (Grip& grip : grips.subspan(hold.first, hold.count)) {
      const double push = couple.relax_push(grip);
      const double rub = hold.friction > 0 ? couple.relax_rub(grip, hold.friction) : 0;
      if (hold.friction * hold.twist_arm > 0)
        relax_twist(couple, grip, hold.friction * hold.twist_arm * grip.push);
      round = {std::max({round.change, push, rub}),
               round.size + (push * push + rub * rub) * grip.mass};
    }
  }
  return round;
}

// Speeds are linear in the impulses, so they can be carried on by themselves.
void Relaxation::hasten(std::span<Grip> grips, double carry) {
  for (std::size_t i = 0; i < rigids_.size(); ++i) {
    rigid_trends_[i][0].carry_on(rigids_[i].velocity, carry);
    rigid_trends_[i][1].carry_on(rigids_[i].spin, carry);
  }
  auto trends = grip_trends_.begin();
  for (const Hold& hold : holds_) {
    for (Grip& grip : grips.subspan(hold.first, hold.count)) {
      trends->push.carry_on(grip.push, carry);
      trends->rub.carry_on(grip.rub, carry);
      trends->twist.carry_on(grip.twist, carry);
      ++trends;
    }
  }
}

void Relaxation::support(World& world) const {
  for (const MoverIndex index : involved_) {
    Mover& mover = world.movers[index];
    if (!mover.is_free()) continue;
    const Rigid& held = rigids_[slots_[index]];
    mover.motion.path.acceleration = (held.velocity - mover.motion.path.velocity) / seconds_;
    const Vec3 change = seconds_ * mover.load.torque +
                        mover.inertia.momentum_from(held.spin - Rigid(mover, seconds_).spin,
                                                    mover.motion.orientation);
    const bool is_noise = length(change) <= 1e-12 * mover.mass * length(mover.load.acceleration) *
                                                seconds_ * mover.collider.radius;
    mover.motion.torque = mover.inertia.can_turn() && !is_noise ? change / seconds_ : Vec3(0);
  }
}

}  // namespace carom
