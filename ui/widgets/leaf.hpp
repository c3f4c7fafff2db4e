#pragma once

#include "ui/context.hpp"

namespace carom {

/// The widget for a value with no parts of its own, or for whether an optional one is there.
/// Returns whether it changed `value`.
bool edit_leaf(Ui& ui, const FieldInfo& info, Ref value, float width, const std::string& pointer);

}  // namespace carom
