#include <cstdlib>

#include "core/io/files.hpp"

namespace carom {

FilePath config_folder() {
  if (const char* folder = std::getenv("XDG_CONFIG_HOME"); folder != nullptr && *folder != 0)
    return FilePath(folder) / "carom";
  const char* home = std::getenv("HOME");
  return home != nullptr && *home != 0 ? FilePath(home) / ".config" / "carom" : FilePath();
}

FilePath home_folder() {
  const char* home = std::getenv("HOME");
  return home != nullptr ? home : "/";
}

}  // namespace carom
