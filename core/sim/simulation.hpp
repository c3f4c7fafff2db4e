#pragma once

#include "core/sim/analysis/meter.hpp"
#include "core/sim/solver_chain.hpp"

namespace carom {

/// A run of a scene, from one frame on, with its measures. It is a value: a copy is a snapshot, and
/// goes on to the same bits as the original however either is advanced or sampled.
class Simulation {
 public:
  static constexpr std::size_t kUnlimited = SolverChain::kUnlimited;

  explicit Simulation(const Frame& from);

  /// Commits whole events or steps up to the scene time `time`, stopping early after about
  /// `budget` units of work, a microsecond or so each. Returns whether it got there. Throws
  /// RunError if the run cannot go on.
  bool advance(double time, std::size_t budget = kUnlimited);
  /// The scene time up to which everything is committed.
  double time() const { return std::max(chain_.time(), meter_.time()); }
  /// The state at `time`, which lies between `time()` and the time last reached by `advance`.
  Frame sample(double time) const;
  /// The same for the objects alone, at a small part of the cost.
  void sample(double time, ObjectMotions& motions) const { chain_.sample(time, motions); }
  /// A scene with the objects and joints that there are now, but in an earlier state.
  const Scene& cast() const { return chain_.cast(); }
  /// The one that a frame would have.
  const std::optional<Diagnostic>& warning() const { return chain_.warning(); }

  /// Makes all of one moment's entries of a log together, at the time last reached. Throws
  /// InputError, and is then as it was.
  void apply_entries(double time, std::span<const LogEntry> entries, Warnings& warnings);

  /// Takes the colours, lights and so on of a scene that differs in nothing else but its moment.
  void restyle(const Scene& styled) { chain_.restyle(styled); }

  /// The time of the earliest recent impact that is committed and comes after `time`.
  std::optional<double> impact_after(double time) const { return chain_.impact_after(time); }
  /// Roughly how much memory a copy keeps alive.
  std::size_t bytes() const { return chain_.bytes() + meter_.bytes(); }
  /// How much it has done since its first frame, in the units of a budget.
  std::uint64_t work() const { return earlier_work_ + chain_.work() + meter_.work(); }

 private:
  bool advance_unedited(double time, std::size_t budget);
  void follow_log();
  double next_entry() const;

  SolverChain chain_;
  Meter meter_;
  SharedList<LogEntry> log_;  ///< the scene's own
  std::size_t log_done_;
  double first_time_;
  std::uint64_t earlier_work_ = 0;  ///< of the chains and meters that entries have replaced
};

}  // namespace carom
