#pragma once

#include "core/scene/scene.hpp"

namespace carom {

// Several objects at once, as the clipboard holds them: a scene that has nothing else.

using ObjectIds = std::vector<ObjectId>;  ///< in rising order

/// These objects, with the links, skins and beams that run only between them.
Scene fragment_of(const Scene& scene, const ObjectIds& ids);
/// Adds a fragment's objects, links and skins to the ends of a scene's lists.
void merge_fragment(const Scene& fragment, Scene& scene);
/// Links and skins on a ball that is removed go with it.
void erase_objects(const ObjectIds& ids, Scene& scene);

}  // namespace carom
