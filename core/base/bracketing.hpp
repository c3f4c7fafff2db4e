#pragma once

#include <array>
#include <functional>

namespace carom {

// Searches in one variable. They are quick where a signal is smooth, and still close in on a corner
// or a jump.

struct SignalSample {
  double time = 0;
  double value = 0;
};

using Signal = std::function<double(double time)>;

/// A time at which the signal is positive, within `tolerance` of one at which it is not. It must be
/// positive `after`, and not `before`.
double find_crossing(const Signal& signal, SignalSample before, SignalSample after,
                     double tolerance);

/// The highest sample found between the outer two of three, of which the middle is the highest.
SignalSample find_peak(const Signal& signal, std::array<SignalSample, 3> samples, double tolerance);

}  // namespace carom
