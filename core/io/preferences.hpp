#pragma once

#include <vector>

#include "core/io/files.hpp"

namespace carom {

/// What the window remembers from one run to the next.
struct Preferences {
  bool light_theme = false;
  std::vector<FilePath> recent_files;  ///< the newest first

  void remember(const FilePath& file);
};

/// A missing or damaged file gives the defaults, and a failed write is passed over: preferences
/// are never worth an error.
Preferences load_preferences(const FilePath& folder);
void save_preferences(const Preferences& preferences, const FilePath& folder);

}  // namespace carom
