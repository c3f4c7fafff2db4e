#pragma once

#include "ui/context.hpp"

namespace carom {

/// Draws a chart with axes, a legend and a read-out under the mouse. `cursor` is marked along x.
/// Returns the x that the mouse is being held at.
std::optional<double> chart_widget(const Ui& ui, const Chart& chart, const Vec2& size,
                                   std::optional<double> cursor);

}  // namespace carom
