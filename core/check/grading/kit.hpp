#pragma once

#include "core/base/embedded.hpp"

namespace carom {

/// Those of kit/, which the build embeds.
std::span<const EmbeddedFile> kit_files();

/// A header, a starter, a script or the rules.
inline std::string_view kit_file(std::string_view name) {
  return find_file(kit_files(), name).value();
}

}  // namespace carom
