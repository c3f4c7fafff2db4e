#pragma once

#include "core/base/diagnostic.hpp"
#include "core/reflect/field.hpp"

// What a field's description allows, and the words for a value that breaks it.

namespace carom {

/// Why `number` cannot go in `target`, if it cannot.
std::optional<Diagnostic> range_problem(View target, double number);
std::optional<Diagnostic> range_problem(const FieldInfo& field, bool is_whole, double number);
Diagnostic too_many_problem(const Field& list);

/// Throws InputError for the first number out of range or list too long within `value`.
void check_ranges(View value, const std::string& pointer);

/// "a list of 3 numbers"
std::string expectation(const Type& type);
/// "solid, wrap or none"
std::string choice_names(const Type& type);

/// What messages call one of a tuple's items.
std::string_view item_noun(const Type& tuple);

}  // namespace carom
