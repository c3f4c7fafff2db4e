#ifdef __linux__
#include <link.h>
#endif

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

std::optional<ProgramFiles> program_files() {
#ifdef __linux__
  ProgramFiles files{"/proc/self/exe"};
  dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t /*size*/, void* found) {
        ProgramFiles& known = *static_cast<ProgramFiles*>(found);
        if (const FilePath path = library->dlpi_name; path.filename().string().starts_with("ld-"))
          known.loader = path;
        else if (path.is_absolute())
          known.libraries.push_back(path);
        return 0;
      },
      &files);
  return files;
#else
  return std::nullopt;
#endif
}

FilePath program_folder() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
}

}  // namespace carom
