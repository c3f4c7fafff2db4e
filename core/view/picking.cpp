#include "core/view/picking.hpp"

#include "core/geometry/path.hpp"
#include "core/scene/solids.hpp"

namespace carom {
namespace {

constexpr double kSmallestTarget = 7;  // radius, in pixels

/// How far along a ray a body's nearest triangle is (Möller and Trumbore's test).
double range_to(const Body& body, const Ray& ray) {
  double nearest = kInfinity;
  if (time_to_reach(ray.origin - body.position, ray.direction, body.solid->radius) == kNever)
    return nearest;
  const Pose pose = placed(body).pose;
  const Vec3 direction = ray.direction * pose.axes;
  for (const auto& [a, b, c] : triangles_of(body.solid->surface)) {
    const Vec3 from = pose.to_local(ray.origin) - a;
    const Vec3 normal = cross(b - a, c - a);
    const Vec3 found = Vec3(dot(cross(direction, from), c - a), dot(cross(from, direction), b - a),
                            dot(from, normal)) /
                       -dot(direction, normal);
    const Vec2 weights(-found.x, -found.y);
    if (weights.x >= 0 && weights.y >= 0 && weights.x + weights.y <= 1 && found.z > 0)
      nearest = std::min(nearest, found.z);
  }
  return nearest;
}

}  // namespace

std::optional<ObjectRef> pick_object(const Scene& scene, const Lens& lens, const Vec2& screen) {
  const Mat3 to_box = transpose(matrix_from_angles(scene.box.rotation));
  const Ray ray{to_box * lens.ray_through(screen).origin,
                to_box * lens.ray_through(screen).direction};
  std::optional<ObjectRef> found;
  double nearest = kInfinity;
  const auto offer = [&](ObjectRef id, double depth) {
    if (depth >= nearest) return;
    nearest = depth;
    found = id;
  };
  for (const Ball& ball : scene.balls) {
    const Vec3 offset = ray.origin - ball.position;
    const double reach =
        std::max(ball.radius, kSmallestTarget * lens.pixel_at(ball.position * to_box));
    offer(ball.id, time_to_reach(offset, ray.direction, reach));
  }
  for (const Body& body : scene.bodies)
    if (body.enabled) offer(body.id, range_to(body, ray));
  return found;
}

ObjectRefs objects_within(const Scene& scene, const Lens& lens, const Vec2& corner,
                          const Vec2& opposite) {
  const Mat3 to_world = matrix_from_angles(scene.box.rotation);
  ObjectRefs ids;
  for (std::size_t i = 0; i < object_count(scene); ++i) {
    const std::optional<Vec2> at = lens.project(to_world * object_at(scene, i).position);
    if (at && is_present(scene, i) &&
        *at == clamp(*at, min(corner, opposite), max(corner, opposite)))
      ids.push_back(object_at(scene, i).id);
  }
  std::ranges::sort(ids);
  return ids;
}

}  // namespace carom
