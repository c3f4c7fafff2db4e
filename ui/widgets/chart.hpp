#pragma once

#include "core/view/chart_axes.hpp"
#include "ui/context.hpp"

namespace carom {

/// Draws a chart, with a read-out under the mouse. The wheel and drags change the `window` on it,
/// which is empty while all of it is shown. Returns the time that the mouse is held at, in the
/// chart of a run.
std::optional<double> chart_widget(const Ui& ui, const Chart& chart, const Vec2& size,
                                   std::optional<ChartWindow>& window);

}  // namespace carom
