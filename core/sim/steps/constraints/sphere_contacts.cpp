#include "core/sim/steps/constraints/sphere_contacts.hpp"

#include "core/sim/steps/tolerances.hpp"

namespace carom {
namespace {

/// One end of four points.
class Ends {
 public:
  [[gnu::always_inline]] Ends(std::span<SolverBody> solver_bodies,
                              const std::array<std::uint32_t, kSimdWidth>& slots) {
    static_assert(offsetof(SolverBody, inverse_inertia) == 7 * sizeof(double));
    for (std::size_t i = 0; i < kSimdWidth; ++i) rows_[i] = &solver_bodies[slots[i]].velocity.x;
    const auto pairs = [&](std::size_t column) __attribute__((always_inline)) {
      return gather_pairs({rows_[0], rows_[1], rows_[2], rows_[3]}, column);
    };
    velocity = {pairs(0)[0], pairs(0)[1], pairs(2)[0]};
    spin = {pairs(2)[1], pairs(4)[0], pairs(4)[1]};
    inverse_mass = pairs(6)[0];
    inverse_inertia = pairs(6)[1];
  }

  [[gnu::always_inline]] void apply_impulse(const SimdVec3& impulse, const SimdVec3& moment) const {
    const SimdVec3 v = velocity + inverse_mass * impulse;
    const SimdVec3 w = spin + inverse_inertia * moment;
    scatter_pairs(rows_, 0, v.x, v.y);
    scatter_pairs(rows_, 2, v.z, w.x);
    scatter_pairs(rows_, 4, w.y, w.z);
  }

  SimdVec3 velocity;
  SimdVec3 spin;
  SimdDouble inverse_mass{};
  SimdDouble inverse_inertia{};

