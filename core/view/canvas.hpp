#pragma once

#include <variant>

#include "core/view/artist.hpp"
#include "core/view/meshes.hpp"
#include "core/view/tints.hpp"

namespace carom {

/// Something translucent, waiting to be put in order.
struct Translucent {
  Vec3 centre;  ///< in the world
  std::variant<Batch, Impostor> item;
};

/// A picture in the making. Its functions take points in the box's frame.
struct Canvas {
  const Frame& frame;
  const Scene& scene;
  const Viewpoint& viewpoint;
  Cache<Mesh>& meshes;
  Cache<Picture>& pictures;
  DrawList& list;
  std::vector<Translucent>& translucents;
  Mat3 to_world;
  Tints tints;

  Shading shading() const { return scene.look.handout ? Shading::Gouraud : scene.look.shading; }
  Instance instance(const Mat3& axes, const Vec3& origin, const glm::vec4& color) const {
    return {placement(to_world * axes, to_world * origin), color};
  }
  /// The width of a point of the screen at a place.
  double point_size(const Vec3& at) const {
    return list.pixels_per_point * list.lens.pixel_at(to_world * at);
  }
  SharedMesh square(int squares = 1) const {
    return meshes.get("square " + std::to_string(squares), [&] { return square_mesh(squares); });
  }

  /// Each of these goes among the opaque or the translucent things, by its colour.
  void add(const SharedMesh& mesh, const Material& material, const Instance& copy) const;
  void add(const Impostor& sphere) const;

  void add_line(const Vec3& from, const Vec3& to, const glm::vec4& color, float width) const {
    list.lines.push_back({to_world * from, to_world * to, color, width});
  }
  void add_arrow(const Vec3& from, const Vec3& to, const glm::vec4& color, float width) const;
  void add_dot(const Vec3& at, const glm::vec4& color) const {
    const Vec3 side = 3 * point_size(at) * list.lens.basis().right * to_world;
    add_line(at - side, at + side, color, 6);
  }
  /// Runs `draw`, and makes the lines that it adds show through everything.
  void on_top(const std::function<void()>& draw) const;
  /// The outline of a sphere, grown by some points.
  void add_ring(const Sphere& sphere, const glm::vec4& color, float width, double margin = 0) const;
};

inline constexpr glm::vec4 kSelectionColor{1, 1, 1, 0.95};
inline constexpr glm::vec4 kVelocityColor{0.35, 1, 0.75, 1};
inline constexpr glm::vec4 kForceColor{1, 0.45, 0.75, 1};
inline constexpr glm::vec4 kNormalColor{0.45, 0.95, 1, 0.9};

// Each of these adds one part of the scene.
void draw_sky(const Canvas& canvas);
void draw_box(const Canvas& canvas);
void draw_planes(const Canvas& canvas);
void draw_platform(const Canvas& canvas);
void draw_balls(const Canvas& canvas);
void draw_bodies(const Canvas& canvas);
void draw_links(const Canvas& canvas);
void draw_skins(const Canvas& canvas);
void draw_mobile(const Canvas& canvas);
void draw_forces(const Canvas& canvas);
void draw_contacts(const Canvas& canvas);
void draw_trails(const Canvas& canvas);
void draw_arrows(const Canvas& canvas);
void draw_ghosts(const Canvas& canvas);
void draw_forecast(const Canvas& canvas);

}  // namespace carom
