#pragma once

#include "core/check/submission.hpp"

namespace carom {

/// Times that were printed short, or added up in single precision, stand for an even series, and
/// are put back on it. Returns how uncertain they still are, in seconds.
double straighten_times(std::vector<Sample>& samples, const Rounding& rounding);

}  // namespace carom
