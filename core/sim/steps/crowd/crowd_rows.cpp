#include "core/sim/steps/crowd/crowd_rows.hpp"

#include <algorithm>

#include "core/sim/steps/islands/friction.hpp"

namespace carom {
namespace {

/// It is bounded by the last substep's normal force.
void add_rolling_rows(const StepState& state, const CrowdBodies& crowd, const Pair& pair,
                      double unit_mass, BatchSolver& solver) {
  const World& world = state.world;
  const double coefficient = world.material_of(pair.a, pair.b).rolling_friction;
  if (coefficient == 0) return;
  for (const CachedPoint& point : state.contacts.of(pair)) {
    const double radius = std::min(world.bodies[pair.a].rolling_radius(point.arm_a, point.normal),
                                   world.bodies[pair.b].rolling_radius(point.arm_b, point.normal));
    const double most =
        coefficient * dot(point.force, point.normal) * state.substep.length / unit_mass;
    if (!(most > 0) || radius == kInfinity) continue;
    const Vec3 rolling = crowd.bodies[pair.a].spin - crowd.bodies[pair.b].spin;
    for (const Vec3& axis : rolling_axes(point.normal, rolling, world.is_planar))
      if (BoundedRow* row = solver.add_row({crowd.bodies[pair.a].slot, crowd.bodies[pair.b].slot},
                                           {}, {radius * axis, -radius * axis}))
        row->bounds = {-most, most};
  }
}

}  // namespace

// Each row's target is the rate that ends a straight path with its joint whole.
void CrowdRows::add_joints(Mechanism& mechanism, const CrowdBodies& crowd, double seconds,
                           double unit_mass, BatchSolver& solver) {
  for (std::size_t i = 0; i < mechanism.rows().size(); ++i) {
    const JointRow& own = mechanism.rows()[i];
    const auto slot_of = [&](std::size_t end) {
      const JointedBody& part = mechanism.bodies[mechanism.states[i].bodies[end]];
      return part.is_dynamic() ? crowd.bodies[*part.object].slot : 0;
    };
    BoundedRow* row = own.kind == JointRow::Kind::Spring
                          ? nullptr
                          : solver.add_row({slot_of(0), slot_of(1)}, own.linear, own.angular);
    if (row == nullptr) continue;
    const bool is_motor = own.kind == JointRow::Kind::Motor;
    row->target =
        is_motor ? own.speed : -std::max(own.value, 0.0) / seconds - seconds / 2 * own.bias;
    if (own.kind == JointRow::Kind::Stop) row->bounds.low = 0;
    if (is_motor)
      row->bounds = {-seconds * own.effort / unit_mass, seconds * own.effort / unit_mass};
    row->impulse = std::clamp(seconds * mechanism.states[i].force / unit_mass, row->bounds.low,
                              row->bounds.high);
    sources_.push_back({&mechanism, i});
  }
}

void CrowdRows::add(StepState& state, const CrowdBodies& crowd, std::span<const PairIndex> pairs,
                    double unit_mass, BatchSolver& solver) {
  World& world = state.world;
  sources_.clear();
  for (Mechanism& mechanism : world.mechanisms) {
    if (!world.bodies[mechanism.moving_object()].is_in_crowd) continue;
    world.load(mechanism, 0);
    add_joints(mechanism, crowd, state.substep.length, unit_mass, solver);
  }
  for (std::size_t i = 0; world.materials.resists_rolling() && i < pairs.size(); ++i)
    add_rolling_rows(state, crowd, state.pairs[pairs[i]], unit_mass, solver);
}

double CrowdRows::take_forces(StepState& state, double unit_mass, BatchSolver& solver) const {
  double work = 0;
  for (std::size_t i = 0; i < sources_.size(); ++i) {
    const auto& [mechanism, index] = sources_[i];
    const BoundedRow& row = solver.rows()[i];
    const JointRow::Kind kind = mechanism->rows()[index].kind;
    RowState& own = mechanism->states[index];
    own.force = unit_mass * row.impulse / state.substep.length;
    own.is_held = kind == JointRow::Kind::Equality ||
                  (kind == JointRow::Kind::Stop && mechanism->is_at_stop(index) && own.force > 0);
    const auto travel = [&](std::uint32_t slot) {
      return BodyVelocity<double>{solver.travel(slot).linear(), solver.travel(slot).angular()};
    };
    if (kind == JointRow::Kind::Motor)
      work += unit_mass * row.impulse * row.velocity(travel(row.a), travel(row.b));
  }
  return work;
}

}  // namespace carom
