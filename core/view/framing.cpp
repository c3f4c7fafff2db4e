#include "core/view/framing.hpp"

#include <map>

#include "core/base/math.hpp"
#include "core/geometry/solid.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/scene/soft_queries.hpp"
#include "core/scene/solids.hpp"
#include "core/view/frame_camera.hpp"
#include "core/view/mobile_graph.hpp"

namespace carom {
namespace {

constexpr double kFramedShare = 0.86;
/// Followed objects stay within this share of the view.
constexpr double kFollowMargin = 0.92;

template <class Visit>
void for_each_bound(const Scene& scene, const Visit& visit) {
  const Mat3 to_world = matrix_from_angles(scene.box.rotation);
  for (std::size_t i = 0; i < object_count(scene); ++i)
    if (is_present(scene, i))
      visit(to_world * object_at(scene, i).position, bounding_sphere(scene, i).radius);
  for (const Joint& joint : scene.joints)
    for (const Vec3& point : path_of(joint, scene)) visit(to_world * point, 0);
  const auto visit_corners = [&](const Vec3& origin, const Bounds& box) {
    for (int corner = 0; corner < 8; ++corner)
      visit(to_world *
                (origin + mix(box.low, box.high, Vec3(corner % 2, corner / 2 % 2, corner / 4))),
            0);
  };
  for (const Surface& surface : scene.surfaces)
    visit_corners(surface.position, surface.solid->bounds);
  for (std::size_t i = 0; i < soft_count(scene); ++i)
    visit_corners({}, bounds_of(soft_at(scene, i)));
}

/// Where each jointed object would hang straight down from the fixed point that holds it, and where
/// it would swing to.
std::vector<Sphere> swings_of(const Scene& scene) {
  std::vector<Sphere> swings;
  std::map<std::size_t, Sphere> reaches;  // a fixed point, and how far from it an object can be
  for (const Joint& joint : scene.joints) {
    const JointEnds ends = ends_of(joint, scene);
    const std::vector<Vec3> path = path_of(joint, scene);
    for (const std::size_t end : {0, 1}) {
      const std::optional<std::size_t> holder = ends[1 - end];
      if (!ends[end] || !is_dynamic(scene, *ends[end]) || reaches.contains(*ends[end]) ||
          std::holds_alternative<SliderJoint>(joint) || std::holds_alternative<GearJoint>(joint) ||
          path.size() > 2 || (holder && is_dynamic(scene, *holder) && !reaches.contains(*holder)))
        continue;
      const Sphere own = bounding_sphere(scene, *ends[end]);
      Sphere& reach = reaches[*ends[end]] =
          holder && reaches.contains(*holder) ? reaches[*holder] : Sphere{path[1 - end]};
      reach.radius += distance(
          own.centre, reach.radius > 0 ? object_at(scene, *holder).position : reach.centre);
      swings.push_back({reach.centre - Vec3(0, reach.radius, 0), own.radius});
      swings.push_back({reach.centre + (own.centre - reach.centre) * Vec3(-1, 1, -1), own.radius});
    }
  }
  return swings;
}

/// How far some spheres stick out of each side of a view.
struct Overhang {
  Overhang(const Camera& camera, const Vec2& size, double share)
      : eye(camera.eye),
        basis(basis_of(camera)),
        tangents(share * math::tan(camera.fov * kDegree / 2) * size / std::min(size.x, size.y)),
        is_parallel(camera.orthographic) {}

  void include(const Vec3& centre, double radius) {
    const Vec3 offset = centre - eye;
    const Vec2 across(dot(offset, basis.right), dot(offset, basis.up));
    const Vec2 room =
        (is_parallel ? Vec2(0) : tangents * (dot(offset, basis.forward) - radius)) - radius;
    over = max(over, across - room);
    under = max(under, -across - room);
  }

  /// How far the eye must back off for opposite sides both to hold them.
  double back() const {
    const Vec2 backs = (over + under) / (2.0 * tangents);
    return std::max(backs.x, backs.y);
  }

