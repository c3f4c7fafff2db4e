#pragma once

#include "core/scene/queries.hpp"

namespace carom {

// Ids tie an object on screen to its twin in the start, and to its rows in a trajectory.

/// Takes the first of `count` ids that nothing has had yet. Throws InputError if they have run out.
ObjectRef take_ids(Scene& scene, std::size_t count);
/// Gives new ids to the balls, then the bodies, that have none, including those that recipes will
/// make. A recipe that has outgrown its ids gets new ones, and references follow. Throws
/// InputError.
void assign_ids(Scene& scene);
/// Format 1 saved no ids, so this works out which objects of a start are twins of those in `now`.
void guess_twin_ids(Scene& start, const Scene& now);
/// Renews `id_order`, after the lists have changed.
void index_ids(Scene& scene);

}  // namespace carom
