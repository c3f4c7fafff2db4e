#include "core/sim/steps/islands/joint_rows.hpp"

#include "core/geometry/roots.hpp"

namespace carom {
namespace {

/// A stop that is touched, but let go, is looked at again once it has sunk by this share of its
/// joint's size.
constexpr double kStopSlop = 1e-10;

bool is_reached(const StepState& state, const Mechanism& mechanism, std::size_t row) {
  return mechanism.is_at_stop(row, 2 * kShortestStop * state.substep.nominal);
}

}  // namespace

std::optional<BoundedRow> bounded_row(const World& world, const Mechanism& mechanism,
                                      std::size_t row, std::span<const SolverBody> bodies) {
  const JointRow& own = mechanism.rows()[row];
  const auto slot_of = [&](std::size_t end) {
    const JointedBody& part = mechanism.bodies[mechanism.states[row].bodies[end]];
    return part.is_dynamic() ? world.bodies[*part.object].slot
                             : static_cast<std::uint32_t>(bodies.size() - 1);
  };
  BoundedRow found = row_between(bodies, {slot_of(0), slot_of(1)}, own.linear, own.angular);
  if (own.kind == JointRow::Kind::Stop) found.bounds.low = 0;
  const bool is_redundant =
      own.kind == JointRow::Kind::Equality && mechanism.states[row].is_redundant;
  return is_redundant || found.effective_mass == 0 ? std::nullopt : std::optional(found);
}

void add_rigid_rows(const StepState& state, const Mechanism& mechanism,
                    std::span<const SolverBody> bodies, std::vector<BoundedRow>& rows) {
  for (std::size_t i = 0; i < mechanism.rows().size(); ++i)
    if (mechanism.rows()[i].kind == JointRow::Kind::Equality || is_reached(state, mechanism, i))
      if (const std::optional<BoundedRow> row = bounded_row(state.world, mechanism, i, bodies))
        rows.push_back(*row);
}

double slow_speed(const StepState& state, const Mechanism& mechanism) {
  double pull = 0;
  for (const JointedBody& part : mechanism.bodies)
    if (part.is_dynamic())
      pull = std::max(pull, squared(state.world.bodies[*part.object].load.acceleration));
  return kJointSpeedTolerance * (mechanism.top_speed() + state.substep.nominal * std::sqrt(pull));
}

void watch_stops(StepState& state, const Mechanism& mechanism) {
  for (std::size_t i = 0; i < mechanism.rows().size(); ++i)
    if (const JointRow& row = mechanism.rows()[i];
        row.kind == JointRow::Kind::Stop && !mechanism.states[i].is_held)
      state.stop_within(time_to_close(std::max(row.value, 0.0) + kStopSlop * mechanism.size_of(i),
                                      mechanism.rate_of(i), mechanism.acceleration_of(i)));
}

namespace {

void choose_held_rows(StepState& state, Mechanism& mechanism) {
  const double slow = slow_speed(state, mechanism);
  for (std::size_t i = 0; i < mechanism.rows().size(); ++i) {
    const JointRow::Kind kind = mechanism.rows()[i].kind;
    RowState& own = mechanism.states[i];
    own.is_held = kind == JointRow::Kind::Stop
                      ? is_reached(state, mechanism, i) && mechanism.rate_of(i) <= slow
                      : kind != JointRow::Kind::Spring;
    if (!own.is_held && kind == JointRow::Kind::Stop) own.force = 0;
  }
}

void move_to_midpoint(const World& world, Mechanism& mechanism, double seconds) {
  for (JointedBody& part : mechanism.bodies) {
    if (!part.is_dynamic()) continue;
    const BodyState& body = world.bodies[*part.object];
    part.position += seconds / 2 * (part.velocity + seconds / 2 * body.motion.path.acceleration);
    part.orientation = body.orientation_after(seconds / 2);
  }
  mechanism.update_rows();
}

}  // namespace

// The midpoint rule: an equality's mean velocity over the interval is zero.
void SteadyJoints::add_rows(StepState& state, std::span<const std::uint32_t> mechanisms,
                            double seconds, ConstraintProblem& problem) {
  sources_.clear();
  for (const std::uint32_t index : mechanisms) {
    Mechanism& mechanism = state.world.mechanisms[index];
    state.world.load(mechanism, state.now);
    rates_.clear();
    for (std::size_t i = 0; i < mechanism.rows().size(); ++i)
      rates_.push_back(mechanism.rate_of(i));
    choose_held_rows(state, mechanism);
    move_to_midpoint(state.world, mechanism, seconds);
    for (std::size_t i = 0; i < mechanism.rows().size(); ++i) {
      std::optional<BoundedRow> row = mechanism.states[i].is_held
                                          ? bounded_row(state.world, mechanism, i, problem.bodies)
                                          : std::nullopt;
      if (!row) continue;
      const JointRow& own = mechanism.rows()[i];
      const double rate = mechanism.rate_of(i);
      row->target = own.kind == JointRow::Kind::Motor ? own.speed + rates_[i] - rate : -rate;
      if (own.kind == JointRow::Kind::Motor)
        row->bounds = {-seconds * own.effort, seconds * own.effort};
      row->impulse =
          std::clamp(seconds * mechanism.states[i].force, row->bounds.low, row->bounds.high);
      problem.rows.push_back(*row);
      sources_.push_back({index, i, rate});
    }
  }
}

void SteadyJoints::take_forces(StepState& state, std::span<const std::uint32_t> mechanisms,
                               double seconds, const ConstraintProblem& problem) {
  World& world = state.world;
  for (std::size_t i = 0; i < sources_.size(); ++i) {
    const BoundedRow& row = problem.rows[i];
    Mechanism& mechanism = world.mechanisms[sources_[i].mechanism];
    RowState& own = mechanism.states[sources_[i].row];
    const JointRow::Kind kind = mechanism.rows()[sources_[i].row].kind;
    own.force = row.impulse / seconds;
    own.is_held =
        kind == JointRow::Kind::Equality || (kind == JointRow::Kind::Stop && own.force > 0);
    const JointedBody& driven =
        mechanism.bodies[own.bodies[mechanism.bodies[own.bodies[0]].is_dynamic() ? 0 : 1]];
    if (kind == JointRow::Kind::Motor)
      world.bodies[*driven.object].carried_power +=
          own.force *
          (sources_[i].rate +
           row.velocity(problem.bodies[row.a].velocity, problem.bodies[row.b].velocity)) /
          2;
  }
  for (const std::uint32_t index : mechanisms) {
    Mechanism& mechanism = world.mechanisms[index];
    world.load(mechanism, state.now);
    for (JointedBody& part : mechanism.bodies) {
      if (!part.is_dynamic()) continue;
      BodyState& body = world.bodies[*part.object];
      body.is_supported = true;
      std::tie(part.acceleration, part.spin_rate) =
          std::pair(body.motion.path.acceleration,
                    body.spin_rate(part.orientation, part.spin, body.motion.torque));
    }
    watch_stops(state, mechanism);
  }
}

}  // namespace carom
