#include "core/sim/methods/stepped/heap_rows.hpp"

namespace carom {
namespace {

/// It is bounded by the last step's normal force, about the axis that it rolls on and across that.
void add_rolling_rows(const StepState& state, const HeapBodies& heap, const Pair& pair,
                      double unit_mass, BatchSolver& solver) {
  const World& world = state.world;
  const double coefficient = world.material_of(pair.a, pair.b).rolling_friction;
  if (coefficient == 0) return;
  const HeapBody& a = heap.bodies[pair.a];
  const HeapBody& b = heap.bodies[pair.b];
  for (const CachedPoint& point : state.contacts.of(pair)) {
    const double radius = rolling_radius(world, pair, point);
    const double most = coefficient * dot(point.force, point.normal) * heap.step.length / unit_mass;
    if (!(most > 0)) continue;
    const Vec3 first =
        unit_or(across(Vec3(a.spin - b.spin), point.normal), perpendicular(point.normal));
    for (const Vec3& axis : world.is_planar ? std::array{Vec3(0, 0, 1), Vec3(0)}
                                            : std::array{first, cross(point.normal, first)})
      if (BoundedRow* row = solver.add_row(
              std::array{RowTerm{a.slot, {}, radius * axis}, RowTerm{b.slot, {}, -radius * axis}}))
        row->bounds = {-most, most};
  }
}

}  // namespace

// Each row's target is the rate that ends a straight path with its joint whole.
void HeapRows::add_joints(const HeapBodies& heap, const IslandSystem& joints, double unit_mass,
                          BatchSolver& solver) {
  const double seconds = heap.step.length;
  for (std::uint32_t i = 0; i < joints.rows.size(); ++i) {
    const Row& own = joints.rows[i];
    terms_.clear();
    for (const auto& [body, linear, angular] : joints.rows.terms_of(i))
      if (body < joints.members().size())
        terms_.push_back({heap.bodies[joints.members()[body]].slot, linear, angular});
    BoundedRow* row = solver.add_row(terms_);
    if (row == nullptr) continue;
    sources_.push_back(i);
    row->target = -own.time_rate - std::max(own.value, 0.0) / seconds - seconds / 2 * own.bias;
    if (own.is(Row::Kind::Stop)) row->bounds.low = 0;
    if (own.is(Row::Kind::Motor))
      row->bounds = {-seconds * own.effort / unit_mass, seconds * own.effort / unit_mass};
    if (own.is(Row::Kind::Spring))
      row->bounds.low = row->bounds.high =
          seconds * own.spring_force(joints.rate_of(i)) / unit_mass;
    row->impulse = std::clamp(seconds * forces_[i] / unit_mass, row->bounds.low, row->bounds.high);
  }
}

void HeapRows::add(const StepState& state, const HeapBodies& heap, const IslandSystem& joints,
                   std::span<const PairIndex> pairs, double unit_mass, BatchSolver& solver) {
  sources_.clear();
  joints.load_joint_forces(state.world, forces_);
  add_joints(heap, joints, unit_mass, solver);
  for (std::size_t i = 0; state.world.materials.resists_rolling() && i < pairs.size(); ++i)
    add_rolling_rows(state, heap, state.pairs[pairs[i]], unit_mass, solver);
}

// A joint's equalities pass impacts on and lose nothing, so any work of theirs is error.
HeapRows::Work HeapRows::take_forces(World& world, const HeapBodies& heap,
                                     const IslandSystem& joints, double unit_mass,
                                     const BatchSolver& solver) {
  const BoundedRows& rows = solver.rows();
  const auto mean_velocity = [&](std::uint32_t slot) {
    const HeapBody& before = heap.bodies[heap.members[slot - 1]];
    return Twist{(Vec3(before.velocity) + solver.velocity(slot).linear()) / 2.0,
                 (Vec3(before.spin) + solver.velocity(slot).angular()) / 2.0};
  };
  Work work;
  for (std::size_t i = 0; i < rows.all.size(); ++i) {
    const double impulse = unit_mass * rows.all[i].impulse;
    const double speed = rows.velocity(rows.all[i], mean_velocity);
    if (i >= sources_.size()) {
      work.loss -= impulse * speed;
      continue;
    }
    const Row& row = joints.rows[sources_[i]];
    forces_[sources_[i]] = impulse / heap.step.length;
    work.input += impulse * (row.is(Row::Kind::Motor) ? speed : -row.time_rate);
    if (row.is(Row::Kind::Stop)) work.loss -= impulse * speed;
    work.loss += heap.step.length * row.damping * joints.rate_of(sources_[i]) * speed;
  }
  joints.store_joint_forces(world, forces_);
  return work;
}

}  // namespace carom
