#pragma once

#include "core/scene/fragment.hpp"
#include "core/view/camera.hpp"

// Cameras that depend on what is in the scene.

namespace carom {

/// A sphere round everything in the scene but the platform and planes, in the world's frame.
Sphere extent_of(const Scene& scene);
/// Looks the same way as `camera`, from where everything is in view.
Camera framing(const Scene& scene, const Camera& camera);
Camera framing(const Sphere& extent, const Camera& camera);
/// A sphere round those of some objects that are there, in the world's frame.
std::optional<Sphere> bound_of(const Scene& scene, const ObjectRefs& ids);
/// The scene's camera, or one that frames the scene if it has none.
Camera placed_camera(const Scene& scene);

inline bool has_fixed_eye(const Scene& scene) {
  return scene.mobile && !scene.look.free_look;
}
/// A mobile on its own hangs in the open, whatever the box is.
inline bool shows_box(const Scene& scene) {
  return scene.box.walls != Walls::None && (!scene.mobile || object_count(scene) > 0);
}

/// The camera that a view of this size really uses: the mobile's fixed one, the user's moved just
/// enough to keep every object in view, or the user's as it is.
Camera camera_in_use(const Scene& scene, const Camera& camera, const Vec2& size);

}  // namespace carom
