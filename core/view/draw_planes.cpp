#include "core/scene/solids.hpp"
#include "core/view/canvas.hpp"
#include "core/view/framing.hpp"

namespace carom {
namespace {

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

/// An infinite plane is drawn to the walls of the box, or to well past everything else.
std::vector<Vec3> outline_of(const Plane& plane, const Canvas& canvas) {
  Pose pose = pose_of(plane);
  if (!plane.size)
    pose.position =
        pose.to_world(pose.to_local(canvas.list.extent.centre * canvas.to_world) * Vec3(1, 1, 0));
  const Vec2 half =
      plane.size ? *plane.size / 2.0 : Vec2(3 * std::max(canvas.list.extent.radius, 1.0));
  std::vector<Vec3> corners;
  for (const Vec2& side : {Vec2(-1, -1), Vec2(1, -1), Vec2(1, 1), Vec2(-1, 1)})
    corners.push_back(pose.to_world(Vec3(side * half, 0)));
  for (int wall = 0; wall < 6 && shows_box(canvas.scene); ++wall)
    corners = cut_at(corners, axis_vector(wall / 2, wall % 2 * 2 - 1),
                     canvas.scene.box.size[wall / 2] / 2);
  return corners;
}

void draw_plane(const Plane& plane, const Canvas& canvas) {
  const std::vector<Vec3> corners = outline_of(plane, canvas);
  if (corners.empty()) return;
  Vec3 centre;
  for (const Vec3& corner : corners) centre += corner / static_cast<double>(corners.size());
  Mesh fan;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec3& next = corners[(i + 1) % corners.size()];
    for (const Vec3& corner : {centre, corners[i], next})
      fan.push_back({corner - centre, pose_of(plane).axes[2], {}});
    canvas.add_line(corners[i], next, with_opacity(0.6 * plane.color), 1.5);
  }
  canvas.add(std::make_shared<const Mesh>(std::move(fan)),
             {.casts_shadow = plane.size.has_value(), .two_sided = true},
             canvas.instance(Mat3(1), centre, with_opacity(plane.color, plane.opacity)));
}

}  // namespace

void draw_planes(const Canvas& canvas) {
  if (!shows_box(canvas.scene)) {
    for (const Plane& plane : canvas.scene.planes) draw_plane(plane, canvas);
    return;
  }
  for (const PlaneImage& image : plane_images(canvas.scene)) draw_plane(image.plane, canvas);
}

void draw_platform(const Canvas& canvas) {
  const std::optional<Platform>& platform = canvas.scene.platform;
  if (!platform) return;
  const Mat3 axes{axis_vector(0, platform->size.x), axis_vector(1, Platform::kThickness),
                  axis_vector(2, platform->size.y)};
  canvas.add(canvas.meshes.get("slab", [] { return mesh_of(box_surface(Vec3(1))); }),
             {.shading = canvas.shading(), .casts_shadow = false, .chequered = true},
             canvas.instance(axes, {0, -Platform::kThickness / 2, 0}, {0.56, 0.62, 0.72, 1}));
}

}  // namespace carom
