#pragma once

#include <string>
#include <vector>

namespace carom {

inline constexpr std::size_t kMaxSamples = 300'000;

/// What to sample along a run, and when. Times are counted from the run's start.
struct SamplePlan {
  std::vector<std::string> formulas;
  /// The instants, in order. If there are none, `when` decides, or else `every`.
  std::vector<double> times;
  std::string when;   ///< a formula that rises through 0 at each
  std::string every;  ///< a formula of the time between them
  double from = 0;    ///< none is earlier

  bool operator==(const SamplePlan&) const = default;
};

}  // namespace carom
