// Lagrange's multipliers for a mechanism's accelerations, and projection onto its joints' manifold
// (Eich, 1993), all through the matrix J·M⁻¹·Jᵀ.

#include "core/sim/joints/mechanism.hpp"

namespace carom {
namespace {

using RowKind = JointRow::Kind;

/// A row is redundant if the others leave under this share of its inverse effective mass.
constexpr double kRedundantShare = 1e-11;
/// Off the manifold, only if they leave no more than rounding does.
constexpr double kRoundingShare = 1e-14;
/// A stop acts within this share of its joint's size.
constexpr double kStopBand = 1e-9;
/// Positions are projected until their error is this share of a joint's size and its coordinates.
constexpr double kProjectionTolerance = 1e-14;
constexpr int kMaxProjections = 8;
/// From afar each step gives by a share that falls with the error, and turns by at most so many
/// radians.
constexpr double kAssemblySoftness = 1e-6;
constexpr double kLongestAssemblyTurn = 0.3;
constexpr int kMaxAssemblySteps = 200;
/// After so many rounds, stops and motors change one at a time, which always ends (Murty, 1974).
constexpr std::size_t kRoundsOfManyChanges = 4;
/// A force or an acceleration of the wrong sign counts from this share of the largest.
constexpr double kHoldTolerance = 1e-10;

}  // namespace

void Mechanism::factor(Rank rank, double softness) {
  const auto is_used = [&](std::uint32_t row) {
    return states[row].is_held && (rank == Rank::Find || !states[row].is_redundant);
  };
  matrix_.clear();
  for (std::size_t body = 1; body < bodies.size(); ++body) {
    used_.clear();
    for (const auto [row, end] : sides_[body])
      if (is_used(row)) used_.push_back({rows_[row].linear[end], rows_[row].angular[end], row});
    for (auto side = used_.begin(); side != used_.end(); ++side) {
      const Vec3 shift = bodies[body].inverse_mass * side->linear;
      const Vec3 turn = inverse_inertias_[body] * side->angular;
      double* column = matrix_.column(side->row);
      for (auto other = side; other != used_.end(); ++other)
        column[other->row - side->row] += dot(shift, other->linear) + dot(turn, other->angular);
    }
  }
  for (std::uint32_t row = 0; softness > 0 && row < rows_.size(); ++row)
    *matrix_.column(row) *= 1 + softness;
  matrix_.factor(rank == Rank::Find ? kRedundantShare : kRoundingShare);
  for (std::uint32_t row = 0; rank == Rank::Find && row < rows_.size(); ++row)
    states[row].is_redundant = states[row].is_held && matrix_.is_left_out(row);
}

void Mechanism::add_response(Vec3 JointedBody::*linear, Vec3 JointedBody::*angular) {
  for (std::size_t i = 1; i < bodies.size(); ++i) {
    Vec3 force;
    Vec3 torque;
    for (const auto [row, end] : sides_[i]) {
      if (amounts_[row] == 0) continue;
      force += amounts_[row] * rows_[row].linear[end];
      torque += amounts_[row] * rows_[row].angular[end];
    }
    bodies[i].*linear += bodies[i].inverse_mass * force;
    bodies[i].*angular += inverse_inertias_[i] * torque;
  }
}

void Mechanism::accelerate() {
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    if (rows_[i].kind == RowKind::Spring) states[i].force = spring_force(i);
    for (std::size_t end = 0; end < 2 && !states[i].is_held; ++end) {
      const std::uint32_t body = states[i].bodies[end];
      bodies[body].acceleration +=
          states[i].force * bodies[body].inverse_mass * rows_[i].linear[end];
      bodies[body].spin_rate += states[i].force * (inverse_inertias_[body] * rows_[i].angular[end]);
    }
  }
  for (std::size_t i = 0; i < rows_.size(); ++i)
    amounts_[i] = states[i].is_held && !matrix_.is_left_out(static_cast<std::uint32_t>(i))
                      ? -acceleration_of(i)
                      : 0;
  matrix_.solve(amounts_);
  add_response(&JointedBody::acceleration, &JointedBody::spin_rate);
  for (std::size_t i = 0; i < rows_.size(); ++i)
    if (states[i].is_held) states[i].force = amounts_[i];
}

