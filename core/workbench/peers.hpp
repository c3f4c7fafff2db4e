#pragma once

#include "core/workbench/document.hpp"

namespace carom {

// A field of what the inspector shows stands for the same field of the rest of the selection.

/// Whether the selection holds more than one value of the field at `pointer`. Only the first 200
/// are looked at.
bool is_mixed(const Document& document, const std::string& pointer);
/// Sets a field throughout the selection. Of a vector, only the components that changed are set,
/// and a place is shifted, so that the selection keeps its shape.
std::vector<Edit> edits_throughout(const Document& document, const std::string& pointer,
                                   View value);

}  // namespace carom
