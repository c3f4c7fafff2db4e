#pragma once

#include <string>

#include "core/reflect/field.hpp"

namespace carom {

/// A record as a JSON Schema, draft 7.
std::string json_schema(const Type& root, std::string_view title);

/// A Markdown table for a record, and for each record within it.
std::string markdown_tables(const Type& root, std::string title);

}  // namespace carom
