#pragma once

// What a number field does about formulas. The pointer is empty for a number outside the scene.

#include "ui/context.hpp"

namespace carom {

/// The formula that the number at a pointer is, if it is one.
std::optional<std::string> bound_formula(const Ui& ui, const std::string& pointer);

/// Binds the number to what was typed, if that begins with = or names a parameter. Returns whether
/// it did either.
bool take_as_formula(Ui& ui, const std::string& pointer, std::string_view typed);

/// The menu that a right click on the last item opens.
void binding_menu(Ui& ui, const std::string& pointer);

}  // namespace carom
