#pragma once

// A scene's camera is placed in the frame that the scene is seen from.

#include "core/view/camera.hpp"

namespace carom {

Camera in_world(const Camera& own, const Scene& scene);
Camera in_rest_frame(const Camera& world, const Scene& scene);

}  // namespace carom
