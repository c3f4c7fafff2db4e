#pragma once

#include <functional>

#include "core/scene/queries.hpp"

namespace carom {

/// A field that refers to an object.
struct Referrer {
  std::function<std::string()> pointer;
  ObjectList list = ObjectList::Balls;  ///< that a file counts its object in
  bool takes_any = false;               ///< otherwise it must name a ball
};

using ReferenceMap = std::function<ObjectRef(ObjectRef object, const Referrer& from)>;

/// Replaces every reference in a scene. No list is copied unless something in it changes.
void map_references(Scene& scene, const ReferenceMap& map);

/// Takes away whatever refers to an object that is gone: links, skins, a beam's aim and so on.
void drop_references(Scene& scene, const std::function<bool(ObjectRef)>& is_gone);

/// Calls `change` on a copy of each beam that has a target, and keeps the copy if that says to.
void change_beams(Scene& scene,
                  const std::function<bool(Tractor& beam, const Referrer& from)>& change);

/// Calls `change` on each end of a joint, a pin or an exception, but for those that are the world.
void change_ends(Scene& scene,
                 const std::function<void(NamedRef& end, const Referrer& from)>& change);

/// Calls change(force, pointer) for each force of the scene, its objects, its prototypes and its
/// controls.
void change_forces(Scene& scene, const std::function<void(Force&, const std::string&)>& change);

/// Removes the gears of joints that are no longer there.
void drop_loose_gears(Scene& scene);

}  // namespace carom
