#pragma once

#include "core/sim/contact/step_state.hpp"

namespace carom {

/// Whether some bodies have been still for long enough to sleep. Still is below `share` of the
/// speed that each would gain in falling its own radius, in the root mean square. Notes how long
/// each has stayed in one place.
bool is_ready_to_sleep(StepState& state, std::span<const BodyIndex> members, double share);

/// Stops them until something touches them. The little energy that they had shows as error. A ball
/// that is not still, but spins steadily on the spot, spins on.
void put_to_sleep(StepState& state, std::span<const BodyIndex> members, double share);

}  // namespace carom
