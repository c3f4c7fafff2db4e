#pragma once

#include <span>

#include "core/geometry/path.hpp"
#include "core/sim/frame.hpp"

namespace carom {

/// One object's row that differs from the reference.
struct Evidence {
  Scene from;  ///< with the other program's own state
  double seconds = 0;
  std::size_t object = 0;
  Path expected;
  Path found;
};

/// The usual mistake whose model reproduces the first row, if one does. Where several do, the one
/// that also reproduces most of the others.
std::string name_mistake(std::span<const Evidence> evidence);

/// The frame some seconds on, or nothing if the run cannot go on or would take more than `work`.
std::optional<Frame> run_for(const Scene& scene, double seconds, std::size_t work);

}  // namespace carom
