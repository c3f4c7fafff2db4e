#pragma once

#include "core/workbench/workbench.hpp"

namespace carom {

/// Where a slider's values lie along it. A range that spans a factor of 100 or more is divided by
/// ratios.
struct SliderScale {
  Interval range;

  double share_of(double value) const;
  /// A round one.
  double value_at(double share) const;
  /// So many round values on, as by presses of an arrow key.
  double stepped(double value, int steps) const;

 private:
  bool is_log() const { return range.low > 0 && range.high >= 100 * range.low; }
  double spacing_at(double value) const;
};

/// The parameters that can be set: not formulas, nor in the student's view those that are drawn.
std::vector<std::size_t> slider_parameters(const Workbench& bench);

Change slider_change(const Scene& scene, std::size_t parameter, double value);

/// What the timeline's slider spans, which is at least until that time. It grows in round steps, so
/// that it does not creep under the mouse.
Interval timeline_range(const Workbench& bench, double until = 0);

/// To a multiple of a decimal step, without the dust of binary arithmetic.
double rounded_to(double value, double step);
double power_of_ten_below(double value);

}  // namespace carom
