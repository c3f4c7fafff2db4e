#pragma once

// The frame that a scene is seen from. Its camera is placed relative to that frame's origin.

#include "core/sim/analysis/history.hpp"
#include "core/view/camera.hpp"

namespace carom {

/// Where its origin is, and how that moves. Without its observer it is the box's.
ObjectState rest_frame_of(const Scene& scene);

/// The same at a moment of the past.
ObjectState rest_frame_at(const Moment& moment, const Scene& scene, const ObjectState& now);

/// What the scene's camera is moved by, in the world's frame.
inline Vec3 camera_shift(const Scene& scene) {
  return matrix_from_angles(scene.box.rotation) * rest_frame_of(scene).position;
}

}  // namespace carom
