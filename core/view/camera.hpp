#pragma once

#include <glm/mat4x4.hpp>

#include "core/scene/queries.hpp"

namespace carom {

using Mat4 = glm::dmat4;

/// A camera's unit axes, in the world.
struct Basis {
  Vec3 right;
  Vec3 up;
  Vec3 forward;
};

/// Where a camera looks, in degrees. Yaw 0 is along +z and grows toward +x; pitch grows upward.
struct Heading {
  double yaw = 0;
  double pitch = 0;
};

struct Ray {
  Vec3 origin;
  Vec3 direction;  ///< a unit vector
};

Basis basis_of(const Camera& camera);
Heading heading_of(const Camera& camera);

/// Turns the camera on the spot.
Camera turned_to(Camera camera, Heading heading);
/// Moves the eye round the target, by degrees.
Camera orbited(Camera camera, Heading turn);
Camera moved(Camera camera, const Vec3& shift);
/// Scales the eye's distance from the target.
Camera zoomed(Camera camera, double factor);

/// A camera fitted to a viewport. Screen points run from (0, 0) at the top left to `size`.
class Lens {
 public:
  Lens() = default;
  Lens(const Camera& camera, const Vec2& size, const Sphere& extent);

  /// Where lines of sight meet: far behind the camera if it is orthographic.
  Vec3 eye() const { return eye_ - 1e4 * parallel_depth_ * basis_.forward; }
  /// The depth whose scale an orthographic view has throughout; 0 for a view in perspective.
  double parallel_depth() const { return parallel_depth_; }
  const Basis& basis() const { return basis_; }
  const Vec2& size() const { return size_; }
  /// What positions are measured from when they are drawn, so that single precision does far from
  /// the world's origin.
  const Vec3& origin() const { return eye_; }
  /// The camera's target.
  Vec3 focus() const { return eye_ + reach_ * basis_.forward; }
  /// Of positions that are measured from `origin`.
  Mat4 view_projection() const;
  /// The width of a pixel at unit depth.
  double pixel_size() const { return 2 * half_height_ / size_.y; }
  double pixel_at(const Vec3& point) const { return pixel_size() * scale_at(depth_of(point)); }
  double depth_of(const Vec3& point) const { return dot(point - eye_, basis_.forward); }

  Ray ray_through(const Vec2& screen) const;
  /// Where a point shows, unless it is behind the eye.
  std::optional<Vec2> project(const Vec3& point) const;
  /// The point at this depth that shows at `screen`.
  Vec3 unproject(const Vec2& screen, double depth) const;

 private:
  double scale_at(double depth) const { return parallel_depth_ > 0 ? parallel_depth_ : depth; }

  Vec3 eye_;
  Basis basis_;
  Vec2 size_{1, 1};
  double half_height_ = 1;  ///< of the view at unit depth
  double near_ = 0.1;
  double far_ = 100;
  double parallel_depth_ = 0;
  double reach_ = 1;
};

}  // namespace carom
