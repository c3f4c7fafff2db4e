#pragma once

#include "core/sim/contact/patch.hpp"
#include "core/sim/dynamics/constraint_solver.hpp"
#include "core/sim/dynamics/island_system.hpp"

namespace carom {

/// A rate of work that changes steadily through a step.
struct Power {
  double first = 0;
  double last = 0;

  void add(double force, double first_speed, double last_speed) {
    first += force * first_speed;
    last += force * last_speed;
  }
  double energy(double elapsed, double seconds) const {
    return elapsed * (first + (last - first) * elapsed / (2 * seconds));
  }
};

/// Finds the steady forces of contacts and joints that carry an island through one step, with
/// Coulomb's friction and to convergence. It needs no guess at which contacts stick, slide or open,
/// and has an answer where smooth motion has none. Its members are scratch buffers.
class ConvergedSolver {
 public:
  struct Accuracy {
    double tolerance = 0;  ///< as a share of what the forces change a velocity by in the step
    int sweeps = 0;        ///< before Newton's method. With none, symmetry is kept to rounding.
  };

  /// How a contact moves when the step ends.
  struct Outcome {
    Vec3 velocity;  ///< of a's material, relative to b's
    Vec3 spin;
  };

  /// `free` are the bodies' accelerations without their contacts and joints. Only the `active`
  /// contacts may push, and each is left with its force. The system and those contacts are left
  /// halfway through the step. Returns whether it converged.
  bool solve(StepState& state, IslandSystem& system, std::span<PointContact> contacts,
             std::span<const std::uint32_t> active, std::span<const Twist> free, double seconds,
             const Accuracy& accuracy);

  /// What contacts and joints add to a body's acceleration.
  Twist support_of(std::uint32_t slot) const;
  std::span<const double> joint_forces() const { return joint_forces_; }
  /// Whether a joint's row was given a say. A stop that it would hit too fast to rest on is not.
  bool is_active(std::uint32_t row) const { return places_[row].has_value(); }
  double final_rate_of(std::uint32_t row) const;
  /// Of the active contact at some place in their list.
  Outcome outcome_of(std::size_t place) const;
  /// The speed that its answer may be wrong by.
  double error() const { return std::max(solver_.error(), tolerance_); }
  /// Of friction, dampers and plastic impacts.
  const Power& loss() const { return loss_; }
  /// Of motors and carried balls.
  const Power& input() const { return input_; }
  /// That goes into the joints' springs.
  const Power& stored() const { return stored_; }

 private:
  /// A row's rates at the two ends of the step, were nothing to accelerate.
  struct Coasting {
    double first = 0;
    double last = 0;
  };

  /// An active contact, in the order of the problem's.
  struct Point {
    Vec3 first_velocity;
    double first_gap = 0;
    Vec3 friction_shift;
    std::array<Coasting, 4> rows;
    Vec3 spin;  ///< of a, relative to b
    PairMaterial material;
  };

  enum class FrictionState : std::uint8_t { Sliding, Holding, BrokenAway };

  // converged_solver.cpp
  void note_start(const StepState& state, const IslandSystem& system,
                  std::span<const PointContact> contacts, std::span<const std::uint32_t> active);
  void move_halfway(const StepState& state, IslandSystem& system, std::span<PointContact> contacts,
                    std::span<const std::uint32_t> active) const;
  double measure_change(const IslandSystem& system, std::span<const PointContact> contacts,
                        std::span<const std::uint32_t> active) const;
  void add_joints(const IslandSystem& system);
  bool revise_brakes(const IslandSystem& system);
  void add_contact(const StepState& state, const PointContact& contact, Point& point);
  void take_forces(const IslandSystem& system, std::span<PointContact> contacts,
                   std::span<const std::uint32_t> active);
  void take_joint_forces(const IslandSystem& system);
  double change_along(const Constraint& contact, std::size_t row) const;

  // converged_friction.cpp
  void gather_friction(std::span<const PointContact> contacts,
                       std::span<const std::uint32_t> active);
  void add_rolling_friction(const StepState& state, std::span<const PointContact> contacts);
  bool solve_with_static_friction(StepState& state, const SolverEffort& effort);
  bool revise_friction_states();
  void set_friction_state(std::size_t patch, FrictionState next);

  ConstraintSolver solver_;
  ConstraintProblem problem_;
  std::vector<Twist> free_;  ///< each body's change of velocity, without contacts and joints
  std::vector<Point> points_;
  std::vector<std::uint32_t> point_of_;  ///< each contact's place among those
  Patches patches_;
  PatchShape shape_;
  std::vector<FrictionState> friction_states_;        ///< of each patch
  std::vector<std::optional<std::uint32_t>> places_;  ///< of each joint's row in the problem
  std::vector<Coasting> coasting_;                    ///< of each row of the problem
  std::vector<Vec2> first_joints_;                    ///< each joint's row's value and rate
  std::vector<double> joint_forces_;
  std::vector<double> efforts_;
  double seconds_ = 0;
  double change_ = 0;  ///< the most that forces change a velocity by in the step
  double speed_ = 0;
  double turn_ = 0;
  double tolerance_ = 0;
  Power loss_;
  Power input_;
  Power stored_;
};

/// Whether a gap closes slowly enough within a step to be given a steady force, and no impact. It
/// is pressed together at some acceleration, and `slow` is its resting speed.
bool comes_to_rest(double gap, double opening, double pressing, double slow, double seconds);

}  // namespace carom
