#pragma once

#include "core/sim/steps/collision/impact_queue.hpp"
#include "core/sim/steps/crowd/crowd.hpp"
#include "core/sim/steps/islands/island_solver.hpp"
#include "core/sim/watchdog.hpp"

namespace carom {

/// Takes the bodies through one substep. Each follows its parabola on its own clock; impacts come
/// from a queue in time order, and only the island that is hit is advanced and predicted again.
class Flight {
 public:
  Flight() = default;
  /// With `ends_at_impacts`, an impact ends its substep, so that forces are found where it happens.
  Flight(const World& world, bool ends_at_impacts);

  /// Solves the resting islands and the crowd.
  void begin(StepState& state);
  /// Once every body has its path, predicts the first events.
  void launch(StepState& state);
  /// Commits the events up to `until` while the budget lasts, and returns whether it got there.
  /// Throws RunError.
  bool run(StepState& state, double until, Budget& budget);
  /// Takes every body to a time that no event precedes.
  static void land(StepState& state, double seconds);
  /// Then books what the contacts have done.
  void finish(StepState& state, double seconds);

  /// After that, passes the closing kicks of supported bodies through their contacts.
  void project_kicks(StepState& state, std::span<const Kick> kicks, double seconds);

  /// In place of all that, for a substep in which nothing flies.
  void skip(double seconds) {
    end_ = seconds;
    queue_.clear();
  }

  /// The time within the substep at which it ends, which an event may bring forward.
  double end() const { return end_; }
  bool ends_at_impacts() const { return ends_at_impacts_; }

 private:
  void schedule(const StepState& state, double time, BodyIndex a, BodyIndex b, PairIndex pair);
  void predict(StepState& state, PairIndex index);
  template <class Wanted>
  void predict_around(StepState& state, BodyIndex index, const Wanted& is_wanted);
  void predict_island(StepState& state);
  void escape(StepState& state, BodyIndex index);
  void meet(StepState& state, PairIndex index, double last_event);
  bool end_early(const StepState& state);

  Scratch<IslandSolver> islands_;
  Crowd crowd_;
  ImpactQueue queue_;
  Watchdog watchdog_;
  double end_ = 0;
  bool ends_at_impacts_ = false;
};

}  // namespace carom
