#pragma once

#include "core/geometry/path.hpp"
#include "core/sim/frame.hpp"

namespace carom {

/// The frame some seconds on, with every impact on the way. Nothing if the run cannot go on, adds
/// or removes objects, or takes far more work than a sound state needs.
std::optional<Frame> follow(const Scene& scene, double seconds);

/// At the end of its assignment's duration, or at once if it has none. Throws RunError.
Frame end_of(const Scene& start);

inline Path state_of(const Scene& scene, std::size_t object) {
  const Object& found = object_at(scene, object);
  return {found.position, is_dynamic(scene, object) ? found.velocity : Vec3(0)};
}

/// For each object, the angular frequency at which its links alone would shake it; 0 without any.
std::vector<double> link_frequencies(const Scene& scene);

/// Whether the platform is pressing on a ball.
bool is_on_platform(const Scene& scene, std::size_t object);

}  // namespace carom
