#pragma once

#include <fmt/format.h>

#include <algorithm>

#include "core/base/diagnostic.hpp"
#include "core/io/platform.hpp"

namespace carom {

/// Throws RunError after Ctrl+C, so that unfinished files are removed on the way out.
inline void stop_if_interrupted() {
  if (Interruptions::any())
    throw RunError({}, Problem::System, "interrupted", "no file was written or changed");
}

/// Shows on a terminal how far a long run has got.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() {
    if (is_shown_) fmt::print(stderr, "\r{:60}\r", "");
  }

  void show(double share) {
    if (steady_seconds() < due_ || !is_terminal(stderr)) return;
    due_ = steady_seconds() + 0.2;
    is_shown_ = true;
    constexpr int kBarWidth = 24;
    fmt::print(stderr, "\rcarom: [{:{}}] {:.0f}%  (Ctrl+C cancels)",
               std::string(static_cast<std::size_t>(kBarWidth * std::clamp(share, 0.0, 1.0)), '#'),
               kBarWidth, 100 * share);
  }

 private:
  double due_ = steady_seconds() + 1;
  bool is_shown_ = false;
};

}  // namespace carom
