#pragma once

#include "core/sim/analysis/gauge.hpp"
#include "core/sim/solver_chain.hpp"

namespace carom {

/// The longest time between two samples of a run, for its measures and its rules.
double sample_interval(const Scene& scene);

/// Takes a scene's measures on a grid of times of its own, so that they do not depend on which
/// frames anyone looks at. It keeps copies of the run from the last two, to look in between.
class Meter {
 public:
  /// `chain` begins at that frame. Throws InputError.
  Meter(Frame first, const SolverChain& chain);

  /// Those of a frame that a run will begin from. Throws InputError.
  static void take_first_readings(Frame& frame);

  bool empty() const { return gauges_.empty(); }
  double time() const { return time_; }
  /// The next time that it must be shown the run.
  double due() const;
  /// Once the run has got there.
  void take_step(const SolverChain& chain);
  /// For a frame from before the next that is due.
  void write_to(Frame& frame) const;

  std::size_t bytes() const { return latest_ ? 2 * latest_->bytes() : 0; }
  std::uint64_t work() const { return work_; }

 private:
  struct Node {
    double time = 0;
    double weight = 0;  ///< in a mean
  };

  std::vector<Node> nodes_until(const Frame& end, bool is_last) const;
  void follow(const Frame& end, bool is_last);

  std::vector<Gauge> gauges_;
  double step_ = 0;
  double first_time_ = 0;
  double time_ = 0;
  std::shared_ptr<const SolverChain> earlier_;
  std::shared_ptr<const SolverChain> latest_;  ///< at `time_`; none while no gauge is watching
  std::uint64_t work_ = 0;
};

}  // namespace carom
