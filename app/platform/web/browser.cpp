// A page has no threads or processes, and its files are in memory. The script is told of each
// change to them, and keeps it or hands it over as a download.

#include <fmt/format.h>

#include <utility>

#include "app/platform/system.hpp"
#include "app/platform/web/host.hpp"
#include "core/base/diagnostic.hpp"
#include "core/base/parallel.hpp"
#include "core/io/platform.hpp"

namespace carom {

bool is_in_browser() {
  return true;
}

std::string page_address() {
  return host().call<std::string>("address");
}

std::string web_page() {
  return host().call<std::string>("markup");
}

void report_change(const FilePath& path) {
  host().call<void>("fileChanged", whole_path(path).string());
}

FilePath config_folder() {
  return "/config";
}

std::string system_language() {
  return host().call<std::string>("language");
}

FilePath home_folder() {
  return "/files";
}

void parallel_for(std::size_t count, const std::function<void(std::size_t chunk)>& work) {
  for (std::size_t chunk = 0; chunk < count; ++chunk) work(chunk);
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): other systems use them up
ChildProgram::ChildProgram(std::vector<std::string> arguments, std::string_view /*remedy*/) {
  throw RunError({}, Problem::System, fmt::format("a browser cannot start {}", arguments[0]),
                 "export a GIF, or use Carom on the desktop");
}

ChildProgram::~ChildProgram() {
  wait();
}

bool ChildProgram::feed(std::span<const std::uint8_t> /*bytes*/) const {
  return input_ >= 0;
}

bool ChildProgram::wait() {
  return std::exchange(process_, 0) != 0;
}

}  // namespace carom
