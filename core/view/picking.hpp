#pragma once

#include "core/view/camera.hpp"

namespace carom {

/// The object that shows at a screen point, or within a few pixels of it if it is tiny.
std::optional<ObjectId> pick_object(const Scene& scene, const Lens& lens, const Vec2& screen);

}  // namespace carom
