#pragma once

#include "core/scene/fragment.hpp"
#include "core/view/camera.hpp"

namespace carom {

/// What shows at a point of the screen.
struct Pick {
  ObjectRef object = kNoObject;
  std::string part;  ///< the pointer of a plane, link, joint, force or the like, if it is no object
  bool is_backdrop = false;             ///< a wall or a floor, which is behind most clicks
  std::optional<std::uint32_t> vertex;  ///< the nearest, if the part is a soft body
};

/// Something tiny or thin counts from a few pixels away. A skin stands for its nearest ball.
Pick pick(const Scene& scene, const Lens& lens, const Vec2& screen);
/// The same, seeing through all but balls and bodies.
ObjectRef pick_object(const Scene& scene, const Lens& lens, const Vec2& screen);

/// The objects whose centres show within a rectangle, given by opposite corners.
ObjectRefs objects_within(const Scene& scene, const Lens& lens, const Vec2& corner,
                          const Vec2& opposite);

}  // namespace carom
