#pragma once

#include "core/sim/analysis/observable.hpp"
#include "core/sim/analysis/sample_plan.hpp"
#include "core/sim/simulation.hpp"

namespace carom {

/// Runs a scene a little at a time, and takes formulas from the true motion.
class Sampler {
 public:
  /// Throws InputError.
  Sampler(const Frame& first, const SamplePlan& plan, double seconds);

  /// Does about so much work. Returns whether the run is over. Throws RunError.
  bool advance(std::size_t budget);
  Frame end() const { return simulation_.sample(end_); }
  /// The values of each formula.
  const std::vector<std::vector<double>>& columns() const { return columns_; }

 private:
  void take(const Frame& frame);
  void look_for_crossing(const Frame& frame);

  Simulation simulation_;
  double from_;
  double end_;
  std::vector<Observable> formulas_;
  std::optional<Observable> when_;
  std::vector<double> times_;      ///< of the samples
  std::size_t samples_taken_ = 0;  ///< at those times; or with `when_`, at `sample_interval_`
  double sample_interval_;
  std::optional<std::pair<SignalSample, Simulation>> last_sample_;  ///< if it was not above 0
  std::vector<std::vector<double>> columns_;
};

}  // namespace carom
