#pragma once

#include "core/base/rotation.hpp"
#include "ui/context.hpp"

namespace carom {

/// The lens that the view is drawn with, in the box's frame and the window's pixels.
struct Sight {
  Lens lens;
  Vec2 corner;
  Mat3 to_world{1};

  std::optional<Vec2> project(const Vec3& point) const {
    const std::optional<Vec2> at = lens.project(to_world * point);
    return at ? std::optional(*at + corner) : std::nullopt;
  }
  Ray ray_through(const Vec2& pixel) const {
    const Ray ray = lens.ray_through(pixel - corner);
    return {ray.origin * to_world, ray.direction * to_world};
  }
  /// The point that shows at a pixel and is as deep as `peer`.
  Vec3 beside(const Vec3& peer, const Vec2& pixel) const {
    return lens.unproject(pixel - corner, lens.depth_of(to_world * peer)) * to_world;
  }
  double pixel_at(const Vec3& point) const { return lens.pixel_at(to_world * point); }
};

/// The arrows and rings that move and turn the selection, and the tip of its velocity.
class Handles {
 public:
  static constexpr int kFree = 3;  ///< in place of an axis

  /// Draws those of the current tool, and notes the one under the mouse.
  void show(const Ui& ui, const Sight& sight);
  /// Takes hold of the handle under the mouse. Returns false if there is none.
  bool press(const Ui& ui, const Sight& sight);
  /// Takes hold of the selection itself by one of its points, to move it across the view.
  void press_body(const Ui& ui, const Sight& sight, const Vec3& point);
  void drag(Ui& ui);
  bool is_held() const { return held_.has_value(); }
  void release() { held_.reset(); }

 private:
  struct Grab {
    Tool tool = Tool::Move;
    int axis = kFree;
    Sight sight;
    Vec2 mouse;
    Vec3 centre;
    double arrow_seconds = 1;
    Scene objects;  ///< as they were
    std::string readout;
  };

  void move(const Ui& ui, Scene& objects);
  void turn(const Ui& ui, Scene& objects);
  void aim(const Ui& ui, Scene& objects);

  std::optional<int> pointed_at_;
  std::optional<Grab> held_;
};

}  // namespace carom
