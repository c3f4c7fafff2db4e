#pragma once

#include "ui/dialogs/dialog.hpp"

namespace carom {

/// Asks for a file, and which two of its columns to lay over a graph.
void import_points(Ui& ui, std::size_t graph);
/// Asks where to write its numbers or its picture. `name` is what the file is called at first.
void save_chart(Ui& ui, const Chart& chart, const std::optional<ChartWindow>& window,
                const std::string& name);

Dialog fit_dialog(const Scene& scene, std::size_t graph);

}  // namespace carom
