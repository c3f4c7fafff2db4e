#pragma once

// Laying measurements over a graph, and fitting the scene to them.

#include "ui/dialogs/dialog.hpp"

namespace carom {

/// Asks which columns of a file go on a graph. Throws InputError.
Dialog import_dialog(std::size_t graph, const FilePath& path);

/// Whether the graph has data against time, and the scene a parameter.
bool can_be_fitted(const Scene& scene, std::size_t graph);
Dialog fit_dialog(const Scene& scene, std::size_t graph);

}  // namespace carom