  Vec3 eye;
  Basis basis;
  Vec2 tangents;
  bool is_parallel;
  Vec2 over{-kInfinity};
  Vec2 under{-kInfinity};
};

/// Backs off if it must, and then slides as little as it can.
Camera following(const Scene& scene, const Camera& camera, const Vec2& size) {
  Overhang overhang(camera, size, kFollowMargin);
  overhang.is_parallel = false;
  for_each_bound(scene,
                 [&](const Vec3& centre, double radius) { overhang.include(centre, radius); });
  const auto& [eye, basis, tangents, is_parallel, over, under] = overhang;
  const double back = std::max(0.0, overhang.back());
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
                                 std::max(bounds.enclosing_sphere().radius, 1e-20)};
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

std::vector<Sphere> contents_of(const Scene& scene) {
  const Mat3 to_world = matrix_from_angles(scene.box.rotation);
  std::vector<Sphere> spheres;
  const auto add_corners = [&](const Pose& pose, const Vec3& size) {
    for (int corner = 0; corner < 8; ++corner)
      spheres.push_back(
          {to_world * pose.to_world((Vec3(corner % 2, corner / 2 % 2, corner / 4) - 0.5) * size),
           0});
  };
  if (shows_box(scene)) {
    add_corners({}, scene.box.size);
    return spheres;
  }
  for_each_bound(scene, [&](const Vec3& centre, double radius) {
    spheres.push_back({centre, radius});
  });
  for (const Plane& plane : scene.planes)
    if (plane.size) add_corners(pose_of(plane), Vec3(*plane.size, 0));
  for (const Sphere& swing : swings_of(scene))
    spheres.push_back({to_world * swing.centre, swing.radius});
  if (scene.mobile) spheres.push_back(mobile_extent());
  if (spheres.empty()) spheres.push_back(extent_of(scene));
  return spheres;
}

Camera framing(const Scene& scene, const Camera& camera, const Vec2& size) {
  return in_rest_frame(framing(contents_of(scene), in_world(camera, scene), size, kFramedShare),
                       scene);
}

Camera framing(std::span<const Sphere> spheres, const Camera& camera, const Vec2& size,
               double share) {
  Bounds bounds;
  for (const Sphere& sphere : spheres) bounds.include(sphere.centre, sphere.radius);
  Camera result = moved(camera, bounds.enclosing_sphere().centre - camera.target);
  Overhang overhang(result, max(size, 1.0), share);
  overhang.eye = result.target;
  for (const Sphere& sphere : spheres) overhang.include(sphere.centre, sphere.radius);
  const Vec2 slide = (overhang.over - overhang.under) / 2.0;
  result.target += slide.x * overhang.basis.right + slide.y * overhang.basis.up;
  result.eye = result.target - std::max(overhang.back(), 1e-20) * overhang.basis.forward;
  return result;
}

Camera facing_the_plane(const Scene& scene, Camera camera, const Vec2& size) {
  camera.eye = camera.target + matrix_from_angles(scene.box.rotation)[2];
  camera.roll = 0;
  camera.orthographic = true;
  return framing(scene, camera, size);
}

Camera placed_camera(const Scene& scene, Heading heading) {
  if (scene.camera.eye != scene.camera.target) return scene.camera;
  if (scene.planar) return facing_the_plane(scene, scene.camera, kUsualView);
  return scene.mobile ? mobile_camera({1, 1})
                      : framing(scene,
                                turned_to({.roll = scene.camera.roll,
                                           .fov = scene.camera.fov,
                                           .orthographic = scene.camera.orthographic,
                                           .unknown = scene.camera.unknown},
                                          heading),
                                kUsualView);
}

std::vector<Sphere> box_outline(Scene scene) {
  if (scene.planar) scene.box.size.z = 0;
  return contents_of(scene);
}

Camera camera_in_use(const Scene& scene, const Camera& camera, const Vec2& size) {
  if (has_fixed_eye(scene)) return mobile_camera(size);
  if (scene.look.framed && shows_box(scene)) return framing(box_outline(scene), camera, size, 0.99);
  return scene.look.follow ? following(scene, camera, max(size, 1.0)) : in_world(camera, scene);
}

}  // namespace carom
