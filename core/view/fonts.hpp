#pragma once

#include "core/base/embedded.hpp"

namespace carom {

/// Regular, bold and, if the build has them, icons. The target carom_fonts defines this.
std::span<const EmbeddedFile> font_files();

}  // namespace carom
