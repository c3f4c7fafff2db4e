#pragma once

#include <variant>

#include "core/sim/events/event_solver.hpp"
#include "core/sim/steps/step_solver.hpp"

namespace carom {

/// A run of a scene, from one frame on. It is a value: a copy is a snapshot, and goes on to the
/// same bits as the original however either is advanced or sampled.
///
/// A run is a chain of legs, each one solver going on from one frame. A leg ends when a ball comes
/// to rest under the events solver, or when a glide arrives.
class Simulation {
 public:
  static constexpr std::size_t kUnlimited = ~std::size_t{0};

  explicit Simulation(Frame from);

  /// Commits whole events or substeps up to the scene time `time`, stopping early after about
  /// `budget` units of work, a microsecond or so each. Returns whether it got there.
  /// Throws RunError if the run cannot go on.
  bool advance(double time, std::size_t budget = kUnlimited);

  /// The scene time up to which everything is committed.
  double time() const;

  /// The state at `time`, which lies between `time()` and the time last reached by `advance`.
  Frame sample(double time) const;

  /// Takes the colours, lights and so on of a scene that differs in nothing else but its moment.
  void restyle(const Scene& styled);

  /// The time of the earliest recent impact that is committed and comes after `time`.
  std::optional<double> impact_after(double time) const;
  /// Roughly how much memory a copy keeps alive.
  std::size_t bytes() const;
  /// How much it has done since its first frame, in the units of a budget.
  std::uint64_t work() const { return work_; }

 private:
  using Solver = std::variant<EventSolver, StepSolver>;

  static Solver solver_for(const Frame& frame);
  double arrival_time() const;
  void begin_leg(Frame from);
  void hand_over();
  void arrive();

  Frame first_;
  Solver solver_;
  std::uint64_t work_ = 0;
};

}  // namespace carom
