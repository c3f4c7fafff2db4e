#pragma once

#include "ui/context.hpp"

namespace carom {

/// A chart that can be zoomed, scrubbed and saved, at the cursor. `key` tells it from others, and
/// `name` is what its file is called at first. Buttons may follow it on the same line.
void chart_pane(Ui& ui, const Chart& chart, const Vec2& size, const std::string& key,
                const std::string& name);

/// The scene's own graphs, side by side in what is left of the window.
void own_graphs(Ui& ui);

}  // namespace carom
