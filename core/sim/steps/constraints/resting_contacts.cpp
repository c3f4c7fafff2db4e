#include "core/sim/steps/constraints/resting_contacts.hpp"

#include "core/sim/impact.hpp"

namespace carom {

void LastingContacts::solve(World& world, Pairs& pairs, const Substep& substep) {
  old_grips_.swap(grips_);
  grips_.clear();
  relaxation_.begin(world, substep.length);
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
  // The first pass may have woken them; the rest keep their grips for later.
  for (Pair* pair : sleeping) {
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
      grip.twist *= substep.length / last_length_;
    }
  }
  relaxation_.settle(grips_);
  relaxation_.support(world);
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
  relaxation_.add(world, pair, grips_);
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
