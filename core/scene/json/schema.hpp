#pragma once

#include <string>

namespace carom {

/// The scene format as a JSON Schema, draft 7.
std::string scene_schema();

/// Every field as Markdown tables.
std::string field_reference();

}  // namespace carom
