#pragma once

#include "core/workbench/workbench.hpp"

namespace carom {

Lab viewer_lab();
Lab sandbox_lab();

/// In the order of their tabs. The last takes any scene whose own lab is missing.
inline std::vector<Lab> all_labs() {
  return {viewer_lab(), sandbox_lab()};
}

}  // namespace carom