void Mechanism::set_aside_idle_rows() {
  const auto is_flat = [](const Vec3& shift, const Vec3& turn) {
    return shift.z == 0 && turn == about_z(turn);
  };
  const auto is_idle = [&](std::size_t i) {
    const JointRow& row = rows_[i];
    return row.kind == RowKind::Equality && states[i].force == 0 && row.value == 0 &&
           in_plane(row.linear[0]) == Vec3(0) && in_plane(row.linear[1]) == Vec3(0) &&
           row.angular[0].z == 0 && row.angular[1].z == 0;
  };
  for (const JointedBody& body : bodies)
    if (!is_flat(body.velocity, body.spin) || !is_flat(body.acceleration, body.spin_rate)) return;
  for (std::size_t i = 0; i < rows_.size(); ++i)
    if (!is_idle(i) && !(is_flat(rows_[i].linear[0], rows_[i].angular[0]) &&
                         is_flat(rows_[i].linear[1], rows_[i].angular[1])))
      return;
  for (std::size_t i = 0; i < rows_.size(); ++i)
    states[i].is_redundant = states[i].is_redundant || is_idle(i);
}

bool Mechanism::is_at_stop(std::size_t row, double seconds) const {
  return rows_[row].kind == RowKind::Stop &&
         rows_[row].value + seconds * std::min(rate_of(row), 0.0) <= kStopBand * size_of(row);
}

/// Lets go of the rows whose force is out of bounds, and holds those that need it. Returns whether
/// there were any.
bool Mechanism::revise_holds(double slow, bool one_at_a_time) {
  double strongest = 0;
  for (const RowState& state : states) strongest = std::max(strongest, std::abs(state.force));
  bool has_changed = false;
  for (std::size_t i = 0; i < rows_.size() && !(has_changed && one_at_a_time); ++i) {
    const JointRow& row = rows_[i];
    RowState& state = states[i];
    const bool is_motor = row.kind == RowKind::Motor;
    if (!(is_motor || is_at_stop(i)) || std::abs(rate_of(i) - row.speed) > slow) continue;
    const double bounded =
        is_motor ? std::clamp(state.force, -row.effort, row.effort) : std::max(state.force, 0.0);
    const double excess = state.is_held ? std::abs(state.force - bounded)
                                        : (is_motor ? glm::sign(state.force) : -1) *
                                              acceleration_of(i) / inverse_effective_mass(i);
    if (!(excess > kHoldTolerance * strongest)) continue;
    std::tie(state.is_held, state.force) = std::pair(!state.is_held, bounded);
    has_changed = true;
  }
  return has_changed;
}

void Mechanism::choose_holds(double slow) {
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    const JointRow& row = rows_[i];
    if (row.kind != RowKind::Stop && row.kind != RowKind::Motor) continue;
    const double lag = row.speed - rate_of(i);
    states[i].is_held = (row.kind == RowKind::Motor || is_at_stop(i)) && std::abs(lag) <= slow;
    states[i].force = std::copysign(row.effort, lag);
  }
  const std::vector<JointedBody> free = bodies;
  for (std::size_t round = 0;; ++round) {
    factor(Rank::Find);
    accelerate();
    if (round == kRoundsOfManyChanges + 2 * rows_.size() ||
        !revise_holds(slow, round >= kRoundsOfManyChanges))
      return;
    bodies = free;
  }
}

double Mechanism::error_of(std::size_t row) const {
  const RowKind kind = rows_[row].kind;
  const double value = rows_[row].value / size_of(row);
  return kind == RowKind::Equality ? std::abs(value)
         : kind == RowKind::Stop   ? std::max(-value, 0.0)
                                   : 0;
}

