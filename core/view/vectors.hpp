#pragma once

#include "core/sim/frame.hpp"

namespace carom {

/// The seconds of travel that a velocity arrow shows: about a fifth of the scene at a usual speed.
double arrow_seconds(const Frame& frame);

}  // namespace carom
