#pragma once

#include <string>

#include "ui/context.hpp"

namespace carom {

/// A list of presets, and then the coefficients if there is a material.
void material_field(Ui& ui, const std::string& pointer);

/// A list for each end of the exception at `pointer`.
void exception_ends(Ui& ui, const std::string& pointer);

/// A list of what the pin at `pointer` may be tied to.
void pin_carrier(Ui& ui, const std::string& pointer);

}  // namespace carom
