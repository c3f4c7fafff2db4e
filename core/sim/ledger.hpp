#pragma once

#include "core/sim/frame.hpp"

namespace carom {

Totals totals_of(const Scene& scene);
double potential_energy(const Scene& scene);
double elastic_energy(const Scene& scene);
double kinetic_energy(const Scene& scene, std::size_t object);
/// Of the objects that are free to move.
double root_mean_square_speed(const Scene& scene);

/// The first frame of a run, with an empty ledger. The scene must be settled.
Frame opening_frame(Scene scene);

/// The frame that follows `before` when its scene is edited. The change of energy is booked as
/// input.
Frame edited_frame(const Frame& before, Scene edited);

/// What a frame has gathered since its run began, to be saved with its scene.
SavedProgress progress_of(const Frame& frame);
/// The first frame of a run that goes on from a saved moment.
Frame resumed_frame(Scene scene, const SavedProgress& progress);

}  // namespace carom
