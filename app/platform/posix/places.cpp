#include <cstdlib>

#include "app/platform/system.hpp"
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

FilePath program_folder() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
}

}  // namespace carom
