#pragma once

#include "core/sim/dynamics/converged_solver.hpp"
#include "core/sim/dynamics/held_loads.hpp"

namespace carom {

/// What the contacts and joints of a converged step do to the ledger.
struct ConvergedWork {
  double start = 0;  ///< on the solver's clock
  double seconds = 1;
  Power loss;
  Power input;
};

/// One step of second order for bodies that touch or are jointed. Each gets a parabola, under its
/// held load and the steady forces of the converged solver. Its members are scratch buffers.
class ConvergedStep {
 public:
  struct Accuracy {
    ConvergedSolver::Accuracy solver;
    /// A step is taken again, shorter, if it would put the ledger out by this share of the
    /// `energy`, or sink a contact. One of no more than the `shortest` seconds is not checked.
    double energy_error = 0;
    double energy = kInfinity;
    double shortest = kInfinity;
  };

  /// The system's members must have their held loads. Whatever touches and closes is stopped, if
  /// `impacts_are_solved` for this instant; otherwise the plan ends at once, for them.
  Plan take(StepState& state, IslandSystem& system, FixedStep step, const Accuracy& accuracy,
            bool impacts_are_solved, ConvergedWork& work);

  /// The speed that its answer may be wrong by.
  double error() const { return solver_.error(); }

 private:
  bool find_contacts(StepState& state, IslandSystem& system, double seconds);
  bool part_overlaps(StepState& state, IslandSystem& system);
  bool choose_active(const StepState& state, const IslandSystem& system, double seconds,
                     double energy, bool impacts_are_solved);
  bool solve(StepState& state, IslandSystem& system, const FixedStep& step,
             const Accuracy& accuracy, bool impacts_are_solved);
  double error_after(const StepState& state, IslandSystem& system, double elapsed, double seconds,
                     const Accuracy& accuracy) const;
  bool release_crushed(StepState& state, const IslandSystem& system) const;
  void store_forces(StepState& state, const IslandSystem& system);
  double time_to_touch(const IslandSystem& system) const;

  ConvergedSolver solver_;
  ConstraintSolver correction_;
  ConstraintProblem problem_;
  std::vector<PointContact> contacts_;
  std::vector<std::uint32_t> active_;
  std::vector<Twist> accelerations_;
  std::vector<Vec3> torques_;
  std::pair<std::vector<RigidBody>, std::vector<PointContact>> first_;  ///< as the step began
  std::vector<Vec2> stops_;  ///< each joint's row's value and rate, at the start
  std::vector<CachedPoint> stored_;
};

/// Ends such a step for bodies that have been advanced: books its work and that of their held
/// loads, and mends the drift of those that are `constrained` by joints.
void finish_converged_step(StepState& state, std::span<const BodyIndex> members,
                           std::span<const BodyIndex> constrained, const ConvergedWork& work,
                           IslandSystem& system);

}  // namespace carom
