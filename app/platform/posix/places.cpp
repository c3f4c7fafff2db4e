#ifdef __linux__
#include <link.h>
#endif

#include <algorithm>
#include <cstdlib>

#include "app/platform/system.hpp"
#include "core/io/platform.hpp"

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

std::vector<FilePath> program_files() {
  std::vector<FilePath> files;
#ifdef __linux__
  files.emplace_back("/proc/self/exe");
  dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t /*size*/, void* found) {
        if (library->dlpi_name[0] == '/')
          static_cast<std::vector<FilePath>*>(found)->emplace_back(library->dlpi_name);
        return 0;
      },
      &files);
  std::stable_partition(files.begin(), files.end(), [](const FilePath& file) {
    return !file.filename().string().starts_with("ld-");
  });
#endif
  return files;
}

FilePath program_folder() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
}

}  // namespace carom
