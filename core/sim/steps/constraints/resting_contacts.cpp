#include "core/sim/steps/constraints/resting_contacts.hpp"

#include "core/sim/impact.hpp"

namespace carom {

void RestingContacts::solve(World& world, BroadPhase& pairs, const Substep& substep) {
  old_points_.swap(points_);
  points_.clear();
  solver_.begin(world, substep.length);
  const auto is_awake = [&](const Pair& pair) {
    return world.bodies[pair.a].is_awake || world.bodies[pair.b].is_awake;
  };
  std::vector<Pair*> sleeping;
  for (Pair& pair : pairs.all()) {
    if (pair.is_used() && is_awake(pair))
      find_points(world, pair, substep);
    else if (pair.is_used())
      sleeping.push_back(&pair);
  }
  // The first pass may have woken them; the rest keep their points for later.
  for (Pair* pair : sleeping) {
    if (is_awake(*pair)) {
      find_points(world, *pair, substep);
      continue;
    }
    const auto first = old_points_.begin() +
                       std::exchange(pair->first_point, static_cast<std::uint32_t>(points_.size()));
    for (const ContactConstraintPoint& old : std::span(first, pair->point_count)) {
      ContactConstraintPoint& row = points_.emplace_back(old);
      row.normal_impulse *= substep.length / last_length_;
      row.friction_impulse *= substep.length / last_length_;
      row.torsion_impulse *= substep.length / last_length_;
    }
  }
  solver_.settle(points_);
  solver_.support(world);
  last_length_ = substep.length;
  wall_force_ = 0;
  for (const Pair& pair : pairs.all())
    for (std::uint32_t i = 0; i < pair.point_count && world.is_wall(pair.b); ++i)
      wall_force_ += points_[pair.first_point + i].normal_impulse / substep.length;
}

void RestingContacts::find_points(World& world, Pair& pair, const Substep& substep) {
  const BodyState& a = world.bodies[pair.a];
  const BodyState& b = world.bodies[pair.b];
  const double size = std::min(a.collider.size(), b.collider.size());
  const bool is_stuck = std::exchange(pair.collapse_guard, {}).is_long() && pair.is_resting &&
                        world.material_of(pair.a, pair.b).restitution < 1;
  manifold_.clear();
  const double furthest = a.collider.radius + b.collider.radius + 0.11 * size;
  // Elastic things under no load can only come to press on each other by meeting in flight.
  const bool can_press = pair.is_resting || pair.may_overlap ||
                         world.material_of(pair.a, pair.b).restitution < 1 ||
                         a.load.acceleration != Vec3(0) || b.load.acceleration != Vec3(0);
  if (can_press &&
      squared(a.motion.path.position - b.motion.path.position - pair.shift) < furthest * furthest) {
    pair.resting_speed = resting_speed(world, pair, substep.nominal);
    find_manifold(a.place(), b.place(pair.shift),
                  std::min(pair.resting_speed * substep.nominal, 0.1 * size) + touching_gap(a, b),
                  pair.normal, manifold_);
  }
  const auto first = static_cast<std::uint32_t>(points_.size());
  pair.may_overlap = !manifold_.empty();
  if (!manifold_.empty()) {
    SolverBody now_a(a);
    SolverBody now_b(b);
    for (const ContactPoint& point : manifold_) {
      ContactConstraintPoint row = constraint_point_at(point, world, pair, {now_a, now_b});
      if (!is_stuck && std::abs(BodyPair{now_a, now_b}.closing(row)) > pair.resting_speed) continue;
      row.min_velocity = -std::max(0.0, point.gap - touching_gap(a, b)) / substep.length;
      warm_start(pair, row, size, substep.length / last_length_);
      points_.push_back(row);
    }
  }
  pair.first_point = first;
  pair.point_count = static_cast<std::uint32_t>(points_.size()) - first;
  pair.is_resting = pair.point_count > 0;
  if (!pair.is_resting) return;
  world.wake(a);
  world.wake(b);
  solver_.add(world, pair, points_);
}

/// Starts a point from the old one nearest it, unless a new one has already taken that.
void RestingContacts::warm_start(const Pair& pair, ContactConstraintPoint& row, double size,
                                 double scale) {
  const std::span<ContactConstraintPoint> olds =
      std::span(old_points_).subspan(pair.point_count > 0 ? pair.first_point : 0, pair.point_count);
  const auto old = std::ranges::min_element(olds, {}, [&](const ContactConstraintPoint& each) {
    return squared(each.arm_a - row.arm_a);
  });
  if (old == olds.end() || distance(old->arm_a, row.arm_a) > 0.2 * size) return;
  row.normal_impulse = scale * std::exchange(old->normal_impulse, 0);
  row.friction_impulse = scale * across(std::exchange(old->friction_impulse, Vec3(0)), row.normal);
  row.torsion_impulse = scale * std::exchange(old->torsion_impulse, 0);
}

void RestingContacts::mark(const World& world, const BroadPhase& pairs, Frame& frame) const {
  const auto ref_to = [&](BodyIndex body) {
    return body < world.object_count ? object_at(frame.scene, body).id : kNoObject;
  };
  frame.contacts.clear();
  for (const Pair& pair : pairs.all())
    for (const ContactConstraintPoint& row :
         std::span(points_).subspan(pair.point_count > 0 ? pair.first_point : 0, pair.point_count))
      if (row.normal_impulse > 0)
        frame.contacts.push_back(
            {ref_to(pair.a), ref_to(pair.b), world.bodies[pair.a].motion.path.position + row.arm_a,
             row.normal, (row.normal_impulse * row.normal + row.friction_impulse) / last_length_,
             row.normal_impulse});
}

}  // namespace carom
