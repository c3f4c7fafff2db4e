#include <sstream>

#include "app/platform/background_program.hpp"
#include "app/platform/system.hpp"
#include "core/io/platform.hpp"

namespace carom {

bool is_in_browser() {
  return false;
}

std::string page_address() {
  return "";
}

// As built or unzipped, and as installed.
FilePath companion_file(const FilePath& name) {
  for (const char* folder : {".", "../share/carom"})
    if (FilePath file = program_folder() / folder / name; is_plain_file(file)) return file;
  return {};
}

std::string web_page() {
  const FilePath page = companion_file("web/index.html");
  return page.empty() ? "" : read_file(page);
}

void report_change(const FilePath& /*path*/) {}

std::vector<FilePath> search_path() {
  constexpr char kSeparator = FilePath::preferred_separator == '/' ? ':' : ';';
  const char* variable = std::getenv("PATH");
  std::istringstream entries(variable == nullptr ? "" : variable);
  std::vector<FilePath> folders;
  for (std::string entry; std::getline(entries, entry, kSeparator);) folders.emplace_back(entry);
  return folders;
}

}  // namespace carom
