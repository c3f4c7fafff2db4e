#pragma once

#include "core/base/diagnostic.hpp"
#include "core/reflect/field.hpp"

namespace carom {

/// Fills a value from strict JSON, checking each type and range. Returns whether any number was a
/// formula, which is bound but not computed. Throws InputError.
bool read_json(std::string_view text, Ref root, Warnings& warnings);

/// The same, overriding the value at `pointer` with one written as JSON, or as a bare word. An
/// object changes only the members that it names, and `-` as the last step adds to a list.
bool set_from_text(Ref root, std::string_view pointer, std::string_view text, Warnings& warnings);

}  // namespace carom
