#include "core/sim/methods/stepped/heap_joints.hpp"

#include "core/sim/dynamics/constants.hpp"

namespace carom {

void HeapJoints::load(const StepState& state, const Island& island) {
  jointed_.clear();
  if (!state.world.mechanisms.empty())
    std::ranges::copy_if(island.members, std::back_inserter(jointed_),
                         [&](BodyIndex member) { return state.world.is_jointed(member); });
  system_.load(state, jointed_, {});
}

double HeapJoints::longest_step(World& world) const {
  double spin = 0;
  for (const RigidBody& body : system_.bodies) spin = std::max(spin, length(body.spin));
  system_.check_drives(world, kRoughDriveMiss);
  return std::min(kLongestFixedTurn / checked_spring_rate(world, system_), 1 / spin);
}

// Each row's target is the rate that ends a straight path with its joint as it was.
void HeapJoints::add_rows(StepState& state, HeapBodies& heap, std::span<const MemberState> states,
                          double time, double seconds, BatchSolver& solver) {
  const auto place_of = [&](std::uint32_t body) {
    return heap.place_of(state.world, jointed_[body]);
  };
  for (std::uint32_t i = 0; time > state.now && i < jointed_.size(); ++i) {
    const MemberState& own = states[place_of(i)];
    RigidBody& body = system_.bodies[i];
    std::tie(body.pose.position, body.velocity) = std::tie(own.position, own.velocity);
    body.set_orientation(own.orientation);
    body.spin = body.inverse_inertia * own.angular_momentum;
  }
  if (time > state.now) system_.renew_joint_rows(state, time);
  system_.load_joint_forces(state.world, forces_);
  sources_.clear();
  solver.clear_rows();
  const double to_impulse = seconds / heap.unit_mass;
  for (std::uint32_t i = 0; i < system_.rows.size(); ++i) {
    const Row& own = system_.rows[i];
    terms_.clear();
    for (const auto& [body, linear, angular] : system_.rows.terms_of(i))
      if (body < jointed_.size()) terms_.push_back({heap.slot_of(place_of(body)), linear, angular});
    PackedRows::Row* row = solver.add_row(terms_);
    if (row == nullptr) continue;
    sources_.push_back(i);
    const double room = own.is(Row::Kind::Stop) ? std::max(own.value, 0.0) : 0;
    Interval bounds{own.is(Row::Kind::Stop) ? 0 : -kInfinity, kInfinity};
    if (own.is(Row::Kind::Motor)) {
      bounds.high = system_.rows.effort_of(i, forces_);
      bounds.low = -bounds.high;
    }
    if (own.is(Row::Kind::Spring)) bounds.low = bounds.high = own.spring_force(system_.rate_of(i));
    row->target = static_cast<float>(-own.time_rate - seconds / 2 * own.bias - room / seconds);
    row->drift = static_cast<float>((room - own.value) / seconds);
    row->low = static_cast<float>(to_impulse * bounds.low);
    row->high = static_cast<float>(to_impulse * bounds.high);
    row->impulse = std::clamp(static_cast<float>(to_impulse * forces_[i]), row->low, row->high);
  }
}

// A joint's equalities pass impacts on and lose nothing, so any work of theirs is error.
HeapJoints::Work HeapJoints::take_forces(World& world, double unit_mass, double seconds,
                                         BatchSolver& solver) {
  const std::span<const PackedRows::Row> rows = solver.rows().all();
  Work work;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const double impulse = unit_mass * rows[i].impulse;
    const double speed = solver.mean_velocity(rows[i]);
    const Row& row = system_.rows[sources_[i]];
    forces_[sources_[i]] = impulse / seconds;
    work.input +=
        impulse * (row.is(Row::Kind::Motor) && row.friction == 0 ? speed : -row.time_rate) +
        seconds * row.load * speed;
    if (row.is(Row::Kind::Stop) || row.friction > 0) work.loss -= impulse * speed;
    if (row.damping > 0) work.loss += seconds * row.damping * system_.rate_of(sources_[i]) * speed;
  }
  system_.store_joint_forces(world, forces_);
  return work;
}

void HeapJoints::project(StepState& state, const Island& island) {
  load(state, island);
  bool has_drifted = false;
  for (std::uint32_t i = 0; i < system_.rows.size(); ++i) {
    const Row& row = system_.rows[i];
    const double error = row.is(Row::Kind::Equality) ? std::abs(row.value)
                         : row.is(Row::Kind::Stop)   ? -row.value
                                                     : 0;
    has_drifted = has_drifted || error > stepped::kLargestJointError * row.size;
  }
  if (!has_drifted) return;
  system_.project_onto_joints(state);
  system_.store(state.world);
}

}  // namespace carom
