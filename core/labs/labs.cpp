#include "core/workbench/lab.hpp"

namespace carom {

Lab viewer_lab();
Lab collisions_lab();
Lab forces_lab();
Lab springs_lab();
Lab mobile_lab();
Lab sandbox_lab();
Lab asteroids_lab();

std::vector<Lab> all_labs() {
  return {viewer_lab(), collisions_lab(), forces_lab(),   springs_lab(),
          mobile_lab(), sandbox_lab(),    asteroids_lab()};
}

}  // namespace carom
