#pragma once

#include "core/geometry/path.hpp"
#include "core/sim/frame.hpp"

namespace carom {

// The queue of collisions as a textbook keeps it, worked out from a frame of the events solver so
// that it can be shown. The solver's own holds the same collisions, among its cell crossings.

/// A collision that will happen if nothing else comes first.
struct Prediction {
  Impact impact;
  double made_at = 0;
  Path path_a;  ///< from then; a surface has none
  Path path_b;
  double reach = 0;  ///< the sum of the radii
  /// a·t² + b·t + c is zero at the impact. Against a locked ball under gravity the equation is a
  /// quartic, and this is empty.
  std::optional<Vec3> quadratic;
  std::string surface;                 ///< "the +x wall" or "plane 2"; empty for two balls
  std::optional<std::size_t> spoiler;  ///< the earlier prediction that will make this one stale
};

struct Forecast {
  std::vector<Prediction> queue;  ///< each ball's next collision, the soonest first
  std::optional<Prediction>
      last;  ///< the collision that has just happened, as predicted at the one before
  std::vector<Prediction> dropped;  ///< the predictions that it made stale
};

/// Lists at most `most` in the queue.
Forecast forecast_of(const Frame& frame, std::size_t most = 40);
/// "Ball 3 and Ball 7" or "Ball 3 and the +x wall"
std::string parties_of(const Prediction& prediction, const Scene& scene);

}  // namespace carom
