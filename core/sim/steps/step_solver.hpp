#pragma once

#include "core/sim/object_motions.hpp"
#include "core/sim/steps/islands.hpp"
#include "core/sim/steps/step_queue.hpp"
#include "core/sim/watchdog.hpp"

namespace carom {

class SoftCoupling;

/// Moves anything. Each island's method gives its bodies paths, on the island's own clock. The
/// solver finds where those paths first meet, takes events in the order of time, and disturbs only
/// the islands that an event touches. Its own steps are only how far it looks ahead. Times are in
/// seconds since the frame that it began from.
class StepSolver {
 public:
  explicit StepSolver(const Frame& from);

  /// Commits the events up to `time`, while the budget lasts. Throws RunError.
  Progress advance(double time, Budget& budget);
  double time() const { return state_.time(); }
  const std::optional<Diagnostic>& warning() const { return state_.world.warning; }

  /// Whether it can go on through such changes, and need not be made again.
  bool can_change(const LoadChanges& changes) const;
  /// Makes them at the time that it has reached. `first` is its first scene, with the changes.
  void change_loads(double time, const Scene& first, const LoadChanges& changes);

  // sampling.cpp

  /// Writes the state at `time` over the first frame's, stopping everything there on a copy.
  void sample(double time, Frame& frame) const;
  /// The same for the objects alone. That copies little while they are in flight, asleep or in
  /// heaps.
  void sample(double time, ObjectMotions& motions) const;

  const ImpactLog& impacts() const { return state_.impacts; }
  std::size_t bytes() const;

 private:
  // step_solver.cpp
  void begin_step();
  void handle(const StepEvent& event);
  bool holds(const StepEvent& event) const;
  void schedule_soft();
  /// A time that has been reached, counted from the start of the step and kept within every plan.
  double clamped_now(double time) const;

  // prediction.cpp
  void predict_changes();
  void predict_around(BodyIndex index);
  void predict_impact(PairIndex index);
  void predict_escape(BodyIndex index);
  void escape(BodyIndex index);
  void schedule(StepEvent::Kind kind, double time, BodyIndex a, BodyIndex b, PairIndex pair = 0);

  StepState state_;
  Islands islands_;
  StepQueue queue_;
  Watchdog watchdog_;
  std::vector<std::uint32_t> predicted_;  ///< for each object, the last round that looked at it
  std::uint32_t round_ = 0;
  /// None if nothing is soft. Copies of the solver share it until one of them takes a step.
  std::shared_ptr<SoftCoupling> soft_;
  double soft_due_ = 0;     ///< when its next step begins
  double last_change_ = 0;  ///< of any load
};

}  // namespace carom
