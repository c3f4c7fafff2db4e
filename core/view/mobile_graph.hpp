#pragma once

#include "core/view/camera.hpp"

// The mobile as a scene graph, and its bump map.

namespace carom {

/// In its own frame every plate is the rectangle from (−1, −½) to (1, ½), facing +z.
inline constexpr Vec2 kPlateHalf{1, 0.5};
inline constexpr double kCurveWidth = 80;

/// A plate's pose in its parent's frame: translate · turn · scale.
Mat4 local_pose(const Mobile& mobile, int plate);
/// Its parent's pose times its own.
Mat4 world_pose(const Mobile& mobile, int plate);

/// A sphere round all that the deepest mobile sweeps.
Sphere mobile_extent();
/// The fixed eye, with a field of view that just holds that volume in a view of this size.
Camera mobile_camera(const Vec2& size);

double curve_height(const BumpCurve& curve, double u);
/// At a control point, the mean of the two sides'.
double curve_slope(const BumpCurve& curve, double u);
/// normalize(−f′(u), 0, 1), in the plate's frame.
Vec3 bump_normal(const BumpCurve& curve, double u);
Vec3 normal_of_slope(double slope);

/// What the shader computes at one point of a plate. Vectors are in the world's frame.
struct PlateProbe {
  int plate = 0;
  double u = 0;
  double height = 0;
  Vec3 normal;
  Vec3 to_light;

  double brightness() const { return std::max(0.0, dot(normal, to_light)); }
};

/// The nearest plate along a ray from the eye.
std::optional<PlateProbe> probe_plates(const Mobile& mobile, const Ray& ray);

/// Such a scene has no solver at work, and no energy to show.
inline bool is_mobile_alone(const Scene& scene) {
  return scene.mobile && object_count(scene) == 0;
}

}  // namespace carom
