#include "core/view/plane_outline.hpp"

#include "core/view/framing.hpp"

namespace carom {
namespace {

/// An infinite plane in the open is drawn out to this many radii of the scene.
constexpr double kPlaneReach = 5;

/// The part of a convex polygon on the inner side of one wall.
std::vector<Vec3> cut_at(const std::vector<Vec3>& corners, const Vec3& outward, double reach) {
  std::vector<Vec3> kept;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec3& next = corners[(i + 1) % corners.size()];
    const double here = dot(corners[i], outward) - reach;
    const double there = dot(next, outward) - reach;
    if (here <= 0) kept.push_back(corners[i]);
    if ((here <= 0) != (there <= 0)) kept.push_back(mix(corners[i], next, here / (here - there)));
  }
  return kept;
}

}  // namespace

std::vector<Vec3> outline_of(const Plane& plane, const Scene& scene, const Sphere& extent) {
  Pose pose = pose_of(plane);
  if (!plane.size)
    pose.position = pose.to_world(
        pose.to_local(extent.centre * matrix_from_angles(scene.box.rotation)) * Vec3(1, 1, 0));
  const Vec2 half = plane.size ? *plane.size / 2.0 : Vec2(kPlaneReach * extent.radius);
  std::vector<Vec3> corners;
  for (const Vec2& side : {Vec2(-1, -1), Vec2(1, -1), Vec2(1, 1), Vec2(-1, 1)})
    corners.push_back(pose.to_world(Vec3(side * half, 0)));
  for (int wall = 0; wall < 6 && shows_box(scene); ++wall)
    corners =
        cut_at(corners, axis_vector(wall / 2, wall % 2 * 2 - 1), scene.box.size[wall / 2] / 2);
  return corners;
}

bool is_edge_on(const Plane& plane, const Scene& scene, const Lens& lens) {
  constexpr double kEdgeOnSine = 2e-3;
  return lens.parallel_depth() > 0 &&
         std::abs(dot(matrix_from_angles(scene.box.rotation) * pose_of(plane).axes[2],
                      lens.basis().forward)) < kEdgeOnSine;
}

}  // namespace carom
