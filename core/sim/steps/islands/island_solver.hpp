#pragma once

#include "core/sim/steps/constraints/impact_solver.hpp"
#include "core/sim/steps/islands/friction.hpp"
#include "core/sim/steps/islands/island.hpp"
#include "core/sim/steps/islands/joint_rows.hpp"

namespace carom {

/// A change of velocity that corrects for a force having changed during a substep.
struct Kick {
  BodyIndex body = 0;
  Vec3 velocity;
  Vec3 spin;
};

/// Settles what happens where bodies touch, exactly: first the impacts of this instant, then the
/// steady forces that hold the resting contacts until something changes. It keeps nothing but
/// memory.
class IslandSolver {
 public:
  /// For the island of a body, or of a pair that has met or is due for review. Returns whether
  /// it should become a crowd, which takes a new substep.
  bool solve(StepState& state, BodyIndex seed, std::optional<PairIndex> cause);
  /// For a pair of which one is in a crowd. Only the two take the blow.
  void strike_crowd(StepState& state, PairIndex pair);

  /// Lets the resting contacts answer kicks that their bodies have just had, as they would have
  /// answered the same change of force over the last `seconds`.
  void project_kicks(StepState& state, std::span<const Kick> kicks, double seconds);

  /// Of the last solve.
  const Island& island() const { return island_; }
  ManifoldBuilder& manifolds() { return island_.manifolds; }

 private:
  // island_solver.cpp
  bool is_too_costly(const StepState& state) const;
  bool join_crowd(StepState& state, std::optional<PairIndex> cause);
  bool solve_impacts(StepState& state);
  void stop_jerks(StepState& state);

  // heating.cpp
  bool leave_hot_walls(StepState& state);
  double heat_free_ball(World& world, const BodyState& ball, const Vec3& normal,
                        double temperature);
  double heat_jointed_ball(StepState& state, BodyIndex ball, const Vec3& normal,
                           double temperature);

  bool find_jerks(const StepState& state);
  void take_velocities(World& world);
  bool count_work(StepState& state, double work, bool is_struck);
  void record(StepState& state, const PairBounce& bounce) const;
  void book_impulses(StepState& state) const;

  // resting_forces.cpp
  void part_overlaps(StepState& state);
  void solve_resting(StepState& state, std::optional<PairIndex> cause, bool is_struck);
  double choose_active(const StepState& state);
  bool find_forces(StepState& state, double seconds);
  void add_contact(const StepState& state, const Island::Point& point, double seconds);
  bool is_left_to_smooth_motion(StepState& state);
  void apply_forces(StepState& state, double seconds);
  void store_points(StepState& state, double seconds);
  double time_to_touch(const StepState& state, const Island::Point& point) const;

  Island island_;
  ImpactSolver impacts_;
  ConstraintSolver solver_;
  ConstraintProblem problem_;
  std::vector<TouchingPoint> touching_;
  std::vector<BoundedRow> joint_rows_;
  double least_jerk_ = 0;
  SteadyJoints joints_;
  StaticFriction static_friction_;
  std::vector<std::size_t> active_;  ///< the points in `problem_`
  std::vector<BodyVelocity<double>> free_;
  std::vector<CachedPoint> stored_;
  std::vector<BodyIndex> nearby_;
};

}  // namespace carom
