#pragma once

#include "core/view/artist.hpp"
#include "core/view/meshes.hpp"

namespace carom {

/// A picture in the making. Its functions take points in the box's frame.
struct Canvas {
  const Frame& frame;
  const Scene& scene;
  const Viewpoint& viewpoint;
  Cache<Mesh>& meshes;
  DrawList& list;
  Mat3 to_world;

  Shading shading() const { return scene.look.handout ? Shading::Gouraud : scene.look.shading; }
  Instance instance(const Mat3& axes, const Vec3& origin, const glm::vec4& color) const {
    return {placement(to_world * axes, to_world * origin), color};
  }
  void add_line(const Vec3& from, const Vec3& to, const glm::vec4& color, float width) const {
    list.lines.push_back({to_world * from, to_world * to, color, width});
  }
  /// A circle round a sphere, facing the eye.
  void add_ring(const Sphere& sphere, const glm::vec4& color, float width) const;
};

inline constexpr glm::vec4 kSelectionColor{1, 1, 1, 0.95};

// Each of these adds one part of the scene.
void draw_box(const Canvas& canvas);
void draw_balls(const Canvas& canvas);

}  // namespace carom
