#pragma once

#include <span>

#include "core/scene/fragment.hpp"
#include "core/view/camera.hpp"

// Cameras that depend on what is in the scene.

namespace carom {

/// A sphere round everything in the scene but the platform and planes, in the world's frame.
Sphere extent_of(const Scene& scene);
/// The shape of view that a camera is placed for before there is a window.
inline constexpr Vec2 kUsualView{4, 3};

/// Looks the same way as `camera`, from where everything just fills a view of this size.
Camera framing(const Scene& scene, const Camera& camera, const Vec2& size);
/// The same for some spheres in the world's frame, which are to fill a share of it.
Camera framing(std::span<const Sphere> spheres, const Camera& camera, const Vec2& size,
               double share);
/// The objects, the box, the finite planes and where pendulums will swing, as spheres in the
/// world's frame.
std::vector<Sphere> contents_of(const Scene& scene);
/// A sphere round those of some objects that are there, in the world's frame.
std::optional<Sphere> bound_of(const Scene& scene, const ObjectRefs& ids);
/// Frames a planar scene from straight in front, without perspective.
Camera facing_the_plane(const Scene& scene, Camera camera, const Vec2& size);

/// The scene's camera, or one that frames the scene if it has none.
Camera placed_camera(const Scene& scene, Heading heading);

inline bool has_fixed_eye(const Scene& scene) {
  return scene.mobile && !scene.look.free_look;
}
/// A mobile on its own hangs in the open, whatever the box is.
inline bool shows_box(const Scene& scene) {
  return scene.box.walls != Walls::None && (!scene.mobile || object_count(scene) > 0);
}

/// The camera that a view of this size really uses: the mobile's fixed one, the user's moved just
/// enough to keep every object in view, or the user's carried along by the rest frame.
Camera camera_in_use(const Scene& scene, const Camera& camera, const Vec2& size);

/// The corners of a scene's box; for a planar one, where those meet the plane.
std::vector<Sphere> box_outline(Scene scene);

}  // namespace carom
