#pragma once

#include "core/scene/fragment.hpp"
#include "core/view/camera.hpp"

namespace carom {

/// The object that shows at a screen point, or within a few pixels of it if it is tiny.
std::optional<ObjectRef> pick_object(const Scene& scene, const Lens& lens, const Vec2& screen);
/// The objects whose centres show within a rectangle, given by opposite corners.
ObjectRefs objects_within(const Scene& scene, const Lens& lens, const Vec2& corner,
                          const Vec2& opposite);

}  // namespace carom
