#pragma once

#include "core/export/recording.hpp"

// The values of options, from their text.

namespace carom {

/// The format of a group that `name` asks for. Throws InputError, saying that `place` is at fault.
const ExportFormat& format_for(ExportFormat::Group group, std::string_view name,
                               const std::string& place);

/// Throws InputError naming `option`.
double parse_seconds(std::string_view text, const std::string& option);

/// Of --size. Throws InputError.
glm::ivec2 parse_size(const std::string& text);

}  // namespace carom
