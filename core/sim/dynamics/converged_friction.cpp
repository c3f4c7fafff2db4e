// Friction in the converged solver: patches that twist, rolling, and breaking away.

#include "core/sim/contact/constants.hpp"
#include "core/sim/dynamics/constants.hpp"
#include "core/sim/dynamics/converged_solver.hpp"

namespace carom {
namespace {

/// Each round lets go of the patches that slip, which may load others past their limit.
constexpr int kMaxFrictionRounds = 6;
/// A patch is at rest if it slips at under this share of what a step can change.
constexpr double kRestingSlip = 1e-3;

}  // namespace

// A patch pushes by its corners, which would resist twisting too well. So their friction acts
// nearer to the centre of pressure, at the patch's mean distance from it.
void ConvergedSolver::gather_friction(std::span<const PointContact> contacts,
                                      std::span<const std::uint32_t> active) {
  patches_.find(contacts, active);
  for (const Patch& patch : patches_.all) {
    const std::span<const std::uint32_t> own = patches_.points_of(patch);
    if (patch.dimensions == 0 || points_[point_of_[own[0]]].material.static_friction == 0) continue;
    shape_.measure(patches_, patch, contacts, {});
    double load = 0;
    Vec3 moment;
    double reach = 0;
    for (const std::uint32_t index : own) {
      const double force = std::max(dot(contacts[index].force, contacts[index].normal), 0.0);
      load += force;
      moment += force * contacts[index].arm;
      reach += distance(contacts[index].arm, shape_.arm) / patch.count;
    }
    const Vec3 centre = load > 0 ? moment / load : shape_.arm;
    const double share = 1 - std::min(shape_.mean_distance() / reach, 1.0);
    for (const std::uint32_t index : own)
      points_[point_of_[index]].friction_shift =
          share * across(centre - contacts[index].arm, contacts[index].normal);
  }
}

// A point is resisted about the axis that it rolls on, or else would, and across that. A line rolls
// only about itself, and a face not at all.
void ConvergedSolver::add_rolling_friction(const StepState& state,
                                           std::span<const PointContact> contacts) {
  for (const Patch& patch : patches_.all) {
    for (const std::uint32_t index : patches_.points_of(patch)) {
      const PointContact& contact = contacts[index];
      const Point& point = points_[point_of_[index]];
      if (point.material.rolling_friction == 0 || patch.dimensions == 2) break;
      const double radius =
          rolling_radius(state.world, state.pairs[contact.pair], contact.cached());
      const Vec3 rolling =
          patch.dimensions == 1
              ? contacts[patch.basis[1]].arm - contacts[patch.basis[0]].arm
              : radius * point.spin +
                    cross(contact.normal, free_[contact.a].linear - free_[contact.b].linear);
      const Vec3 first = unit_or(across(rolling, contact.normal), perpendicular(contact.normal));
      const std::array axes{state.world.is_planar ? Vec3(0, 0, 1) : first,
                            cross(contact.normal, first)};
      for (std::size_t i = 0; i < (state.world.is_planar ? 1 : 2 - patch.dimensions); ++i) {
        const Vec3 about = radius * axes[i];
        BoundedRow* row = problem_.add_row(
            std::array{RowTerm{contact.a, {}, about}, RowTerm{contact.b, {}, -about}});
        if (row == nullptr) continue;
        coasting_.push_back({dot(about, point.spin), dot(about, point.spin)});
        row->target = -coasting_.back().last;
        row->bounds = {-point.material.rolling_friction, point.material.rolling_friction};
        row->contact = point_of_[index];
      }
    }
  }
}

void ConvergedSolver::set_friction_state(std::size_t patch, FrictionState next) {
  friction_states_[patch] = next;
  for (const std::uint32_t index : patches_.points_of(patches_.all[patch])) {
    const PairMaterial& material = points_[point_of_[index]].material;
    Constraint& contact = problem_.constraints[point_of_[index]];
    contact.friction =
        next == FrictionState::Holding ? material.static_friction : material.friction;
    // The solver skips the rows of a contact without friction, so it would not take these back.
    if (contact.friction == 0)
      for (ConstraintRow<double>& row : std::span(contact.rows).subspan(1)) row.impulse = 0;
  }
}

/// A patch that holds and yet slips breaks away as a whole. One that stops or turns back passes
/// through rest, and may stay there. Returns whether any changed.
bool ConvergedSolver::revise_friction_states() {
  bool has_changed = false;
  for (std::size_t i = 0; i < friction_states_.size(); ++i) {
    const std::span<const std::uint32_t> own = patches_.points_of(patches_.all[i]);
    const PairMaterial& material = points_[point_of_[own[0]]].material;
    if (material.static_friction == material.friction ||
        friction_states_[i] == FrictionState::BrokenAway)
      continue;
    double fastest = 0;
    double onward = 0;
    for (const std::uint32_t index : own) {
      const Constraint& solved = problem_.constraints[point_of_[index]];
      if (solved.rows[0].impulse <= 0) continue;
      const Vec3 slip = across(outcome_of(point_of_[index]).velocity, solved.rows[0].linear);
      fastest = std::max(fastest, length(slip));
      onward += dot(slip, points_[point_of_[index]].first_velocity);
    }
    if (fastest <= 10 * error() || (friction_states_[i] == FrictionState::Sliding && onward > 0))
      continue;
    set_friction_state(i, friction_states_[i] == FrictionState::Holding ? FrictionState::BrokenAway
                                                                        : FrictionState::Holding);
    has_changed = true;
  }
  return has_changed;
}

bool ConvergedSolver::solve_with_static_friction(StepState& state, const SolverEffort& effort) {
  const double still = kRestingSlip * change_ + (kStillShare + squared(turn_)) * speed_;
  friction_states_.resize(patches_.all.size());
  for (std::size_t i = 0; i < friction_states_.size(); ++i) {
    const auto is_still = [&](std::uint32_t index) {
      const Point& point = points_[point_of_[index]];
      return length(Vec2(point.rows[1].first, point.rows[2].first)) <= still;
    };
    set_friction_state(i, std::ranges::all_of(patches_.points_of(patches_.all[i]), is_still)
                              ? FrictionState::Holding
                              : FrictionState::Sliding);
  }
  for (int round = 1;; ++round) {
    for (std::size_t i = 0; i < free_.size(); ++i)
      std::tie(problem_.bodies[i].velocity.linear, problem_.bodies[i].velocity.angular) =
          std::tie(free_[i].linear, free_[i].angular);
    const bool has_converged = solver_.solve(problem_, effort, state.work);
    if (round == kMaxFrictionRounds || !revise_friction_states()) return has_converged;
  }
}

}  // namespace carom
