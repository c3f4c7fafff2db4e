#pragma once

#include "core/check/states.hpp"
#include "core/check/stepper.hpp"
#include "core/sim/frame.hpp"

namespace carom {

/// The frame some seconds on, with every impact on the way. Nothing if the run cannot go on, adds
/// or removes objects, or takes far more work than a sound state needs.
std::optional<Frame> follow(const Scene& scene, double seconds);

/// The same for what the scene's `assignment` asks of a program, which may be one method exactly.
std::optional<Frame> follow_as_asked(const Scene& scene, double seconds);

/// For each object, whether a contact or a snap between the two may have changed its motion, if
/// only through what it is joined to.
std::vector<bool> touched_objects(const Scene& from, const Frame& to);

/// A fixed-step program's interval. Whatever is touched in it moves as the reference does.
struct SteppedInterval {
  Frame frame;
  double share_stepped = 0;  ///< of the free objects
};
std::optional<SteppedInterval> follow_by_steps(const Scene& scene, double seconds,
                                               const Stepping& stepping, const Slips& slips = {});

/// At the end of its assignment's duration, or at once if it has none. Throws RunError.
Frame end_of(const Scene& start);

/// For each object, the angular frequency at which its links alone would shake it; 0 without any.
std::vector<double> link_frequencies(const Scene& scene);

/// Whether the platform is pressing on a ball.
bool is_on_platform(const Scene& scene, std::size_t object);
/// Whether it is, or could be within some seconds.
bool may_touch_platform(const Scene& scene, std::size_t object, double seconds);

}  // namespace carom
