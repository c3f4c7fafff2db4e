#pragma once

#include "core/sim/dynamics/impact_solver.hpp"
#include "core/sim/dynamics/island_system.hpp"
#include "core/sim/dynamics/pace.hpp"

namespace carom {

/// The impacts of one instant, among bodies that touch each other. Its members are scratch buffers.
class Impacts {
 public:
  /// Finds where the system's pairs touch. A hop of under a few steps of `seconds` is no bounce.
  /// Returns whether anything would bounce.
  bool find(StepState& state, IslandSystem& system, const Pace& pace, double seconds);
  /// Changes the members' velocities until nothing is closing, and books what that does.
  void solve(StepState& state, IslandSystem& system);

  /// After that, whether the system's pair at some place in its list goes on touching. One whose
  /// time of impact was found, `is_due`, is kept if it has not parted.
  bool lasts(std::size_t place, bool is_due) const;

 private:
  /// What is known of each pair.
  struct Meeting {
    std::size_t first = 0;  ///< of its points
    std::size_t count = 0;
    bool is_too_near = false;  ///< for a time of impact to be found, though it may not be touching
  };

  void add_point(const StepState& state, const PointContact& contact, double seconds);
  void leave_hot_walls(StepState& state, IslandSystem& system);
  double heat_free_ball(World& world, std::uint32_t slot, const Vec3& normal, double mass,
                        double temperature);
  double heat_jointed_ball(World& world, IslandSystem& system, std::uint32_t slot,
                           const Vec3& normal, double temperature);
  void record(StepState& state, const PairBounce& bounce) const;
  void book_impulses(StepState& state) const;
  double closing_at(const TouchingPoint& point) const;

  ImpactSolver solver_;
  ConstraintProblem problem_;
  std::vector<PointContact> contacts_;
  std::vector<TouchingPoint> points_;
  std::vector<Meeting> meetings_;
  std::vector<Twist> accelerations_;
  double still_speed_ = 0;
  double energy_ = 0;
  bool is_closing_ = false;
};

}  // namespace carom
