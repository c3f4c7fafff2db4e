#pragma once

#include "core/base/diagnostic.hpp"
#include "core/reflect/field.hpp"

// JSON pointers such as /balls/0/radius, followed through described values. Optionals and variants
// add no step, as in a file.

namespace carom {

std::vector<std::string_view> split_pointer(std::string_view pointer);
std::string child_pointer(std::string_view pointer, std::string_view name);
std::string child_pointer(std::string_view pointer, std::size_t index);
std::optional<std::size_t> parse_index(std::string_view step);

/// The value at `pointer`, if there is one.
std::optional<View> find_value(View root, std::string_view pointer);

/// The value at `pointer`, making optionals on the way. Throws InputError if there is none.
Ref resolve(Ref root, std::string_view pointer);

/// The effect of changing the value at `pointer`.
Effect effect_of(View root, std::string_view pointer);

/// Why `name` is not a field of `record`, with the nearest one that is.
Diagnostic unknown_field_problem(const Type& record, std::string_view name);

/// The description of the enumeration's value at `pointer`.
const Choice& choice_at(View root, std::string_view pointer);

}  // namespace carom
