#include "core/view/framing.hpp"

#include "core/base/math.hpp"
#include "core/geometry/solid.hpp"
#include "core/scene/solids.hpp"
#include "core/view/mobile_graph.hpp"

namespace carom {
namespace {

constexpr Heading kUsualHeading{-22, -16};
/// Followed objects stay within this share of the view.
constexpr double kFollowMargin = 0.92;

template <class Visit>
void for_each_bound(const Scene& scene, const Visit& visit) {
  const Mat3 to_world = matrix_from_angles(scene.box.rotation);
  for (std::size_t i = 0; i < object_count(scene); ++i)
    if (is_present(scene, i))
      visit(to_world * object_at(scene, i).position, bounding_sphere(scene, i).radius);
}

/// Finds how far objects stick out of each side of the view, backs off until opposite sides can
/// both hold them, and then slides as little as it can.
Camera following(const Scene& scene, const Camera& camera, const Vec2& size) {
  const Basis basis = basis_of(camera);
  const Vec2 tangents =
      kFollowMargin * math::tan(camera.fov * kDegree / 2) * size / std::min(size.x, size.y);
  Vec2 over(-kInfinity);
  Vec2 under(-kInfinity);
  for_each_bound(scene, [&](const Vec3& centre, double radius) {
    const Vec3 offset = centre - camera.eye;
    const Vec2 across(dot(offset, basis.right), dot(offset, basis.up));
    const Vec2 room = tangents * (dot(offset, basis.forward) - radius) - radius;
    over = max(over, across - room);
    under = max(under, -across - room);
  });
  const Vec2 backs = (over + under) / (2.0 * tangents);
  const double back = std::max({0.0, backs.x, backs.y});
  const Vec2 slide = min(max(Vec2(0), over - tangents * back), tangents * back - under);
  Camera result = moved(camera, slide.x * basis.right + slide.y * basis.up);
  result.eye -= back * basis.forward;
  return result;
}

}  // namespace

Sphere extent_of(const Scene& scene) {
  if (shows_box(scene)) return {Vec3(0), length(scene.box.size) / 2};
  if (is_mobile_alone(scene)) return mobile_extent();
  Bounds bounds;
  for_each_bound(scene, [&](const Vec3& centre, double radius) { bounds.include(centre, radius); });
  return bounds.empty() ? Sphere{Vec3(0), 1}
                        : Sphere{bounds.enclosing_sphere().centre,
                                 std::max(bounds.enclosing_sphere().radius, 1e-9)};
}

std::optional<Sphere> bound_of(const Scene& scene, const ObjectRefs& ids) {
  Bounds bounds;
  for (const ObjectRef id : ids)
    if (const std::optional<std::size_t> object = object_with(scene, id);
        object && is_present(scene, *object))
      bounds.include(object_at(scene, *object).position, placed(scene, *object).collider.radius);
  if (bounds.empty()) return std::nullopt;
  return Sphere{matrix_from_angles(scene.box.rotation) * bounds.enclosing_sphere().centre,
                bounds.enclosing_sphere().radius};
}

Camera framing(const Scene& scene, const Camera& camera) {
  return framing(extent_of(scene), camera);
}

Camera framing(const Sphere& extent, const Camera& camera) {
  Camera result = camera;
  result.target = extent.centre;
  result.eye = extent.centre - basis_of(camera).forward *
                                   (1.02 * extent.radius / math::sin(camera.fov * kDegree / 2));
  return result;
}

Camera placed_camera(const Scene& scene) {
  if (scene.camera.eye != scene.camera.target) return scene.camera;
  return scene.mobile ? mobile_camera({1, 1})
                      : framing(scene, turned_to({.roll = scene.camera.roll,
                                                  .fov = scene.camera.fov,
                                                  .orthographic = scene.camera.orthographic,
                                                  .unknown = scene.camera.unknown},
                                                 kUsualHeading));
}

Camera camera_in_use(const Scene& scene, const Camera& camera, const Vec2& size) {
  if (has_fixed_eye(scene)) return mobile_camera(size);
  return scene.look.follow ? following(scene, camera, max(size, 1.0)) : camera;
}

}  // namespace carom
