#pragma once

#include "core/export/recording.hpp"

// The values of options, from their text.

namespace carom {

/// The format of a group that `name` asks for. Throws InputError, saying that `place` is at fault.
const ExportFormat& format_for(ExportFormat::Group group, std::string_view name,
                               const std::string& place);

/// Throws InputError naming `option`.
double parse_seconds(std::string_view text, const std::string& option);

/// Of --every, or `usual` if that was not given. Throws InputError.
double parse_interval(const std::string& text, double usual);

/// Of --size. Throws InputError.
glm::ivec2 parse_size(const std::string& text);

}  // namespace carom
