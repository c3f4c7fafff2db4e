#pragma once

#include "core/sim/methods/particles/soft_steps.hpp"
#include "core/sim/steps/islands.hpp"
#include "core/sim/steps/step_queue.hpp"
#include "core/sim/watchdog.hpp"

namespace carom {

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
  /// Writes the state at `time` over the first frame's, stopping everything there on a copy.
  void sample(double time, Frame& frame) const;

  const ImpactLog& impacts() const { return state_.impacts; }
  std::size_t bytes() const;

 private:
  // step_solver.cpp
  void begin_step();
  void handle(const StepEvent& event);
  bool holds(const StepEvent& event) const;

  // prediction.cpp
  void predict_changes();
  void predict_around(BodyIndex index);
  void predict_impact(PairIndex index);
  void predict_escape(BodyIndex index);
  void escape(BodyIndex index);
  void schedule(StepEvent::Kind kind, double time, BodyIndex a, BodyIndex b, PairIndex pair = 0);

  // soft_coupling.cpp
  void schedule_soft();
  void step_soft();
  std::vector<Obstacle> find_obstacles(double seconds);
  Obstacle obstacle_of(BodyIndex index, double seconds) const;
  bool disturbs_soft(const Obstacle& obstacle) const;
  void press_obstacles(std::span<const Obstacle> obstacles, double seconds);
  void mark_soft_contacts(Frame& frame) const;

  /// An object that the soft bodies push or pull, with the sum of its contacts with them.
  struct Pressed {
    BodyIndex body = 0;
    Vec3 arm;
    Vec3 normal;
    Vec3 force;
  };

  StepState state_;
  Islands islands_;
  StepQueue queue_;
  Watchdog watchdog_;
  std::vector<std::uint32_t> predicted_;  ///< for each object, the last round that looked at it
  std::uint32_t round_ = 0;
  std::optional<SoftSteps> soft_;
  double soft_due_ = 0;  ///< when their next step begins
  std::vector<Pressed> pressed_;
};

}  // namespace carom
