#pragma once

// Numbers that are written as formulas, such as "=2*speed". A formula is kept by the record that
// holds its number, and so goes wherever that record is moved or copied.

#include <optional>
#include <string>
#include <vector>

#include "core/reflect/field.hpp"

namespace carom {

struct Binding {
  std::string pointer;
  std::string formula;  ///< without its =
};

/// In the order of the fields.
std::vector<Binding> bindings_in(View root);

std::optional<std::string> formula_at(View root, const std::string& pointer);

/// An empty formula leaves a plain number. Nothing is computed. Throws InputError.
void bind(Ref root, const Binding& binding);

/// Leaves plain numbers at a pointer and below it.
void unbind_all(Ref root, const std::string& pointer);

/// Gives a bound number a value. Returns whether that changed it. Throws InputError if it is out of
/// range.
bool set_bound_number(Ref root, const std::string& pointer, double value);

}  // namespace carom
