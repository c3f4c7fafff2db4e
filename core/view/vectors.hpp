#pragma once

#include "core/sim/analysis/force_report.hpp"
#include "core/sim/frame.hpp"

namespace carom {

/// The seconds of travel that a velocity arrow shows: about a fifth of the scene at a usual speed.
double arrow_seconds(const Frame& frame);

Color color_of(ForceKind kind);

}  // namespace carom
