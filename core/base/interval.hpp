#pragma once

namespace carom {

/// A range of values. Files may give one number for both ends.
struct Interval {
  double low = 0;
  double high = 0;
};

}  // namespace carom
