#pragma once

#include "core/scene/queries.hpp"

namespace carom {

// Several objects at once, as the clipboard holds them: a scene that has nothing else.

/// These objects, with the links, joints, skins and beams that run only between them or to the
/// world.
Scene fragment_of(const Scene& scene, const ObjectRefs& ids);
/// Gives a fragment's objects the ids from `first` on.
void renumber(Scene& fragment, ObjectRef first);
/// Adds a fragment's objects, links, joints and skins to the ends of a scene's lists.
void merge_fragment(const Scene& fragment, Scene& scene);
/// Links, joints and skins on an object that is removed go with it.
void erase_objects(const ObjectRefs& ids, Scene& scene);

}  // namespace carom
