#pragma once

#include <functional>

#include "core/base/bracketing.hpp"
#include "core/sim/analysis/observable.hpp"

namespace carom {

/// One measure, fed with frames in the order of their times. It looks between them for a crossing
/// or a peak.
class Gauge {
 public:
  /// Gives the frame at any time between the last three that were fed.
  using Replay = std::function<Frame(double time)>;

  /// Goes on from a frame's reading. Throws InputError.
  Gauge(const Frame& first, std::size_t index);

  /// With a `weight`, the frame stands for that many seconds in a mean.
  void feed(const Frame& frame, double weight, const Replay& replay);

  Take take() const { return measure_->take; }
  double from() const { return measure_->from; }
  /// Whether later frames could change it, and it needs more than the last.
  bool is_watching() const {
    return take() != Take::Now && !(take() == Take::First && state_.weight > 0);
  }
  const MeasureState& state() const { return state_; }
  bool uses_measures() const {
    return measure_->formula.uses_measures() || (measure_->when && measure_->when->uses_measures());
  }

 private:
  struct Compiled {
    Take take = Take::Now;
    double from = 0;
    Observable formula;
    std::optional<Observable> when;
  };

  using Sample = SignalSample;

  /// What is searched for a peak or an upward crossing of 0.
  double signal(const Frame& frame) const;
  std::optional<Sample> peak_above(double level, const Sample& latest, const Replay& replay) const;
  double crossing(const Sample& before, const Sample& after, const Replay& replay) const;
  void seek_extreme(const Sample& latest, const Replay& replay);
  void seek_first(const Frame& frame, const Sample& latest, const Replay& replay);
  void seek_period(const Frame& frame, const Sample& latest, const Replay& replay);

  std::shared_ptr<const Compiled> measure_;
  MeasureState state_;
  std::array<std::optional<Sample>, 2> earlier_;  ///< the newer last
};

}  // namespace carom
