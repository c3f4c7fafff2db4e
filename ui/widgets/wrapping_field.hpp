#pragma once

#include "ui/context.hpp"

namespace carom {

/// A field of several lines that wraps `typing.text`, and changes it at every key.
void wrapping_field(const Ui& ui, const std::string& id, FieldMemory::Typing& typing, float width,
                    bool takes_breaks);

}  // namespace carom
