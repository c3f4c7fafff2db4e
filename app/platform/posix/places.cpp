#include <cstdlib>

#include "app/platform/system.hpp"
#include "core/io/platform.hpp"

namespace carom {

FilePath config_folder() {
  if (const char* folder = std::getenv("XDG_CONFIG_HOME"); folder != nullptr && *folder == '/')
    return FilePath(folder) / "carom";
  const char* home = std::getenv("HOME");
  return home != nullptr && *home != 0 ? FilePath(home) / ".config" / "carom" : FilePath();
}

std::string system_language() {
  for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"})
    if (const char* locale = std::getenv(name); locale != nullptr && *locale != 0) return locale;
  return "";
}

FilePath home_folder() {
  const char* home = std::getenv("HOME");
  return home != nullptr ? home : "/";
}

FilePath own_linux_program() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

FilePath program_folder() {
  return own_linux_program().parent_path();
}

}  // namespace carom
