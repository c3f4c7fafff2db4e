#pragma once

#include "core/base/rotation.hpp"
#include "core/workbench/joint_handles.hpp"
#include "ui/context.hpp"

namespace carom {

/// The lens that the view is drawn with, in the box's frame and the window's pixels.
struct Sight {
  Lens lens;
  Vec2 corner;
  Mat3 to_world{1};
  bool is_planar = false;

  std::optional<Vec2> project(const Vec3& point) const {
    const std::optional<Vec2> at = lens.project(to_world * point);
    return at ? std::optional(*at + corner) : std::nullopt;
  }
  Ray ray_through(const Vec2& pixel) const {
    const Ray ray = lens.ray_through(pixel - corner);
    return {ray.origin * to_world, ray.direction * to_world};
  }
  /// The point that shows at a pixel and is as deep as `peer`: in the view, or along z in a planar
  /// scene.
  Vec3 beside(const Vec3& peer, const Vec2& pixel) const {
    constexpr double kEdgeOn = 0.2;
    const auto [origin, way] = ray_through(pixel);
    const Vec3 point =
        is_planar && std::abs(way.z) > kEdgeOn
            ? origin + (peer.z - origin.z) / way.z * way
            : lens.unproject(pixel - corner, lens.depth_of(to_world * peer)) * to_world;
    return {point.x, point.y, is_planar ? peer.z : point.z};
  }
  double pixel_at(const Vec3& point) const { return lens.pixel_at(to_world * point); }
};

/// The first three are arrows along the axes, or rings about them. A joint's handles count on from
/// the last.
enum class Handle : std::uint8_t { X, Y, Z, Free, Width, Height, Point };

inline constexpr float kRingRadius = 64;  // points

/// A handle as it lies on the screen.
struct HandleShape {
  Handle handle = Handle::Free;
  std::vector<Vec2> line;
};

/// Where the selection's handles stand: at its one object, in the middle of several, or on a plane
/// or a well.
std::optional<Vec3> pivot_of(const Ui& ui, const Sight& sight);
/// The plane whose size can be dragged, if that is all that is selected.
std::optional<std::size_t> resized_plane(const Ui& ui);
/// The item of a list whose handles can be dragged, if that is all that is selected.
std::optional<std::size_t> item_with_handles(const Ui& ui, std::string_view list);

/// Those of that joint, as it is in a scene.
std::vector<JointHandle> selected_joint_handles(const Ui& ui, const Scene& scene,
                                                const Sight& sight);

/// Those of the current tool. The velocity's arrow shows so many seconds of travel.
std::vector<HandleShape> handle_shapes(const Ui& ui, const Sight& sight, double arrow_seconds);
std::optional<Handle> handle_at(const Ui& ui, const std::vector<HandleShape>& shapes,
                                const Vec2& pixel);
void draw_handle(const Ui& ui, const HandleShape& shape, bool is_hot);

}  // namespace carom
