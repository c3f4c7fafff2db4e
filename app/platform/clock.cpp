#include <chrono>

#include "core/io/platform.hpp"

namespace carom {

double steady_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::int64_t calendar_ticks() {
  return std::chrono::system_clock::now().time_since_epoch().count();
}

}  // namespace carom
