#pragma once

#include "core/sim/impact_log.hpp"
#include "core/sim/steps/collision/flight.hpp"
#include "core/sim/steps/constraints/resting_contacts.hpp"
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

  /// Commits the substeps that end by `time`, while the budget lasts. Throws RunError.
  Progress advance(double time, Budget& budget);
  double time() const { return static_cast<double>(steps_) * time_step_ + into_step_; }
  /// Writes the state at `time` over the first frame's, running the cut substep on a copy.
  void sample(double time, Frame& frame) const;

  const ImpactLog& impacts() const { return log_.impacts; }
  std::size_t bytes() const {
    return 900 * world_.bodies.size() + 400 * pairs_.all().size() + 28 * springs_.links().size();
  }

 private:
  double longest_substep() const;
  void plan();
  void take(const Substep& substep);
  void begin(const Substep& substep);
  void find_loads();
  void kick(double seconds);
  void apply_drag(double seconds);
  void write_to(Frame& frame) const;

  World world_;
  SpringForces springs_;
  BroadPhase pairs_;
  std::optional<FreeStructure> free_structure_;  ///< stands in for the bodies, where it can
  RestingContacts resting_;
  FlightLog log_;
  std::vector<Load> loads_;        ///< as last found
  double field_step_ = kInfinity;  ///< the longest substep that those allow
  double spring_step_ = kInfinity;
  double top_drag_ = 0;
  double least_tumbler_ = kInfinity;  ///< the radius of the smallest body that can turn
  double time_step_;
  std::uint64_t steps_ = 0;
  double into_step_ = 0;
  double substep_ = 0;  ///< the next one's length
  bool ends_step_ = false;
  std::optional<Diagnostic> warning_;
  std::optional<Diagnostic> refusal_;
};

}  // namespace carom
