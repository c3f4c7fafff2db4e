#pragma once

#include "core/check/submission.hpp"

namespace carom {

/// Times that were printed short stand for an even series, and are put back on it. Sets the
/// submission's `time_error` and `summed_interval`.
void straighten_times(Submission& submission, const Rounding& rounding);
/// Puts them that far apart, from the first.
void space_evenly(std::vector<Sample>& samples, double interval);

}  // namespace carom
