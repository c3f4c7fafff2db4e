#include "core/view/picking.hpp"

#include "core/geometry/path.hpp"
#include "core/geometry/rotation.hpp"

namespace carom {
namespace {

constexpr double kSmallestTarget = 7;  // radius, in pixels

}  // namespace

std::optional<ObjectId> pick_object(const Scene& scene, const Lens& lens, const Vec2& screen) {
  const Mat3 to_box = transpose(matrix_from_angles(scene.box.rotation));
  const Ray ray{to_box * lens.eye(), to_box * lens.ray_through(screen).direction};
  std::optional<ObjectId> found;
  double nearest = kInfinity;
  const auto offer = [&](ObjectId id, double depth) {
    if (depth >= nearest) return;
    nearest = depth;
    found = id;
  };
  for (const Ball& ball : scene.balls) {
    const Vec3 offset = ray.origin - ball.position;
    const double reach =
        std::max(ball.radius, kSmallestTarget * lens.pixel_size() * length(offset));
    offer(ball.id, time_to_reach(offset, ray.direction, reach));
  }
  return found;
}

}  // namespace carom
