#pragma once

#include "core/scene/progress.hpp"

namespace carom {

/// Finds a period from the times at which a signal rises through 0. The caller puts each such time
/// in `crossed_at`, and passes every value that is clear of rounding.
void track_period(MeasureState& state, double value);

}  // namespace carom
