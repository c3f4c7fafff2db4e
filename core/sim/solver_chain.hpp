#pragma once

#include <variant>

#include "core/sim/methods/events/event_solver.hpp"
#include "core/sim/stepped_balls.hpp"
#include "core/sim/steps/step_solver.hpp"

namespace carom {

class RuleBook;

/// The motion of a Simulation, whose functions these mirror. It is a chain of segments, each one
/// solver going on from one frame. A segment ends when a ball comes to rest under the events
/// solver, when a glide arrives, or when a rule or a control changes the scene.
class SolverChain {
 public:
  static constexpr std::size_t kUnlimited = ~std::size_t{0};

  explicit SolverChain(Frame from);

  bool advance(double time, std::size_t budget = kUnlimited);

  double time() const;

  /// Without renewing its `measures` or its `readings`.
  Frame sample(double time) const;
  void sample(double time, ObjectMotions& motions) const;
  const Scene& cast() const { return first_.scene; }
  const std::optional<Diagnostic>& warning() const;

  /// Makes entries of a log at the time that it has reached, within the same segment. Returns
  /// false, having changed nothing, unless they set only loads that its solver can change as it
  /// runs.
  bool change_loads(double time, std::span<const LogEntry> entries);

  void restyle(const Scene& styled);

  std::optional<double> impact_after(double time) const;

  std::size_t bytes() const;

  std::uint64_t work() const { return work_; }

 private:
  using Solver = std::variant<EventSolver, StepSolver>;

  /// The solver is told of them only once time moves on, so they leave their own moment as it was.
  struct DueChanges {
    double time = 0;
    LoadChanges loads;
  };

  static Solver solver_for(const Frame& frame);
  double arrival_time() const;
  void begin_segment(Frame from);
  void hand_over();
  void arrive();
  bool move(double time, std::size_t budget);
  void consult_rules();
  void plan_check();

  Frame first_;
  Solver solver_;
  SteppedBalls stepped_;
  std::optional<DueChanges> due_;
  std::uint64_t work_ = 0;

  std::shared_ptr<const RuleBook> rules_;  ///< none if the scene has none
  double rules_checked_;                   ///< the time up to which they have had their turn
  std::optional<double> next_check_;       ///< none until the run begins
  std::vector<Impact> triggers_;           ///< that will have happened then
};

}  // namespace carom