 private:
  std::array<double*, kSimdWidth> rows_{};
};

/// Returns an impulse with its trend carried on, and brings that trend up to date.
[[gnu::always_inline]] inline SimdDouble carried(const SimdStorage& total, SimdStorage& step,
                                                 const SimdStorage& change, double beta) {
  const SimdDouble extra = beta * simd_load(&step);
  simd_store(&step, extra + simd_load(&change));
  return simd_load(&total) + extra;
}

/// Stores a new impulse and returns how it differs from the old.
[[gnu::always_inline]] inline SimdDouble renewed(SimdStorage& total, SimdStorage& change,
                                                 const SimdDouble& old, const SimdDouble& fresh) {
  simd_store(&total, fresh);
  simd_store(&change, fresh - old);
  return fresh - old;
}

}  // namespace

void SphereContacts::clear(std::size_t max_bodies) {
  batches_.clear();
  members_.clear();
  first_open_.assign(max_bodies, 0);
  first_with_room_ = 0;
}

void SphereContacts::add(const ContactConstraint& constraint, const ContactConstraintPoint& row,
                         std::span<const SolverBody> solver_bodies, const Vec2& radii) {
  const auto is_full = [&](std::uint32_t i) {
    return i < members_.size() && members_[i].count == kSimdWidth;
  };
  while (is_full(first_with_room_)) ++first_with_room_;
  std::uint32_t index =
      std::max({first_with_room_, first_open_[constraint.a], first_open_[constraint.b]});
  while (is_full(index)) ++index;
  if (index == batches_.size()) {
    batches_.emplace_back();
    members_.emplace_back();
  }
  for (const std::uint32_t end : {constraint.a, constraint.b})
    if (solver_bodies[end].inverse_mass > 0) first_open_[end] = index + 1;
  const std::size_t lane = members_[index].count++;
  members_[index].points[lane] = constraint.first;

  const Vec2 turns(solver_bodies[constraint.a].inverse_inertia[0].x,
                   solver_bodies[constraint.b].inverse_inertia[0].x);
  Batch& batch = batches_[index];
  batch.a[lane] = constraint.a;
  batch.b[lane] = constraint.b;
  batch.normal.set(lane, row.normal);
  batch.radius_a[lane] = radii.x;
  batch.radius_b[lane] = radii.y;
  batch.min_velocity[lane] = row.min_velocity;
  batch.mass[lane] = row.mass;
  batch.tangent_mass[lane] =
      1 / (solver_bodies[constraint.a].inverse_mass + solver_bodies[constraint.b].inverse_mass +
           dot(turns, radii * radii));
  batch.torsion_mass[lane] = 1 / (turns.x + turns.y);
  batch.friction[lane] = constraint.friction;
  batch.torsion_arm[lane] = constraint.torsion_arm;
  batch.total.normal_impulse[lane] = row.normal_impulse;
  batch.total.torsion_impulse[lane] = row.torsion_impulse;
  batch.total.friction_impulse.set(lane, row.friction_impulse);
}

// The normal, friction and torsion impulses do not affect each other's speeds, so they are applied
// together.
Sweep SphereContacts::relax_all(std::span<SolverBody> solver_bodies, double beta) {
  const SimdDouble none{};
  SimdDouble size{};
  SimdDouble largest{};  // squared
  for (Batch& batch : batches_) {
    Impulses& total = batch.total;
    Impulses& step = batch.step;
    Impulses& change = batch.change;
    const Ends a(solver_bodies, batch.a);
    const Ends b(solver_bodies, batch.b);
    const SimdVec3 normal = batch.normal.load();
    const SimdDouble radius_a = simd_load(&batch.radius_a);
    const SimdDouble radius_b = simd_load(&batch.radius_b);
    const SimdVec3 relative = a.velocity - b.velocity;
    const SimdDouble opening = dot(relative, normal);

    const SimdDouble old_normal =
        carried(total.normal_impulse, step.normal_impulse, change.normal_impulse, beta);
    const SimdDouble new_normal = simd_max(
        old_normal + simd_load(&batch.mass) * (simd_load(&batch.min_velocity) - opening), none);
    const SimdDouble normal_change =
        renewed(total.normal_impulse, change.normal_impulse, old_normal, new_normal);
    const SimdDouble limit = simd_load(&batch.friction) * new_normal;

    const SimdVec3 extra = splat(beta) * step.friction_impulse.load();
    step.friction_impulse.store(extra + change.friction_impulse.load());
    const SimdVec3 old_friction = total.friction_impulse.load() + extra;
    const SimdVec3 slip =
        relative - opening * normal + cross(normal, radius_a * a.spin + radius_b * b.spin);
    const SimdVec3 wanted = old_friction - simd_load(&batch.tangent_mass) * slip;
    const SimdVec3 new_friction =
        simd_min(limit / simd_sqrt(dot(wanted, wanted) + kTinyLength), splat(1)) * wanted;
    const SimdVec3 friction_change = new_friction - old_friction;
    total.friction_impulse.store(new_friction);
    change.friction_impulse.store(friction_change);

    const SimdDouble old_torsion =
        carried(total.torsion_impulse, step.torsion_impulse, change.torsion_impulse, beta);
    const SimdDouble max_torsion = limit * simd_load(&batch.torsion_arm);
    const SimdDouble new_torsion =
        old_torsion - simd_load(&batch.torsion_mass) * dot(a.spin - b.spin, normal);
    const SimdDouble torsion_change =
        renewed(total.torsion_impulse, change.torsion_impulse, old_torsion,
                simd_min(simd_max(new_torsion, -max_torsion), max_torsion));

    const SimdVec3 impulse = normal_change * normal + friction_change;
    const SimdVec3 lever = cross(friction_change, normal);
    a.apply_impulse(impulse, radius_a * lever + torsion_change * normal);
    b.apply_impulse(SimdVec3{} - impulse, radius_b * lever - torsion_change * normal);
    const SimdDouble inverse_effective_mass = a.inverse_mass + b.inverse_mass;
    size += (normal_change * normal_change + dot(friction_change, friction_change)) *
            inverse_effective_mass;
    largest =
        simd_max(simd_max(normal_change * normal_change, dot(friction_change, friction_change)) *
                     inverse_effective_mass * inverse_effective_mass,
                 largest);
  }
  return {std::sqrt(std::max({largest[0], largest[1], largest[2], largest[3]})),
          horizontal_sum(size)};
}

CAROM_AVX2 Sweep SphereContacts::relax_all_avx2(std::span<SolverBody> solver_bodies, double beta) {
  return relax_all(solver_bodies, beta);
}

Sweep SphereContacts::relax(std::span<SolverBody> solver_bodies, double beta) {
  return uses_avx2_ ? relax_all_avx2(solver_bodies, beta) : relax_all(solver_bodies, beta);
}

void SphereContacts::write_to(std::span<ContactConstraintPoint> points) const {
  for (std::size_t i = 0; i < batches_.size(); ++i) {
    for (std::size_t lane = 0; lane < members_[i].count; ++lane) {
      ContactConstraintPoint& row = points[members_[i].points[lane]];
      row.normal_impulse = batches_[i].total.normal_impulse[lane];
      row.torsion_impulse = batches_[i].total.torsion_impulse[lane];
      row.friction_impulse = batches_[i].total.friction_impulse[lane];
    }
  }
}

}  // namespace carom
