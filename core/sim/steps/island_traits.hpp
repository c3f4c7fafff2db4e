#pragma once

#include "core/sim/contact/step_state.hpp"
#include "core/sim/methods/choice.hpp"

namespace carom {

/// What an island is like as it stands, leaving aside what has just happened to it.
IslandTraits traits_of(const StepState& state, const Island& island);

/// The objects that keep hitting each other and are still near, starting from some bodies. It stops
/// once there are enough for a heap.
/// Returns how many they count as; a mechanism counts as a few.
std::size_t find_colliding(const StepState& state, std::span<const BodyIndex> seeds,
                           double restitution, std::vector<BodyIndex>& found);

/// Whether a body and its neighbour are near each other now.
bool are_near(const StepState& state, BodyIndex body, const Neighbour& neighbour);

}  // namespace carom
