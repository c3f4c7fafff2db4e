#include "core/view/camera.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "core/base/math.hpp"
#include "core/base/rotation.hpp"

namespace carom {
namespace {

constexpr double kSteepestPitch = 89.9;

Vec3 direction_of(Heading heading) {
  const double yaw = heading.yaw * kDegree;
  const double pitch = glm::clamp(heading.pitch, -kSteepestPitch, kSteepestPitch) * kDegree;
  return {math::sin(yaw) * math::cos(pitch), math::sin(pitch), math::cos(yaw) * math::cos(pitch)};
}

double reach_of(const Camera& camera) {
  return std::max(distance(camera.eye, camera.target), 1e-20);
}

}  // namespace

Basis basis_of(const Camera& camera) {
  const Vec3 forward = unit_or(camera.target - camera.eye, Vec3(0, 0, 1));
  const Vec3 level = unit_or(cross(forward, Vec3(0, 1, 0)), Vec3(-1, 0, 0));
  const Vec3 right = from_rotation_vector(forward * (camera.roll * kDegree)) * level;
  return {right, cross(right, forward), forward};
}

Heading heading_of(const Camera& camera) {
  const Vec3 forward = basis_of(camera).forward;
  return {math::atan2(forward.x, forward.z) / kDegree,
          math::atan2(forward.y, math::hypot(forward.x, forward.z)) / kDegree};
}

Camera turned_to(Camera camera, Heading heading) {
  camera.target = camera.eye + reach_of(camera) * direction_of(heading);
  return camera;
}

Camera orbited(Camera camera, Heading turn) {
  const Heading old = heading_of(camera);
  camera.eye =
      camera.target - reach_of(camera) * direction_of({old.yaw + turn.yaw, old.pitch + turn.pitch});
  return camera;
}

Camera moved(Camera camera, const Vec3& shift) {
  camera.eye += shift;
  camera.target += shift;
  return camera;
}

Camera zoomed(Camera camera, double factor) {
  camera.eye =
      camera.target - glm::clamp(reach_of(camera) * factor, 1e-18, 1e25) * basis_of(camera).forward;
  return camera;
}

// A view taller than wide takes the field of view across, so that a narrow window crops nothing.
Lens::Lens(const Camera& camera, const Vec2& size, const Sphere& extent)
    : eye_(camera.eye),
      basis_(basis_of(camera)),
      size_(max(size, 1.0)),
      half_height_(math::tan(camera.fov * kDegree / 2) * std::max(1.0, size_.y / size_.x)),
      near_(0.02 * std::min(reach_of(camera), distance(eye_, extent.centre) + extent.radius)),
      far_(std::max(1000 * near_, 4 * (distance(eye_, extent.centre) + extent.radius))),
      parallel_depth_(camera.orthographic ? reach_of(camera) : 0),
      reach_(reach_of(camera)) {
  if (camera.orthographic) near_ = -far_;
}

Mat4 Lens::view_projection() const {
  const Mat4 view = glm::lookAt(Vec3(0), basis_.forward, basis_.up);
  const Vec2 half = size_ / 2.0 * pixel_size() * parallel_depth_;
  if (parallel_depth_ > 0) return glm::ortho(-half.x, half.x, -half.y, half.y, near_, far_) * view;
  return glm::perspective(2 * math::atan(half_height_), size_.x / size_.y, near_, far_) * view;
}

Vec3 Lens::unproject(const Vec2& screen, double depth) const {
  const Vec2 offset = (screen - size_ / 2.0) * pixel_size();
  return eye_ + depth * basis_.forward +
         scale_at(depth) * (offset.x * basis_.right - offset.y * basis_.up);
}

Ray Lens::ray_through(const Vec2& screen) const {
  if (parallel_depth_ > 0) return {unproject(screen, near_), basis_.forward};
  return {eye_, normalize(unproject(screen, far_) - eye_)};
}

std::optional<Vec2> Lens::project(const Vec3& point) const {
  const double depth = depth_of(point);
  if (depth < near_) return std::nullopt;
  const Vec2 offset(dot(point - eye_, basis_.right), -dot(point - eye_, basis_.up));
  return size_ / 2.0 + offset / pixel_at(point);
}

}  // namespace carom
