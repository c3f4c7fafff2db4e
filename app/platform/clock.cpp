#include <fmt/chrono.h>

#include <chrono>

#include "core/io/platform.hpp"

namespace carom {

double steady_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::string date_text(const FileStamp& stamp) {
  using std::chrono::system_clock;
  const std::time_t time =
      system_clock::to_time_t(std::chrono::time_point_cast<system_clock::duration>(
          std::chrono::file_clock::to_sys(stamp.written)));
  return fmt::format("{:%d %b %Y, %H:%M}", *std::localtime(&time));
}

}  // namespace carom
