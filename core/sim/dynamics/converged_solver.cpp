// The θ-method with θ = ½ (Moreau and Jean). The rows are those of halfway through the step, which
// makes it second order. The unknowns are the changes of velocity, which keep their digits however
// short the step is.

#include "core/sim/dynamics/converged_solver.hpp"

#include "core/sim/contact/constants.hpp"
#include "core/sim/dynamics/constants.hpp"
#include "core/sim/dynamics/pace.hpp"

namespace carom {
namespace {

/// A slip of over so many times what the step can change is solved as if it were that fast, or
/// rounding would swamp the change.
constexpr double kFastestSlip = 1e4;
constexpr int kMaxBrakeRounds = 20;

/// A gap may close by half, so that it ends at rest, and a push never does positive work.
double least_final_opening(double gap, double opening, double seconds) {
  return std::min(0.0, -opening - gap / seconds);
}

}  // namespace

bool comes_to_rest(double gap, double opening, double pressing, double slow, double seconds) {
  return gap <= slow * seconds &&
         squared(opening) + 2 * std::max(pressing, 0.0) * gap <= squared(slow);
}

void ConvergedSolver::note_start(const StepState& state, const IslandSystem& system,
                                 std::span<const PointContact> contacts,
                                 std::span<const std::uint32_t> active) {
  points_.clear();
  point_of_.resize(contacts.size());
  for (const std::uint32_t index : active) {
    const PointContact& contact = contacts[index];
    const Pair& pair = state.pairs[contact.pair];
    point_of_[index] = static_cast<std::uint32_t>(points_.size());
    points_.push_back({.first_velocity = contact.rates.velocity,
                       .first_gap = contact.is_touching() ? 0 : contact.gap,
                       .spin = system.bodies[contact.a].spin - system.bodies[contact.b].spin,
                       .material = state.world.material_of(pair.a, pair.b)});
  }
  first_joints_.clear();
  for (std::uint32_t i = 0; i < system.rows.size(); ++i)
    first_joints_.emplace_back(system.is_at_stop(i) ? 0 : system.rows[i].value, system.rate_of(i));
  speed_ = turn_ = 0;
  for (std::size_t i = 0; i < system.members().size(); ++i) {
    const double spin = length(system.bodies[i].spin);
    speed_ = std::max(speed_, length(system.bodies[i].velocity) +
                                  spin * state.world.bodies[system.members()[i]].collider.radius);
    turn_ = std::max(turn_, seconds_ * spin);
  }
}

void ConvergedSolver::move_halfway(const StepState& state, IslandSystem& system,
                                   std::span<PointContact> contacts,
                                   std::span<const std::uint32_t> active) const {
  for (RigidBody& body : std::span(system.bodies).first(system.members().size())) {
    body.pose.position += seconds_ / 2 * body.velocity;
    if (body.spin != Vec3(0))
      body.set_orientation(from_rotation_vector(seconds_ / 2 * body.spin) * body.orientation);
  }
  system.renew_joint_rows(state, system.time() + seconds_ / 2);
  for (const std::uint32_t index : active) {
    PointContact& contact = contacts[index];
    const auto before = std::tuple(contact.normal, contact.cores, contact.arm);
    if (!contact.update(system.bodies))
      std::tie(contact.normal, contact.cores, contact.arm) = before;
  }
}

double ConvergedSolver::measure_change(const IslandSystem& system,
                                       std::span<const PointContact> contacts,
                                       std::span<const std::uint32_t> active) const {
  double most = 0;
  for (const Twist& change : free_) most = std::max(most, length(change.linear));
  for (const std::uint32_t index : active) {
    const PointContact& contact = contacts[index];
    most =
        std::max({most, seconds_ * length(contact.rates.drift),
                  seconds_ * std::abs(contact.rates.bias), -contact.rates.opening,
                  length(free_[contact.a].at(contact.arm) - free_[contact.b].at(contact.arm_b))});
  }
  for (std::uint32_t i = 0; i < system.rows.size(); ++i) {
    const Row& row = system.rows[i];
    const double rate = first_joints_[i].y;
    const double per_force = seconds_ * system.inverse_mass_of(i);
    most = std::max({most, seconds_ * std::abs(row.bias), std::abs(system.along(i, free_)),
                     row.is(Row::Kind::Equality) ? std::abs(rate)
                     : row.is(Row::Kind::Motor)  ? std::min(std::abs(rate), per_force * row.effort)
                                                 : per_force * std::abs(row.spring_force(rate))});
  }
  return most;
}

void ConvergedSolver::add_joints(const IslandSystem& system) {
  places_.assign(system.rows.size(), std::nullopt);
  efforts_.clear();
  for (std::uint32_t i = 0; i < system.rows.size(); ++i)
    efforts_.push_back(system.rows.effort_of(i, joint_forces_));
  for (std::uint32_t i = 0; i < system.rows.size(); ++i) {
    const Row& own = system.rows[i];
    const auto [gap, opening] = std::pair(first_joints_[i].x, first_joints_[i].y);
    const double last_force = std::exchange(joint_forces_[i], 0);
    const double pressing = change_ / seconds_ + last_force * system.inverse_mass_of(i);
    if (own.is(Row::Kind::Stop) && !(gap == 0 && opening <= 0) &&
        !comes_to_rest(gap, opening, pressing, resting_speed(pressing, own.size, seconds_),
                       seconds_))
      continue;
    BoundedRow* row = problem_.add_row(system.rows.terms_of(i));
    if (row == nullptr) continue;
    places_[i] = static_cast<std::uint32_t>(coasting_.size());
    const double rate = system.rate_of(i);
    coasting_.push_back({rate - seconds_ / 2 * own.bias, rate + seconds_ / 2 * own.bias});
    row->target = -coasting_.back().last;
    if (own.is(Row::Kind::Stop)) {
      row->target += least_final_opening(gap, opening, seconds_);
      row->bounds.low = 0;
    } else if (own.is(Row::Kind::Motor)) {
      row->target = std::clamp(row->target, -kFastestSlip * change_, kFastestSlip * change_);
      row->bounds = {-seconds_ * efforts_[i], seconds_ * efforts_[i]};
    } else if (own.is(Row::Kind::Spring)) {
      row->bounds.low = row->bounds.high = seconds_ * own.spring_force(rate);
    }
    row->impulse = std::clamp(seconds_ * last_force, row->bounds.low, row->bounds.high);
  }
}

void ConvergedSolver::add_contact(const StepState& state, const PointContact& contact,
                                  Point& point) {
  const double twisting_arm =
      point.material.twisting_friction * twisting_radius(state, state.pairs[contact.pair]);
  Constraint& added = problem_.add(
      contact.a, contact.b,
      {contact.normal, contact.arm, contact.arm_b, twisting_arm, false, point.friction_shift},
      point.material.friction);
  const ContactMotion& rates = contact.rates;
  const auto coasting = [&](double rate, double bias) {
    return Coasting{rate - seconds_ / 2 * bias, rate + seconds_ / 2 * bias};
  };
  const Vec3 slip = rates.velocity + cross(point.spin, point.friction_shift);
  point.rows = {coasting(rates.opening, rates.bias),
                coasting(dot(slip, added.rows[1].linear), dot(rates.drift, added.rows[1].linear)),
                coasting(dot(slip, added.rows[2].linear), dot(rates.drift, added.rows[2].linear)),
                coasting(twisting_arm * dot(point.spin, contact.normal),
                         twisting_arm * dot(point.spin, rates.normal_rate))};
  const double most = kFastestSlip * change_;
  const double slip_speed = length(Vec2(point.rows[1].last, point.rows[2].last));
  added.rows[0].target =
      least_final_opening(point.first_gap, point.rows[0].first, seconds_) - point.rows[0].last;
  for (const std::size_t row : {1, 2})
    added.rows[row].target = -point.rows[row].last * (slip_speed > most ? most / slip_speed : 1);
  added.rows[3].target = std::clamp(-point.rows[3].last, -most, most);
  const bool has_friction = point.material.static_friction > 0;
  added.guess(seconds_ * (has_friction ? contact.force
                                       : dot(contact.force, contact.normal) * contact.normal),
              has_friction ? seconds_ * contact.torsion : 0);
}

/// A track's friction follows the forces that have just been found. Returns whether any changed.
bool ConvergedSolver::revise_brakes(const IslandSystem& system) {
  const auto impulse_of = [&](std::uint32_t row) {
    return places_[row] ? problem_.rows.all[*places_[row]].impulse : 0;
  };
  bool has_changed = false;
  for (std::uint32_t i = 0; i < system.rows.size(); ++i) {
    if (system.rows[i].friction == 0 || !places_[i]) continue;
    BoundedRow& row = problem_.rows.all[*places_[i]];
    const double most =
        system.rows[i].friction * length(Vec2(impulse_of(i - 2), impulse_of(i - 1)));
    has_changed |= std::abs(most - row.bounds.high) * row.inverse_mass > error();
    row.bounds = {-most, most};
  }
  return has_changed;
}

bool ConvergedSolver::solve(StepState& state, IslandSystem& system,
                            std::span<PointContact> contacts, std::span<const std::uint32_t> active,
                            std::span<const Twist> free, double seconds, const Accuracy& accuracy) {
  seconds_ = seconds;
  free_.clear();
  for (const Twist& each : free) free_.push_back({seconds * each.linear, seconds * each.angular});
  note_start(state, system, contacts, active);
  gather_friction(contacts, active);
  move_halfway(state, system, contacts, active);
  change_ = measure_change(system, contacts, active);
  tolerance_ = accuracy.tolerance * change_ + kSpeedNoise / 10 * speed_;

  system.load_problem(state.world, problem_);
  system.load_joint_forces(state.world, joint_forces_);
  coasting_.clear();
  add_joints(system);
  for (std::size_t i = 0; i < active.size(); ++i)
    add_contact(state, contacts[active[i]], points_[i]);
  add_rolling_friction(state, contacts);
  const bool is_single = active.size() + problem_.rows.all.size() <= 1;
  const SolverEffort effort{tolerance_, is_single ? SolverEffort().sweeps : accuracy.sweeps};
  bool has_converged = solve_with_static_friction(state, effort);
  for (int round = 0; round < kMaxBrakeRounds && revise_brakes(system); ++round)
    has_converged = solve_with_static_friction(state, effort);
  loss_ = input_ = stored_ = {};
  take_forces(system, contacts, active);
  take_joint_forces(system);
  return has_converged;
}

double ConvergedSolver::change_along(const Constraint& contact, std::size_t row) const {
  return contact.rows[row].velocity(problem_.bodies[contact.a].velocity,
                                    problem_.bodies[contact.b].velocity);
}

// A normal force dissipates only where it stops an approach that the material would not undo. Any
// other work of it is the method's error.
void ConvergedSolver::take_forces(const IslandSystem& system, std::span<PointContact> contacts,
                                  std::span<const std::uint32_t> active) {
  for (std::size_t i = 0; i < active.size(); ++i) {
    PointContact& contact = contacts[active[i]];
    const Constraint& solved = problem_.constraints[i];
    const Point& point = points_[i];
    const bool is_impact = point.material.restitution < 1 &&
                           (point.first_gap > 0 || -point.rows[0].first > kLowestHop * speed_);
    for (std::size_t row = is_impact ? 0 : 1; row < solved.rows.size(); ++row)
      loss_.add(-solved.rows[row].impulse / seconds_, point.rows[row].first,
                point.rows[row].last + change_along(solved, row));
    contact.force = solved.impulse() / seconds_;
    contact.torsion = solved.rows[Constraint::kTorsion].impulse / seconds_;
    const auto carried = [&](std::uint32_t slot) {
      return system.bodies[slot].is_dynamic() ? Vec3(0) : system.bodies[slot].velocity;
    };
    input_.add(dot(contact.force, carried(contact.b) - carried(contact.a)), 1, 1);
  }
  for (std::size_t i = 0; i < coasting_.size(); ++i)
    if (const BoundedRow& row = problem_.rows.all[i]; row.contact)
      loss_.add(-row.impulse / seconds_, coasting_[i].first,
                coasting_[i].last + problem_.velocity_of(row));
}

void ConvergedSolver::take_joint_forces(const IslandSystem& system) {
  for (std::uint32_t i = 0; i < system.rows.size(); ++i) {
    if (!is_active(i)) continue;
    const Row& row = system.rows[i];
    const double force = joint_forces_[i] = problem_.rows.all[*places_[i]].impulse / seconds_;
    const double first = coasting_[*places_[i]].first;
    const double last = final_rate_of(i);
    input_.add(force, -row.time_rate, -row.time_rate);
    input_.add(row.is(Row::Kind::Motor) && row.friction == 0 ? force : row.load, first, last);
    if (row.friction > 0) loss_.add(-force, first, last);
    if (row.is(Row::Kind::Stop) && (first_joints_[i].x > 0 || -first > kLowestHop * speed_))
      loss_.add(-force, first, last);
    stored_.add(row.stiffness * row.value, first, last);
    loss_.add(row.damping * system.rate_of(i), first, last);
  }
}

Twist ConvergedSolver::support_of(std::uint32_t slot) const {
  const BodyVelocity<double>& change = problem_.bodies[slot].velocity;
  return {(change.linear - free_[slot].linear) / seconds_,
          (change.angular - free_[slot].angular) / seconds_};
}

double ConvergedSolver::final_rate_of(std::uint32_t row) const {
  return coasting_[*places_[row]].last + problem_.velocity_of(problem_.rows.all[*places_[row]]);
}

ConvergedSolver::Outcome ConvergedSolver::outcome_of(std::size_t place) const {
  const Constraint& solved = problem_.constraints[place];
  Outcome outcome{{},
                  points_[place].spin + problem_.bodies[solved.a].velocity.angular -
                      problem_.bodies[solved.b].velocity.angular};
  for (std::size_t row = 0; row < Constraint::kTorsion; ++row)
    outcome.velocity +=
        (points_[place].rows[row].last + change_along(solved, row)) * solved.rows[row].linear;
  return outcome;
}

}  // namespace carom