/// One step of Gauss and Newton's method. Returns false if none is needed.
bool Mechanism::step_toward_manifold(double softness) {
  bool is_needed = false;
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    RowState& state = states[i];
    const double tolerance =
        kProjectionTolerance * (size_of(i) + largest(abs(bodies[state.bodies[0]].position) +
                                                     abs(bodies[state.bodies[1]].position)));
    state.is_held =
        state.is_held || (rows_[i].kind == RowKind::Stop && rows_[i].value < -tolerance);
    amounts_[i] = -rows_[i].value;
    is_needed =
        is_needed || (state.is_held && !state.is_redundant && std::abs(rows_[i].value) > tolerance);
  }
  if (!is_needed) return false;
  factor(Rank::Keep, softness);
  matrix_.solve(amounts_);
  for (JointedBody& body : bodies)
    body.acceleration = body.spin_rate = {};  // which stand in for the moves
  add_response(&JointedBody::acceleration, &JointedBody::spin_rate);
  double turn = kLongestAssemblyTurn;
  for (const JointedBody& body : bodies) turn = std::max(turn, length(body.spin_rate));
  for (JointedBody& body : bodies) {
    body.position += kLongestAssemblyTurn / turn * body.acceleration;
    if (body.spin_rate != Vec3(0))
      body.orientation = normalize(
          from_rotation_vector(kLongestAssemblyTurn / turn * body.spin_rate) * body.orientation);
  }
  update_rows();
  return true;
}

double Mechanism::project() {
  update_rows();
  for (int round = 0; round < kMaxProjections && step_toward_manifold(0);) ++round;
  note_pose();
  for (std::size_t i = 0; i < rows_.size();
       ++i)  // one that was only pushed back is left to the impact law
    if (rows_[i].kind == RowKind::Stop && states[i].force == 0) states[i].is_held = false;
  return project_velocities();
}

double Mechanism::project_velocities() {
  factor(Rank::Find);
  for (std::size_t i = 0; i < rows_.size(); ++i) amounts_[i] = rows_[i].speed - rate_of(i);
  matrix_.solve(amounts_);
  add_response(&JointedBody::velocity, &JointedBody::spin);
  double work = 0;
  for (std::size_t i = 0; i < rows_.size(); ++i) work += amounts_[i] * rows_[i].speed;
  return work;
}

// An active set: a stop that would have to push is let go, and one that is left closing is held.
double Mechanism::stop_jerks(double seconds) {
  const std::vector<JointedBody> arriving = bodies;
  const std::vector<RowState> holds = states;
  std::vector<double> rates;
  std::vector<std::size_t> stops;
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    rates.push_back(rate_of(i));
    if (is_at_stop(i, seconds)) stops.push_back(i);
    states[i].is_held = rows_[i].kind == RowKind::Equality || is_at_stop(i, seconds);
  }
  const double slow = kHoldTolerance * top_speed();
  for (std::size_t round = 0, changes = 1;
       changes > 0 && round <= kRoundsOfManyChanges + 2 * rows_.size(); ++round) {
    bodies = arriving;
    project_velocities();
    changes = 0;
    for (const std::size_t i : stops)
      if ((states[i].is_held ? amounts_[i] * inverse_effective_mass(i) : rate_of(i)) < -slow &&
          (changes++ == 0 || round < kRoundsOfManyChanges))
        states[i].is_held = !states[i].is_held;
  }
  double lost = 0;
  for (std::size_t i = 0; i < rows_.size(); ++i) lost -= amounts_[i] * (rates[i] + rate_of(i)) / 2;
  states = holds;
  return std::max(lost, 0.0);
}

std::size_t Mechanism::worst_row() const {
  std::size_t found = 0;
  for (std::size_t i = 1; i < rows_.size(); ++i) found = error_of(i) > error_of(found) ? i : found;
  return found;
}

std::size_t Mechanism::assemble() {
  const auto hold_equalities = [&] {
    for (std::size_t i = 0; i < rows_.size(); ++i)
      std::tie(states[i].is_held, states[i].is_redundant) =
          std::pair(rows_[i].kind == RowKind::Equality, false);
  };
  update_rows();
  hold_equalities();
  for (int step = 0;
       step < kMaxAssemblySteps &&
       step_toward_manifold(std::clamp(error_of(worst_row()), kRedundantShare, kAssemblySoftness));
       ++step)
    note_pose();
  hold_equalities();
  return worst_row();
}

}  // namespace carom
