#pragma once

#include "core/sim/impact_log.hpp"
#include "core/sim/steps/collision/flight.hpp"
#include "core/sim/steps/smooth/smooth_motion.hpp"
#include "core/sim/steps/springs/free_structure.hpp"
#include "core/sim/steps/springs/springs.hpp"

namespace carom {

/// Moves anything, in substeps. Each gives the bodies an acceleration, flies them along parabolas
/// through exactly timed impacts, and ends with the kick v += ½h(a₁ − a₀). That is velocity Verlet
/// where nothing touches, and exact under constant acceleration.
/// Times are in seconds since the frame that the solver began from.
class StepSolver {
 public:
  explicit StepSolver(const Frame& from);

  /// Commits the substeps and events up to `time`, while the budget lasts. Throws RunError.
  Progress advance(double time, Budget& budget);
  double time() const { return static_cast<double>(steps_) * time_step_ + into_step_ + state_.now; }
  /// Writes the state at `time` over the first frame's, ending the substep there on a copy.
  void sample(double time, Frame& frame) const;

  const ImpactLog& impacts() const { return state_.impacts; }
  std::size_t bytes() const {
    return 1100 * state_.world.bodies.size() + 160 * state_.pairs.all().size() +
           state_.contacts.bytes() + 28 * springs_.links().size();
  }

 private:
  double longest_substep() const;
  double longest_in_space() const;
  double longest_for_turning() const;
  void plan();
  double end_time() const;
  void begin();
  void finish(double seconds);
  void commit();
  void write_to(Frame& frame, double time) const;

  // step_forces.cpp
  void find_loads(double time);
  double add_springs_of(Mechanism& mechanism);
  void add_joint_springs();
  void project_joints();
  void kick(double seconds);
  void begin_drag(BodyState& body);
  void finish_drag(double seconds);
  void apply_drag(BodyState& body, double seconds);
  void correct_drag(double seconds);

  StepState state_;
  SpringForces springs_;

  std::optional<FreeStructure> free_structure_;  ///< stands in for the bodies, where it can
  Flight flight_;
  SmoothMotion smooth_;
  bool is_in_flight_ = false;  ///< a substep has begun
  bool is_asleep_ = false;     ///< all of it, in that substep
  WallSums wall_forces_;
  Vec2 last_drag_{0, 1};           ///< an exponent, and the share of a velocity that it leaves
  std::vector<Load> loads_;        ///< as last found
  double field_step_ = kInfinity;  ///< the longest substep that those allow
  double field_share_ = 1;
  std::vector<Kick> kicks_;
  double spring_step_ = kInfinity;
  double joint_step_ = kInfinity;  ///< that the joints' springs and turning allow
  bool has_long_steps_ = false;

  double time_step_;
  std::uint64_t steps_ = 0;
  double into_step_ = 0;
  Substep substep_;  ///< the next one
  bool ends_step_ = false;
  std::optional<Diagnostic> warning_;
};

}  // namespace carom
