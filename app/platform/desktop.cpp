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
std::string web_page() {
  for (const char* folder : {"web", "../share/carom/web"})
    if (const FilePath page = program_folder() / folder / "index.html"; is_plain_file(page))
      return read_file(page);
  return "";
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
